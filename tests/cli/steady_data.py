"""Small steady problems with solutions in closed form."""

import numpy as np
import xarray as xr
from conftest import run, run_json

POINTS = ("run", "point")


def bump_cases(count, seed, along=20, across=8, remesh=False):
    """A channel whose floor has a bump of two random sizes, and a field that also depends on a load."""
    random = np.random.default_rng(seed)
    first, second, load = random.uniform([[0], [-0.1], [1]], [[0.3], [0.1], [2]], (3, count))[..., None]
    s, t = (
        np.tile(axis.ravel(), (count, 1))
        for axis in np.meshgrid(np.linspace(0, 1, along), np.linspace(0, 1, across), indexing="ij")
    )
    if remesh:
        s += random.uniform(-0.4, 0.4, s.shape) / along * (s % 1 > 0)
        t += random.uniform(-0.4, 0.4, t.shape) / across * (t % 1 > 0)
    floor = first * np.sin(np.pi * s) + second * np.sin(2 * np.pi * s)
    fields = {"x": 2 * s, "y": floor + t * (0.8 - floor), "u": load * (1 + 4 * t * (1 - t)) / (0.8 - floor) + s}
    if remesh:
        order = random.permuted(np.tile(np.arange(s.shape[1]), (count, 1)), axis=1)
        dropped = np.arange(s.shape[1]) >= s.shape[1] - random.integers(0, 4, (count, 1))
        fields = {name: np.where(dropped, np.nan, np.take_along_axis(v, order, 1)) for name, v in fields.items()}
    return xr.Dataset({name: (POINTS, values) for name, values in fields.items()} | {"load": ("run", load[:, 0])})


def channels(count, seed, length=2.0, size=0.2, across=None):
    """A channel with a wavy floor, and a field that looks the same in a mirror."""
    random = np.random.default_rng(seed)
    first, second = random.uniform(-1, 1, (2, count, 1))
    across = np.linspace(0, 1, 10) if across is None else across
    s, t = (axis.ravel() for axis in np.meshgrid(np.linspace(0, 1, 20), across, indexing="ij"))
    wave = first * np.sin(np.pi * s) + 0.5 * second * np.sin(2 * np.pi * s)
    fields = {"x": length * s + 0 * wave, "y": size * wave * (1 - t) + t, "u": 2 + wave * np.log(t + 1e-8) / 20}
    return xr.Dataset({name: (POINTS, values) for name, values in fields.items()})


def source_cases(count, seed, nodes=10):
    """A rough source on a grid, and a field that is a local, nonlinear function of it."""
    source = np.random.default_rng(seed).choice([-1.0, 1.0], (count, nodes, nodes))
    padded = np.pad(source, ((0, 0), (1, 1), (1, 1)))
    field = 3 + source * padded[:, 2:, 1:-1] + 0.5 * padded[:, 1:-1, :-2]
    axis = np.linspace(0, 1, nodes)
    return xr.Dataset({"f": (("run", "y", "x"), source), "u": (("run", "y", "x"), field)}, {"x": axis, "y": axis})


def fit_steady(data, folder, *flags, steps=30, target="u"):
    data.to_netcdf(folder / "train.nc")
    model = folder / "model.safetensors"
    return model, run_json(
        "fit", "steady", folder / "train.nc", "--target", target, "-o", model, "--steps", steps, *flags
    )


def solve(model, given, folder, *flags):
    """The prediction for cases without their solutions, and the notes."""
    given.drop_vars("u", errors="ignore").to_netcdf(folder / "given.nc")
    notes = run("predict", model, "--given", folder / "given.nc", "-o", folder / "out.nc", *flags).stderr
    return xr.load_dataset(folder / "out.nc"), notes


def relative_error(predicted, truth):
    predicted, truth = (np.asarray(values).reshape(len(values), -1) for values in (predicted, truth))
    return float(np.mean(np.sqrt(np.nansum((predicted - truth) ** 2, 1) / np.nansum(truth**2, 1))))


def shuffled(data, seed):
    """Each case's points in an order of its own, and that order."""
    order = np.random.default_rng(seed).permuted(
        np.tile(np.arange(data.sizes["point"]), (data.sizes["run"], 1)), axis=1
    )
    moved = {name: (POINTS, np.take_along_axis(v.values, order, 1)) for name, v in data.items() if v.dims == POINTS}
    return data.assign(moved), order
