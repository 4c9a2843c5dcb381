"""MARBLE's protocol for dynamics, which the Navier-Stokes and Shallow-Water benchmarks share.

Training sees frames 0-19 at one random subset of the points. Each test run is encoded from frame 0 at another subset,
rolled out for 39 steps, and scored there.
"""

import argparse
import json
import resource
import time
from pathlib import Path

import numpy as np
import xarray as xr
from program import WORK, fieldcast


def arguments(description: str | None) -> tuple[argparse.Namespace, list[str]]:
    """The benchmark's own, and those for `fieldcast fit`."""
    parser = argparse.ArgumentParser(description=description, allow_abbrev=False)
    parser.add_argument("--share", type=float, default=1.0, help="of the points")
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--data-seed", type=int, default=1, help="of the training runs; the test runs take the next")
    return parser.parse_known_args()


def simulated(kind: str, name: str, runs: int, frames: int, seed: int) -> Path:
    path = WORK / f"{kind}-{name}-{seed}.nc"
    if not path.exists():
        fieldcast("simulate", kind, "--runs", runs, "--frames", frames, "--seed", seed, "-o", path)
    return path


def at_share_of_points(path: Path, share: float, seed: int) -> Path:
    if share == 1:
        return path
    subset = path.with_name(f"{path.stem}-{share}.nc")
    grid = xr.load_dataset(path, decode_timedelta=False)
    points = grid.stack(point=next(iter(grid.values())).dims[2:]).reset_index("point")
    count = points.sizes["point"]
    points.isel(point=np.random.default_rng(seed).choice(count, int(share * count), replace=False)).to_netcdf(subset)
    return subset


def processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def fit_and_score(train: Path, test: Path, args: argparse.Namespace, flags: list[str]) -> None:
    """Prints each method's mean squared errors, averaged over the variables."""
    train = at_share_of_points(train, args.share, args.data_seed)
    test = at_share_of_points(test, args.share, args.data_seed + 1)
    model = train.with_suffix(".safetensors")
    wall, processor = time.monotonic(), processor_seconds()
    fieldcast("fit", "dynamics", train, "--select", "time=:20", "-o", model, "--minutes", args.minutes, *flags)
    wall, processor = time.monotonic() - wall, processor_seconds() - processor
    print(f"{args.share:.0%} of the points; the fit took {wall:.0f} s, and {processor:.0f} s of processor time")
    print("| Method | Start | In-t | Out-t |\n|---|---|---|---|")
    scores = list(json.loads(fieldcast("evaluate", model, test, "--json"))["scores"].values())
    for method in scores[0]:
        mse = np.mean([variable[method]["mse"] for variable in scores], 0)
        print(f"| {method} | {mse[0]:.2e} | {np.mean(mse[:20]):.2e} | {np.mean(mse[20:]):.2e} |")
