"""Time and memory at size, as docs/limits.md reports them. Each row runs at some shares of its full size."""

import argparse
import json
import os
import resource
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import h5py
import netCDF4
import numpy as np
import pandas as pd
from program import BUILD, WORK, fieldcast

CAP = 4 * 10**9
RUN_BYTES = 8 * 10**9
POINTS = 10**7


class Size(NamedTuple):
    share: float
    minutes: float
    places: list[str]


def measure(label: str, *words: object, cap: int = resource.RLIM_INFINITY) -> str:
    """Prints a row for a command under a cap on its data (`ulimit -d`), and returns its output."""
    began, anonymous = time.perf_counter(), 0
    with (WORK / "size.out").open("w+") as output:
        process = subprocess.Popen(
            [str(word) for word in (BUILD / "bin/fieldcast", *words)],
            stdout=output,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (cap, cap)),
        )
        # The system keeps the peak of all resident memory. That of the anonymous part has to be sampled.
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            anonymous = max([anonymous] + [int(line.split()[1]) for line in lines if line.startswith("RssAnon")])
            time.sleep(0.02)
        if ended[1] != 0:
            raise SystemExit(f"{label} failed")
        seconds, peaks = time.perf_counter() - began, np.array([anonymous, ended[2].ru_maxrss]) * 1024 / 1e9
        print(f"| {label} | {seconds:.1f} | {peaks[0]:.2f} | {peaks[1]:.2f} |", flush=True)
        output.seek(0)
        return output.read()


