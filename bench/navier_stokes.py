"""The published Navier-Stokes protocol on regenerated data: In-t and Out-t error for a share of the points.

Training sees frames 0-19 of 256 runs at one random subset of the points. Each of 16 test runs is encoded from frame 0
at another subset, rolled out for 39 steps, and scored there. Further arguments go to `fieldcast fit`.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np
import xarray as xr
from program import WORK, fieldcast


def simulated(name: str, runs: int, frames: int, seed: int) -> Path:
    path = WORK / f"navier-stokes-{name}-{seed}.nc"
    if not path.exists():
        fieldcast("simulate", "navier-stokes", "--runs", runs, "--frames", frames, "--seed", seed, "-o", path)
    return path


def at_share_of_points(path: Path, share: float, seed: int) -> Path:
    if share == 1:
        return path
    subset = path.with_name(f"{path.stem}-{share}.nc")
    points = xr.load_dataset(path).stack(point=("y", "x")).reset_index("point")
    count = points.sizes["point"]
    points.isel(point=np.random.default_rng(seed).choice(count, int(share * count), replace=False)).to_netcdf(subset)
    return subset


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--share", type=float, default=1.0, help="of the 64 x 64 points")
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--data-seed", type=int, default=1, help="of the training runs; the test runs take the next")
    args, more = parser.parse_known_args()
    train = at_share_of_points(simulated("train", 256, 20, args.data_seed), args.share, args.data_seed)
    test = at_share_of_points(simulated("test", 16, 40, args.data_seed + 1), args.share, args.data_seed + 1)

    model = WORK / f"navier-stokes-{args.data_seed}-{args.share}.safetensors"
    start = time.monotonic()
    fieldcast("fit", "dynamics", train, "-o", model, "--minutes", args.minutes, "--set", "fallback=false", *more)
    print(f"{args.share:.0%} of the points; the fit took {time.monotonic() - start:.0f} s")
    print("| Method | Start | In-t | Out-t |\n|---|---|---|---|")
    for method, errors in json.loads(fieldcast("evaluate", model, test, "--json"))["scores"]["vorticity"].items():
        mse = errors["mse"]
        print(f"| {method} | {mse[0]:.2e} | {np.mean(mse[:20]):.2e} | {np.mean(mse[20:]):.2e} |")


if __name__ == "__main__":
    main()
