from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import fit, predict, rejected, rmse, run, run_json, wave_values, waves

START = {"time": [0]}


def test_forecasts_from_the_last_frame(wave_model, tmp_path):
    truth = waves(seed=1, runs=3)
    forecast = predict(wave_model, truth.isel(time=slice(0, 4)), tmp_path, "--steps", 10)
    assert forecast.u.dims == ("run", "time", "y", "x")
    assert forecast.u.units == "K"
    assert list(forecast.time) == list(range(3, 14))
    assert rmse(forecast.u, truth.u[:, 3:]) < 0.02


def test_forecasts_between_frames_and_points_from_unseen_points(wave_model, tmp_path):
    given_x, given_y, x, y = np.random.default_rng(0).random((4, 40))
    values = wave_values(1, 3, [0], given_x, given_y)
    values[0, 0, :10] = np.nan
    given = xr.Dataset({"u": (("run", "time", "point"), values)}, {"x": ("point", given_x), "y": ("point", given_y)})
    pd.DataFrame({"y": y, "name": "a, b", "x": x}).to_csv(tmp_path / "at.csv", index=False)
    forecast = predict(wave_model, given, tmp_path, "--times", "2.5,0.25", "--at", tmp_path / "at.csv")
    np.testing.assert_array_equal(forecast.x, x)
    assert rmse(forecast.u, wave_values(1, 3, [2.5, 0.25], x, y)) < 0.03


def test_writes_a_grid_in_each_format(wave_model, tmp_path):
    flags = ("--steps", 2, "--grid", "x=0:1:0.25,y=0.9:0.1:-0.4")
    forecast = predict(wave_model, waves(1, 2).isel(START), tmp_path, *flags)
    assert rmse(forecast.u, wave_values(1, 2, range(3), *np.meshgrid([0, 0.25, 0.5, 0.75, 1], [0.9, 0.5, 0.1]))) < 0.03
    for name in "out.npz", "out.csv":
        run("predict", wave_model, "--given", tmp_path / "given.nc", "-o", tmp_path / name, *flags)
    np.testing.assert_array_equal(np.load(tmp_path / "out.npz")["u"], forecast.u)
    np.testing.assert_allclose(pd.read_csv(tmp_path / "out.csv").u, forecast.u.values.ravel(), rtol=1e-15)


def test_a_long_roll_out_stays_finite_and_says_that_it_is_unvalidated(wave_model, tmp_path):
    given = waves(1, 2).isel(START)
    (280 + 30 * (given - 280)).to_netcdf(tmp_path / "given.nc")
    result = run("predict", wave_model, "--given", tmp_path / "given.nc", "--steps", 3000, "-o", tmp_path / "out.nc")
    assert "beyond the validated horizon of 13" in result.stderr
    assert np.isfinite(xr.load_dataset(tmp_path / "out.nc").u).all()


def test_evaluate_scores_what_predict_writes(wave_model, tmp_path):
    truth = waves(seed=1, runs=3)
    truth.to_netcdf(tmp_path / "test.nc")
    scores = run_json("evaluate", wave_model, tmp_path / "test.nc")["scores"]["u"]
    forecast = predict(wave_model, truth.isel(START), tmp_path, "--steps", 13)
    for method, values in ("model", forecast.u), ("persistence", truth.u.isel(time=0, drop=True)):
        np.testing.assert_allclose(scores[method]["mse"], ((truth.u - values) ** 2).mean(("run", "y", "x")), rtol=1e-3)


def test_dated_runs_keep_their_own_months(tmp_path):
    months = pd.date_range("2001-01-01", periods=60, freq="MS")
    season = np.sin(2 * np.pi * (months.dayofyear.values[:, None] / 365.25 + np.arange(6) / 6))
    data = xr.Dataset({"u": (("time", "x"), season)}, {"time": months, "x": np.arange(6.0)})
    model, _ = fit(data, tmp_path)
    forecast = predict(model, data.isel(time=slice(0, 48)), tmp_path, "--steps", 12)
    assert list(forecast.time.values) == list(months[47:])
    assert rmse(forecast.u[0], season[47:]) < 0.05

    given = xr.Dataset(
        {"u": (("run", "step", "x"), season[[0, 7], None]), "time": (("run", "step"), months.values[[0, 7], None])},
        {"x": data.x},
    )
    forecast = predict(model, given, tmp_path, "--lead", "2mo")
    assert list(forecast.valid_time.values.ravel()) == list(months[[2, 9]])
    assert rmse(forecast.u[:, 0], season[[2, 9]]) < 0.05


def test_land_stays_missing_however_longitudes_are_written(tmp_path):
    data = waves().rename(x="lon", y="lat").assign_coords(lon=np.linspace(-30, 30, 16))
    land = (data.lon > 10) & (data.lat > 0.5)
    data = data.where(~land)
    model, _ = fit(data, tmp_path, "--set", "fallback=false")
    forecast = predict(model, data, tmp_path, "--steps", 2)
    assert (forecast.u.isnull() == land).all()
    turned = predict(model, data.assign_coords(lon=data.lon % 360), tmp_path, "--steps", 2)
    np.testing.assert_allclose(turned.u, forecast.u, atol=1e-4)
    assert list(predict(model, data, tmp_path, "--grid", "lon=0:20:20,lat=0.9:0.9:1").u[0, 0, 0].isnull()) == [
        False,
        True,
    ]


