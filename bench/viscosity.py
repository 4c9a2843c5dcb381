"""Forecasts at viscosities that the model never saw, beside the same model blind to the viscosity.

Training runs have viscosities from 0.0005 to 0.003, but none within 12% of 0.0012. One test set lies in that gap, and
another is spread over the whole range. Each test run is forecast from its first frame. Further arguments go to
`fieldcast fit`.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import xarray as xr
from program import WORK, fieldcast

RANGE = "0.0005:0.003"
UNSEEN = 0.0012
FRAMES = 20


def simulated(runs: int, viscosity: object, resolution: int, seed: int) -> Path:
    path = WORK / f"viscosity-{runs}-{resolution}-{seed}.nc"
    if not path.exists():
        flags = ("--runs", runs, "--frames", FRAMES, "--resolution", resolution, "--seed", seed)
        fieldcast("simulate", "navier-stokes", "--viscosity", viscosity, *flags, "-o", path)
    return path


def with_gap(path: Path) -> Path:
    runs = xr.load_dataset(path)
    kept = path.with_name(f"{path.stem}-gap.nc")
    runs.isel(run=np.abs(np.log(runs.viscosity.values / UNSEEN)) > np.log(1.12)).to_netcdf(kept)
    return kept


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--runs", type=int, default=192, help="before those in the gap are dropped")
    parser.add_argument("--resolution", type=int, default=64)
    parser.add_argument(
        "--data-seed", type=int, default=1, help="of the training runs; the test sets take the next two"
    )
    args, more = parser.parse_known_args()
    train = with_gap(simulated(args.runs, RANGE, args.resolution, args.data_seed))
    tests = {
        f"{UNSEEN}": simulated(24, UNSEEN, args.resolution, args.data_seed + 1),
        RANGE: simulated(32, RANGE, args.resolution, args.data_seed + 2),
    }
    print("| Test viscosity | Drivers | marble | linear | persistence | climatology | Coverage (by lead) |")
    print("|---|---|---|---|---|---|---|")
    for drivers in "auto", "none":
        model = WORK / f"viscosity-{drivers}.safetensors"
        fieldcast(
            "fit", "dynamics", train, "-o", model, "--set", "fallback=false", "--set", f"drivers={drivers}", *more
        )
        for name, test in tests.items():
            scores = json.loads(fieldcast("evaluate", model, test, "--json"))["scores"]["vorticity"]
            coverage = scores.pop("model")["coverage"][1:]
            errors = " | ".join(f"{np.mean(method['mse'][1:]):.2e}" for method in scores.values())
            covered = f"{np.mean(coverage):.0%} ({min(coverage):.0%} to {max(coverage):.0%})"
            print(f"| {name} | {drivers} | {errors} | {covered} |", flush=True)


if __name__ == "__main__":
    main()
