"""Small sensor networks, and the commands of the stations job on pandas frames."""

import numpy as np
import pandas as pd
from conftest import run, run_json

PLAIN = ["station", "lon", "lat", "time", "variable", "value"]


def simulated(folder, *flags):
    run("simulate", "sensors", "-o", folder / "sensors.csv", *flags)
    return pd.read_csv(folder / "sensors.csv", dtype={"station": str}, parse_dates=["time"])


def ripples(stations=12, steps=60, frequency="D", seed=0):
    """Two variables that drift east, at stations with offsets. It needs no simulator, so it never changes."""
    rng = np.random.RandomState(seed)  # the one generator whose stream NumPy keeps fixed
    sites = pd.DataFrame({"station": [f"{s:03d}" for s in range(stations)]})
    sites[["lon", "lat", "offset"]] = rng.uniform([10, 45, -0.3], [14, 48, 0.3], (stations, 3))
    table = sites.merge(pd.DataFrame({"step": range(steps)}), how="cross")
    table["time"] = pd.date_range("2021-03-01", periods=steps, freq=frequency)[table.step]
    wave = 3 * np.sin(0.7 * table.lon + 0.3 * table.lat - 0.6 * table.step) + rng.normal(0, 0.1, len(table))
    table["heat"], table["wet"] = 2 + wave + table.offset, np.maximum(wave - 1, 0)
    return table.melt(PLAIN[:4], ["heat", "wet"])


def fit_stations(readings, folder, *flags, steps=10, members=1):
    readings.to_csv(folder / "train.csv", index=False)
    model = folder / "model.safetensors"
    flags = ("--steps", steps, "--set", f"local.members={members}", *flags)
    return model, run_json("fit", "stations", folder / "train.csv", "-o", model, *flags)


def ask(model, given, queries, folder, *flags):
    """The predictions, with the command's notes in `attrs`."""
    given.to_csv(folder / "given.csv", index=False)
    queries.to_csv(folder / "at.csv", index=False)
    files = ("--given", folder / "given.csv", "--at", folder / "at.csv", "-o", folder / "out.csv")
    notes = run("predict", model, *files, *flags).stderr
    answers = pd.read_csv(folder / "out.csv", dtype={"station": str}, parse_dates=["time"])
    answers.attrs["notes"] = notes
    return answers


def rmse(answers):
    return ((answers["mean"] - answers.value) ** 2).groupby(answers.variable).mean() ** 0.5
