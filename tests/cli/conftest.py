import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
import xarray as xr

PROGRAM = Path(os.environ.get("FIELDCAST_SANITIZED", Path(__file__).resolve().parents[2] / "build/bin/fieldcast"))


def run(*words, status=0):
    result = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stderr
    return result


def run_json(*words):
    return json.loads(run(*words, "--json").stdout)


def rejected(*words):
    """The message of a command that must end with status 2 and print no result."""
    result = run(*words, status=2)
    assert result.stdout == ""
    return result.stderr


def fit(data, folder, *flags, steps=30):
    """Saves a data set, fits it, and returns the model's path and the summary."""
    data.to_netcdf(folder / "train.nc")
    model = folder / "model.safetensors"
    return model, run_json("fit", "dynamics", folder / "train.nc", "-o", model, "--steps", steps, *flags)


def predict(model, given, folder, *flags):
    given.to_netcdf(folder / "given.nc")
    run("predict", model, "--given", folder / "given.nc", "-o", folder / "out.nc", *flags)
    return xr.load_dataset(folder / "out.nc", decode_timedelta=False)


def wave_values(seed, runs, time, x, y):
    """Two damped standing oscillations: (run, time, ...) at any times and places."""
    size, phase = np.random.default_rng(seed).uniform([[[0.5]], [[0]]], [[[1.5]], [[6.3]]], (2, 2, runs))
    patterns = [(np.sin(3 * x) * np.cos(2 * y), np.cos(3 * x + y)), (x * y, np.cos(4 * y) * x)]
    total = 0
    for mode, (speed, (first, second)) in enumerate(zip((0.4, 0.23), patterns, strict=True)):
        state = size[mode, :, None] * np.exp(1j * phase[mode, :, None] + (1j * speed - 0.02) * np.asarray(time))
        total = total + np.multiply.outer(state.real, first) + np.multiply.outer(state.imag, second)
    return 280 + total


def waves(seed=0, runs=12, frames=14):
    x, y, time = np.linspace(0, 1, 16), np.linspace(0, 1, 12), np.arange(frames)
    values = wave_values(seed, runs, time, *np.meshgrid(x, y))
    return xr.Dataset({"u": (("run", "time", "y", "x"), values, {"units": "K"})}, {"x": x, "y": y, "time": time})


def rmse(a, b):
    return float(np.sqrt(np.mean((np.asarray(a) - np.asarray(b)) ** 2)))


@pytest.fixture(scope="session")
def wave_model(tmp_path_factory):
    """A network, with no fallback, that has learned `waves`."""
    return fit(waves(), tmp_path_factory.mktemp("waves"), "--set", "fallback=false", steps=500)[0]
