"""The dynamics models of format 2 in tests/models, which between them hold every stored value."""

from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import predict, waves
from test_drivers import forced
from test_sphere import globe, jets

MODELS = Path(__file__).parents[1] / "models"
ON_SQUARE = ("--grid", "x=0:1:0.3,y=0:1:0.3")
ON_GLOBE = ("--grid", "lon=-180:90:90,lat=-90:90:45")


def driven(runs, seed):
    return forced(runs, seed, frames=12).assign(gain=("run", np.linspace(1, 2, runs)))


def whirling(runs, seed):
    """States on circles, which turn faster the further out they are."""
    radius, phase = np.random.default_rng(seed).uniform([[0.5], [0]], [[1], [6.3]], (2, runs))[..., None]
    states = radius * np.exp(1j * (phase + radius * np.arange(8)))
    values = (states[..., None] * np.exp(1j * np.arange(4))).real
    return xr.Dataset({"u": (("run", "time", "x"), values)}, {"x": np.arange(4.0), "time": np.arange(8)})


def coarse_globe(seed):
    data = globe(np.arange(0, 360, 60.0), [90, 50, 15, -20, -55, -90], seed)
    return data.assign(v=data.u**2)


def forecast_of(kind, folder):
    given, flags = {
        "default": (waves(1, 2).isel(time=[0, 1], x=slice(None, None, 2)), ON_SQUARE),
        "drivers": (driven(2, 1).where(lambda data: data.time < 2).assign(driven(2, 1).drop_vars("u")), ()),
        "kernel": (whirling(2, 1), ()),
        "sphere": (coarse_globe(1).isel(run=[0], lon=slice(1, None)), ON_GLOBE),
        "sphere-paper": (coarse_globe(1).isel(run=[0]), ON_GLOBE),
        "sparse": (jets(1, 1, 1), ON_GLOBE),
    }[kind]
    forecast = predict(MODELS / f"dynamics-2-{kind}.safetensors", given, folder, "--times", "0,1.5,4", *flags)
    names = [name for name in forecast if f"{name}_std" in forecast]
    return np.stack([forecast[name + part] for name in names for part in ("", "_std", "_q95")])


@pytest.mark.parametrize("kind", ["default", "drivers", "kernel", "sphere", "sphere-paper", "sparse"])
def test_released_models_still_give_their_forecasts_and_intervals(kind, tmp_path):
    expected = np.load(MODELS / f"dynamics-2-{kind}.npy")
    assert np.isfinite(expected).all()
    np.testing.assert_allclose(forecast_of(kind, tmp_path), expected, atol=2e-3)
