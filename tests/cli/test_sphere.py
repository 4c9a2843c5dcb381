import json

import numpy as np
import pytest
import xarray as xr
from conftest import fit, predict, rejected, rmse, run

NETWORK = ("--set", "fallback=false", "--set", "symmetry=false")


def rolling_values(seed, runs, time, lon, lat):
    """A pattern that turns about the x axis, and so passes over both poles: (run, time, ...)."""
    lon, lat = np.broadcast_arrays(np.radians(lon), np.radians(lat))
    x, across = np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon) + 1j * np.sin(lat)
    size, phase = np.random.default_rng(seed).uniform([[0.5], [0]], [[1.5], [6.3]], (2, runs))
    state = size[:, None] * np.exp(1j * phase[:, None] + 0.3j * np.asarray(time))
    return np.multiply.outer(state, across * (1 + x)).real + x


def globe(lon, lat, seed=0, runs=6, frames=8):
    values = rolling_values(seed, runs, np.arange(frames), lon, np.asarray(lat)[:, None])
    return xr.Dataset({"u": (("run", "time", "lat", "lon"), values)}, {"lon": lon, "lat": lat, "time": range(frames)})


def from_the_date_line(data):
    """The same points from -180 to 180, and with the latitudes the other way."""
    return data.assign_coords(lon=(data.lon + 180) % 360 - 180).sortby("lon").isel(lat=slice(None, None, -1))


def assert_same_forecast(actual, expected):
    ordered = [data.assign_coords(lon=data.lon % 360).sortby(["lat", "lon"]).u for data in (actual, expected)]
    np.testing.assert_allclose(*ordered, atol=1e-5)


GRID = np.arange(0, 360, 15.0), np.degrees(np.arcsin(np.linspace(0.995, -0.995, 15)))


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    return fit(globe(*GRID), tmp_path_factory.mktemp("globe"), *NETWORK, steps=150)[0]


def test_the_network_has_no_seam_and_one_value_at_each_pole(network, tmp_path):
    lon = np.array([0, 100, 230, 1e-3, -1e-3, 0, 170, 300, 180, -180])
    lat = np.array([90, 90, 90, 20, 20, -90, -90, -90, -50, -50])
    (tmp_path / "at.csv").write_text("lon,lat\n" + "".join(f"{a},{b}\n" for a, b in zip(lon, lat, strict=True)))
    globe(*GRID, seed=1, runs=2, frames=1).to_netcdf(tmp_path / "given.nc")
    files = ("--given", tmp_path / "given.nc", "--at", tmp_path / "at.csv", "-o", tmp_path / "out.nc")
    assert "outside" not in run("predict", network, *files, "--steps", 3).stderr
    values = xr.load_dataset(tmp_path / "out.nc").u.values
    for same in (slice(0, 3), slice(3, 5), slice(5, 8), slice(8, 10)):
        assert np.ptp(values[..., same], axis=-1).max() < 2e-4
    assert rmse(values, rolling_values(1, 2, np.arange(4), lon, lat)) < 0.06


def test_a_forecast_is_the_same_however_the_longitudes_are_written(network, tmp_path):
    given = globe(np.arange(7, 360, 24.0), np.arange(-80, 81, 20.0), seed=1, runs=2, frames=1)
    expected = predict(network, given, tmp_path, "--grid", "lon=0:340:20,lat=-90:90:30")
    actual = predict(network, from_the_date_line(given), tmp_path, "--grid", "lon=-180:160:20,lat=90:-90:-30")
    assert_same_forecast(actual, expected)


@pytest.mark.parametrize("grid", [GRID, (np.r_[0:50:7.2, 316.8:359:7.2], GRID[1][2:-2])], ids=["globe", "region"])
def test_a_fit_is_the_same_however_the_longitudes_are_written(grid, tmp_path):
    data = globe(*grid)
    forecasts = [
        predict(fit(own, tmp_path, *NETWORK, steps=10)[0], data, tmp_path, "--grid", "lon=-30:30:11,lat=-80:80:23")
        for own in (data, from_the_date_line(data))
    ]
    assert_same_forecast(*forecasts)


