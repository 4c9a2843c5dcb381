"""The speed of the stations job: the published network beside a PyTorch yardstick, sampled queries, and large maps."""

import argparse
import json
import statistics
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import xarray as xr
from program import BUILD, WORK, fieldcast, output_of, timed


def published(yardstick: Path, rounds: int) -> None:
    ours, theirs = [], []
    for _ in range(rounds):  # in turns, so that a slow spell of the machine slows both
        ours.append(json.loads(output_of(BUILD / "bin/bench_omnifield")))
        theirs.append(json.loads(output_of(sys.executable, yardstick)))
    print("| Size | Work | Seconds a sample | PyTorch | Ratio |\n|---|---|---|---|---|")
    for size in "climsim", "epa":
        for work in "predict", "step":
            mine, peer = (
                statistics.median(run[size][f"{work}_s_per_sample"] for run in runs) for runs in (ours, theirs)
            )
            print(f"| {size} | {work} | {mine:.4f} | {peer:.4f} | {peer / mine:.2f} |")


def maps() -> None:
    print("| Stations | Points | Seconds | Peak GB |\n|---|---|---|---|")
    readings, model = WORK / "sensors.csv", WORK / "sensors.safetensors"
    for stations, sides in (2000, (1000, 500)), (8000, (500,)):
        fieldcast("simulate", "sensors", "--stations", stations, "--frames", 40, "-o", readings)
        fieldcast("fit", "stations", readings, "--steps", 5, "--set", "fallback=false", "-o", model)
        extent = pd.read_csv(readings)[["lon", "lat"]].agg(["min", "max"])
        for side in sides:
            grid = ",".join(f"{a}={low}:{high}:{(high - low) / (side - 1)}" for a, (low, high) in extent.items())
            flags = ("--given", readings, "--grid", grid, "--variables", "temperature", "-o", WORK / "map.nc")
            seconds, peak = timed(BUILD / "bin/fieldcast", "predict", model, *flags)
            print(f"| {stations} | {side} x {side} | {seconds:.1f} | {peak:.2f} |", flush=True)


def sampling(steps: int) -> None:
    """The ClimSim network on a simulated grid: whole grids, and sampled queries for as many steps."""
    readings, truth, model = WORK / "sensors.csv", WORK / "truth.nc", WORK / "paper.safetensors"
    fieldcast(
        "simulate", "sensors", "--stations", 837, "--frames", 120, "--step", "1h", "-o", readings, "--truth", truth
    )
    # The simulator's grid is smaller than ClimSim's 21,600 points, so its values are repeated on a finer one.
    grid = xr.load_dataset(truth)
    fine = {a: np.linspace(float(grid[a][0]), float(grid[a][-1]), n) for a, n in (("lon", 180), ("lat", 120))}
    grid.reindex(fine, method="nearest").to_netcdf(truth)
    print("| Queries | Steps | Seconds | Validation loss |\n|---|---|---|---|")
    for queries in 0, 512:
        log = Path(f"{model}.log.jsonl")
        log.unlink(missing_ok=True)
        settings = ("--set", f"train.queries={queries}", "--set", "train.batch=2")
        fieldcast(
            "fit",
            "stations",
            readings,
            "--targets",
            truth,
            "--preset",
            "paper",
            "--steps",
            steps,
            *settings,
            "-o",
            model,
        )
        events = [event for event in map(json.loads, log.read_text().splitlines()) if "validation" in event]
        losses = [event["validation"] for event in events]
        seconds = events[-1]["seconds"] - events[0]["seconds"]
        print(f"| {queries or 'all'} | {steps} | {seconds:.0f} | {losses[0]:.3f} to {min(losses):.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["published", "maps", "sampling"])
    parser.add_argument("--yardstick", type=Path, help="torch_omnifield.py, for `published`")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--steps", type=int, default=40, help="for `sampling`")
    args = parser.parse_args()
    if args.part == "published":
        published(args.yardstick or parser.error("`published` needs --yardstick"), args.rounds)
    elif args.part == "maps":
        maps()
    else:
        sampling(args.steps)


if __name__ == "__main__":
    main()