def test_unsampled_grid_nodes_are_filled(tmp_path):
    data = waves()
    sparse = data.where(xr.DataArray(np.random.default_rng(0).random((12, 16)) < 0.4, dims=("y", "x")))
    model, _ = fit(sparse, tmp_path)
    assert rmse(predict(model, sparse.isel(START), tmp_path, "--steps", 13).u, data.u) < 0.05


def test_draws_a_picture(wave_model, tmp_path):
    truth = waves(seed=1, runs=2)
    truth.to_netcdf(tmp_path / "truth.nc")
    predict(wave_model, truth.isel(START), tmp_path)
    run("plot", tmp_path / "out.nc", "--truth", tmp_path / "truth.nc", "-o", tmp_path / "out.png")
    picture = (tmp_path / "out.png").read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert len(picture) > 10_000


@pytest.mark.parametrize(
    "text", ["\ufeffX;Y\r\n0,5;0,25\r\n\r\n1;0\r\n", 'Probes\n\n"x (m)"\t"y (m)"\n.5\t2.5e-1\n1\t0\n\t\n']
)
def test_reads_points_as_spreadsheets_save_them(wave_model, tmp_path, text):
    (tmp_path / "at.csv").write_text(text, newline="")
    forecast = predict(wave_model, waves(1, 1), tmp_path, "--at", tmp_path / "at.csv")
    assert (list(forecast.x), list(forecast.y)) == ([0.5, 1], [0.25, 0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n0,0\n\n0.5,n/a\n", "line 4: 'n/a' in column y"),
        ("x\n0\n", "no coordinate y"),
        ("0,0\n", "no header"),
        ("x,y\n", "no points"),
    ],
)
def test_rejects_bad_points(wave_model, tmp_path, text, message):
    (tmp_path / "at.csv").write_text(text)
    waves(1, 1).to_netcdf(tmp_path / "given.nc")
    assert message in rejected(
        "predict", wave_model, "--given", tmp_path / "given.nc", "--at", tmp_path / "at.csv", "-o", tmp_path / "out.nc"
    )


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (lambda data: data.rename(u="v"), (), "lacks the model's variable u"),
        (lambda data: data.assign(u=data.u.assign_attrs(units="degC")), (), "learned it in 'K'"),
        (lambda data: data * np.nan, (), "must end with 1 frame"),
        (lambda data: data, ("--lead", "2d"), "give a bare number"),
        (lambda data: data, ("--times=-1",), "from 0 to a million"),
        (lambda data: data, ("--grid", "x=0:1:0,y=0:1:1"), "FIRST:LAST:STEP"),
        (lambda data: data, ("--device", "cuda"), "not available"),
    ],
)
def test_a_refusal_leaves_the_old_output(wave_model, tmp_path, change, flags, message):
    change(waves(1, 1)).to_netcdf(tmp_path / "given.nc")
    (tmp_path / "out.nc").write_text("earlier")
    assert message in rejected(
        "predict", wave_model, "--given", tmp_path / "given.nc", "-o", tmp_path / "out.nc", *flags
    )
    assert (tmp_path / "out.nc").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], "cut off"),
        (lambda data: data[:200], "cut off"),
        (lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:], "checksum"),
        (lambda data: b"hello", "not a fieldcast model"),
    ],
)
def test_rejects_a_damaged_model(wave_model, tmp_path, damage, message):
    (tmp_path / "model").write_bytes(damage(wave_model.read_bytes()))
    assert message in rejected("evaluate", tmp_path / "model", wave_model.parent / "train.nc")


@pytest.mark.parametrize(
    "model", sorted((Path(__file__).parents[1] / "models").glob("dynamics-1-*.safetensors")), ids=lambda path: path.stem
)
def test_released_models_still_give_their_forecasts(model, tmp_path):
    given = waves(1, 2).isel(time=[0, 1], x=slice(None, None, 2))
    forecast = predict(model, given, tmp_path, "--times", "0,1.5,4", "--grid", "x=0:1:0.3,y=0:1:0.3")
    np.testing.assert_allclose(forecast.u, np.load(model.with_suffix(".npy")), atol=2e-3)


def test_bare_arrays_take_the_axes_and_channels_of_the_model(tmp_path):
    phase = 2 * np.pi * np.arange(12) / 12 - 0.3 * np.arange(30)[:, None]
    values = np.stack([np.sin(phase), np.cos(2 * phase)], -1)
    np.save(tmp_path / "train.npy", values)
    np.save(tmp_path / "test.npy", values[:5])
    axes = ("--axes", "time,x,channel")
    run("fit", "dynamics", tmp_path / "train.npy", *axes, "--periodic", "x=6", "--steps", 5, "-o", tmp_path / "model")
    run("predict", tmp_path / "model", "--given", tmp_path / "test.npy", *axes, "--steps", 3, "-o", tmp_path / "out.nc")
    forecast = xr.load_dataset(tmp_path / "out.nc")
    np.testing.assert_allclose(forecast.x, np.arange(12) / 2)
    assert rmse(forecast.test_1[0], values[4:8, :, 1]) < 1e-3


def test_a_classical_forecast_begins_with_the_given_frame(tmp_path):
    data = waves(runs=1, frames=40)
    data.u.values = np.random.default_rng(0).normal(size=data.u.shape)
    data["late"] = (data.time > 35) * xr.ones_like(data.u)
    forecast = predict(fit(data, tmp_path, steps=5)[0], data, tmp_path, "--steps", 1)
    assert rmse(forecast.u[0, 0], data.u[0, -1]) < 1e-5
    assert rmse(forecast.late[0, 0], 1) < 1e-5