def test_a_grid_may_list_its_poles_and_its_seam_many_times(tmp_path):
    # A wind's eastward part differs between the longitudes of a pole, and the rows beside it are crowded.
    data = globe(np.arange(0, 361, 2.5), np.arange(90, -91, -10.0))
    data["wind"] = data.u.sel(lat=90, lon=0, drop=True) * np.sin(np.radians(data.lon)) * xr.ones_like(data.u)
    model, summary = fit(data, tmp_path, steps=1)
    assert summary["method"]["u"] == "linear"
    own = predict(model, data.isel(time=[0]), tmp_path, "--steps", 2)
    assert rmse(own.wind[:, 2, 0], data.wind.transpose(*data.u.dims)[:, 2, 0]) < 1e-3
    between = predict(model, data.isel(time=[0]), tmp_path, "--steps", 2, "--grid", "lon=1:359:37,lat=74:89:3")
    assert rmse(between.u[:, 2], globe(between.lon.values, between.lat.values).u[:, 2]) < 3e-3


def test_the_published_preset_joins_a_field_for_each_variable(tmp_path):
    data = globe(*GRID)
    data["v"] = data.u**2
    small = [word for size in ("width=16", "code_size=4", "layers=2") for word in ("--set", f"field.{size}")]
    model, _ = fit(data, tmp_path, "--preset", "paper:shallow-water", *small, "--set", "dynamics.width=8", steps=3)
    content = model.read_bytes()
    header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
    for field in ("field.", "1.field."):
        assert header[field + "W_1"]["shape"] == [16, 3]
        assert header[field + "W_out"]["shape"] == [1, 16]
        assert header[field + "Phi"]["shape"] == [2, 32, 8 * 16 * 16]
    assert header["ode.W_1"]["shape"] == [8, 2 * 4]
    start, changed = (predict(model, own, tmp_path, "--steps", 0) for own in (data, data.assign(v=-data.v)))
    assert rmse(start.u, changed.u) == 0 < rmse(start.v, changed.v)
    flags = ("-o", model, "--set", "field.per_variable=true")
    assert "needs field.codes=meta" in rejected("fit", "dynamics", tmp_path / "train.nc", *flags)


def jets(seed, runs, frames):
    """Waves on mirrored jets at 250 points of the seed's own. The larger a run's waves, the faster they travel."""
    random = np.random.default_rng(seed)
    lon, lat = random.uniform(0, 2 * np.pi, 250), np.arcsin(random.uniform(-1, 1, 250))
    size, phase = random.uniform([[0.1], [0]], [[0.3], [6.3]], (2, runs))[..., None, None]
    height = np.cos(2 * lat) + size * np.sin(2 * lat) ** 2 * np.sin(5 * lon + phase - size * np.arange(frames)[:, None])
    fields = {"height": height, "spin": np.sin(lat) * np.sin(6 * height)}
    places = {"lon": ("point", np.degrees(lon)), "lat": ("point", np.degrees(lat)), "time": range(frames)}
    return xr.Dataset({name: (("run", "time", "point"), values) for name, values in fields.items()}, places)


def test_sparse_points_reach_others_by_learned_kriging(tmp_path):
    truth = jets(1, 2, 12)
    errors = {}
    for learned in ("false", "true"):
        model, summary = fit(jets(0, 40, 12), tmp_path, "--set", f"sparse_sites={learned}", steps=1)
        assert summary["method"] == {"height": "kernel", "spin": "kernel"}
        forecast = predict(model, truth.isel(time=[0]), tmp_path, "--steps", 11)
        errors[learned] = rmse(forecast.spin[:, 6:], truth.spin[:, 6:])
        half = truth.isel(time=[0], point=slice(0, None, 2))
        truth.isel(time=[0]).to_netcdf(tmp_path / "at.nc")
        start = predict(model, half, tmp_path, "--steps", 1, "--at", tmp_path / "at.nc").spin[:, 0]
        errors[learned + " start"] = rmse(start, truth.spin[:, 0])
    assert errors["true"] < errors["false"] / 2.5
    assert errors["true start"] < 0.8 * errors["false start"]

    holed = truth.isel(time=[0]).where((truth.lon > 60) | (truth.lat < 0))
    assert rmse(predict(model, holed, tmp_path, "--steps", 11).spin[:, 6:], truth.spin[:, 6:]) < errors["false"] / 2
    unguided = truth.isel(time=[0]).assign(height=lambda data: data.height * np.nan)
    assert (
        rmse(predict(model, unguided, tmp_path, "--steps", 11).spin[:, 6:], truth.spin[:, 6:]) < errors["false"] / 1.5
    )