def write_waves(values: h5py.Dataset, side: int) -> None:
    """Fills (run, time, y, x) with eight travelling waves, whose sizes and phases differ by run."""
    random = np.random.default_rng(0)
    x, y = np.meshgrid(*2 * [np.linspace(0, 1, side)])
    numbers, speeds = random.uniform(-9, 9, (2, 8, 1, 1)), random.uniform(0.1, 0.5, 8)
    patterns = np.exp(1j * (numbers[0] * x + numbers[1] * y)).reshape(8, -1).astype("complex64").T.copy().view("f4").T
    runs, frames = values.shape[:2]
    at_once = max(1, 2**24 // (frames * side**2))
    for first in range(0, runs, at_once):
        starts = random.normal(size=(min(at_once, runs - first), 1, 16)).view("complex128")
        states = (starts * np.exp(1j * speeds * np.arange(frames)[:, None])).astype("complex64").view("f4")
        values[first : first + at_once] = (states.reshape(-1, 16) @ patterns).reshape(-1, frames, side, side)


def make_runs(path: Path, runs: int, frames: int, side: int) -> tuple[str, ...]:
    """Writes float32 runs as NetCDF or as plain HDF5, and returns the flags that read them."""
    shape = {"run": runs, "time": frames, "y": side, "x": side}
    if path.suffix == ".h5":
        with h5py.File(path, "w") as file:
            write_waves(file.create_dataset("u", tuple(shape.values()), "f4", chunks=(1, 1, side, side)), side)
        return "--axes", ",".join(shape)
    with netCDF4.Dataset(path, "w") as file:
        for name, length in shape.items():
            file.createDimension(name, length)
        write_waves(file.createVariable("u", "f4", tuple(shape), fill_value=False), side)
    return ()


def fit_runs(size: Size, name: str, frames: int, side: int) -> None:
    path, model = WORK / name, WORK / "size.safetensors"
    runs = round(size.share * RUN_BYTES / (4 * frames * side**2))
    flags = make_runs(path, runs, frames, side)
    label = f"{path.stat().st_size / 1e9:.1f} GB, {runs * frames} frames of {side} x {side}"
    try:
        measure(f"inspect {label}", "inspect", path, *flags, cap=CAP)
        fit = ("fit", "dynamics", path, *flags, "--minutes", size.minutes, "-o", model, "--json")
        scores = json.loads(measure(f"fit {label}, {size.minutes:g} minutes", *fit, cap=CAP))["scores"]["u"]
        print({method: round(errors["rmse"][-1], 4) for method, errors in scores.items()})
        given = ("--given", path, *flags, "--steps", 1, "-o", WORK / "size.nc")
        measure(f"predict from {label}", "predict", model, *given, cap=CAP)
    finally:
        path.unlink()
        (WORK / "size.nc").unlink(missing_ok=True)


def small_frames(size: Size) -> None:
    fit_runs(size, "runs.nc", 100, 32)


def large_frames(size: Size) -> None:
    fit_runs(size, "runs.h5", 50, 512)


def predict_places(job: str, size: Size, box: dict[str, tuple[float, float]], *words: object, **more: str) -> None:
    """Rows for a tiny grid, which shows the memory of the model, for a large one, and for scattered points."""
    rows = round(size.share * POINTS)
    for side in [10, round(rows**0.5 + 0.49)] if "grid" in size.places else []:
        grid = ",".join(f"{axis}={low}:{high}:{(high - low) / (side - 1)}" for axis, (low, high) in box.items())
        measure(f"{job}, grid of {side} x {side} to NetCDF", "predict", *words, "--grid", grid, "-o", WORK / "size.nc")
    if "table" in size.places:
        random = np.random.default_rng(0)
        places = {axis: random.uniform(*ends, rows).round(7) for axis, ends in box.items()}
        at = WORK / "places.csv"
        pd.DataFrame(places | more).to_csv(at, index=False)
        measure(f"{job}, table of {rows} to CSV", "predict", *words, "--at", at, "-o", WORK / "size.csv")
    for name in "size.nc", "places.csv", "size.csv":
        (WORK / name).unlink(missing_ok=True)


def dynamics(size: Size) -> None:
    model = WORK / "size.safetensors"
    make_runs(WORK / "runs.nc", 20, 20, 32)
    fieldcast("fit", "dynamics", WORK / "runs.nc", "--steps", 20, "--set", "fallback=false", "-o", model)
    given = ("--given", WORK / "runs.nc", "--select", "run=0", "--steps", 3)
    predict_places("dynamics, 4 times", size, {"x": (0, 1), "y": (0, 1)}, model, *given)


def steady(size: Size) -> None:
    model, cases = WORK / "size.safetensors", WORK / "cases.nc"
    fieldcast("simulate", "airfoils", "--runs", 30, "-o", cases)
    fieldcast("fit", "steady", cases, "--target", "pressure", "--steps", 20, "--set", "fallback=false", "-o", model)
    predict_places("steady", size, {"x": (-1, 2), "y": (-1, 1)}, model, "--given", cases, "--select", "run=0")


def stations(size: Size) -> None:
    model, readings = WORK / "size.safetensors", WORK / "sensors.csv"
    fieldcast("simulate", "sensors", "--stations", 200, "--frames", 40, "-o", readings)
    settings = ("--variables", "temperature", "--steps", 5, "--set", "fallback=false", "--set", "local.members=1")
    fieldcast("fit", "stations", readings, *settings, "-o", model)
    table = pd.read_csv(readings)
    box = {axis: (table[axis].min(), table[axis].max()) for axis in ("lon", "lat")}
    predict_places("stations", size, box, model, "--given", readings, time=table.time.max(), variable="temperature")


def main() -> None:
    rows: dict[str, Callable[[Size], None]] = {
        row.__name__: row for row in (small_frames, large_frames, dynamics, steady, stations)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="+", choices=list(rows))
    parser.add_argument("--shares", type=float, nargs="+", default=[0.1, 1])
    parser.add_argument("--minutes", type=float, default=1, help="for the fits")
    parser.add_argument("--places", nargs="+", choices=["grid", "table"], default=["grid", "table"])
    args = parser.parse_args()
    print("| Work | Seconds | Peak anonymous GB | Peak resident GB |\n|---|---|---|---|")
    for row in args.rows:
        for share in args.shares:
            rows[row](Size(share, args.minutes, args.places))


if __name__ == "__main__":
    main()
