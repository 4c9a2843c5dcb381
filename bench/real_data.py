"""Public data sets with the default settings: the validation table of each fit, then its error on later frames."""

import argparse
from pathlib import Path

import numpy as np
import xarray as xr
from program import WORK, fieldcast


def fit_and_score(name: str, files: list[Path], first_test: int, horizon: int, flags: list[str]) -> Path:
    """Learns from the frames before `first_test`, and forecasts the rest from the last of those on."""
    model = WORK / f"{name}.safetensors"
    print(f"\n## {name}\n", flush=True)
    print(fieldcast("fit", "dynamics", *files, "--select", f"time=:{first_test}", "-o", model, *flags))
    print(fieldcast("evaluate", model, *files, "--select", f"time={first_test - 1}:", "--horizon", horizon), flush=True)
    return model


def ncep(data: Path, flags: list[str]) -> None:
    path = data / "ncep_slp_atlantic/ncep_slp_2001_2010.npz"
    fit_and_score("ncep", [path], int((np.load(path)["date"] < 20090101).sum()), 5, flags)


def ostia(data: Path, flags: list[str]) -> None:
    path = data / "netcdf_samples/ostia_monthly.nc"
    model = fit_and_score("ostia", [path], 42, 3, flags)
    fieldcast("predict", model, "--given", path, "--steps", 3, "-o", WORK / "ostia.nc")
    land = xr.load_dataset(path).surface_temperature.isnull().all("time")
    wrong = xr.load_dataset(WORK / "ostia.nc").surface_temperature.isnull() != land
    print(f"{int(land.sum())} land points; the forecast's mask differs at {int(wrong.sum())}")


def cylinder(data: Path, flags: list[str]) -> None:
    folder = data / "cylinder_wake_mesh"
    fit_and_score(
        "cylinder", [folder / "pts.npy", folder / "time.npy", *sorted(folder.glob("snapshots_*"))], 49, 10, flags
    )


def main() -> None:
    cases = {"ncep": ncep, "ostia": ostia, "cylinder": cylinder}
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("data", type=Path, help="the folder of the data sets")
    parser.add_argument("--only", choices=cases)
    args, flags = parser.parse_known_args()
    for name in [args.only] if args.only else cases:
        cases[name](args.data, flags)


if __name__ == "__main__":
    main()
