"""Each job from Python, beside the command line on the same data and the same model file."""

import pickle

import fieldcast
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import predict, run, run_json, waves
from sensor_data import ask, ripples
from steady_data import bump_cases, solve

QUICK = {"steps": 8, "threads": 1}
QUICK_FLAGS = ("--steps", 8, "--threads", 1)


def test_dynamics_gives_the_command_lines_model_and_numbers(tmp_path):
    hours = pd.date_range("2021-03-01 01:00", periods=14, freq="h")
    train, test = (waves(seed, runs).assign_coords(time=hours) for seed, runs in ((0, 8), (1, 2)))
    train.to_netcdf(tmp_path / "train.nc")
    test.to_netcdf(tmp_path / "test.nc")
    (tmp_path / "settings.toml").write_text("fallback = false\n")
    theirs, ours = tmp_path / "theirs.safetensors", tmp_path / "ours.safetensors"
    flags = ("--config", tmp_path / "settings.toml", "--seed", 3, "--history", 2, "--select", "time=1:", *QUICK_FLAGS)
    run("fit", "dynamics", tmp_path / "train.nc", "-o", theirs, *flags)
    model = fieldcast.fit(
        "dynamics",
        train,
        config=tmp_path / "settings.toml",
        seed=3,
        history=2,
        select={"time": slice(1, None)},
        **QUICK,
    )
    model.save(ours)
    assert ours.read_bytes() == theirs.read_bytes()

    flags = ("--times", "90min,3h", "--grid", "x=0:1:0.25,y=0:1:0.5", "--exceed", "u=280", "--quantiles", "0.1")
    expected = predict(ours, test, tmp_path, *flags, "--threads", 1)
    asked = {"times": [pd.Timedelta("90min"), "3h"], "exceed": {"u": 280}, "quantiles": [0.1], "threads": 1}
    forecast = fieldcast.load(theirs, threads=1).predict(test, grid={"x": (0, 1, 0.25), "y": (0, 1, 0.5)}, **asked)
    xr.testing.assert_identical(forecast.drop_vars("lead"), expected.drop_vars("lead"))
    assert list(forecast.lead.values) == [pd.Timedelta("90min"), pd.Timedelta("3h")]
    xr.testing.assert_identical(model.predict(tmp_path / "test.nc", grid="x=0:1:0.25,y=0:1:0.5", **asked), forecast)
    assert model.evaluate(test, horizon=3, threads=1) == run_json(
        "evaluate", ours, tmp_path / "test.nc", "--horizon", 3, "--threads", 1
    )


def test_steady_gives_the_command_lines_model_and_numbers(tmp_path):
    train, test = bump_cases(20, 0), bump_cases(3, 1)
    train.to_netcdf(tmp_path / "train.nc")
    test.to_netcdf(tmp_path / "test.nc")
    theirs, ours = tmp_path / "theirs.safetensors", tmp_path / "ours.safetensors"
    flags = ("--target", "u", "--set", "fallback=false", *QUICK_FLAGS)
    printed = run("fit", "steady", tmp_path / "train.nc", "-o", theirs, *flags).stdout
    model = fieldcast.fit("steady", train, target="u", set={"fallback": False}, **QUICK)
    model.save(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    assert repr(model) == f"<fieldcast.SteadyModel: u by marble>\n{printed.rstrip()}"

    expected, _ = solve(ours, test, tmp_path, "--threads", 1)
    xr.testing.assert_identical(model.predict(test.drop_vars("u"), threads=1), expected)
    xr.testing.assert_allclose(pickle.loads(pickle.dumps(model)).predict(test.drop_vars("u")), expected)
    scores = fieldcast.load(ours, threads=1).evaluate(test, report=tmp_path / "report.html", threads=1)
    assert scores == run_json("evaluate", ours, tmp_path / "test.nc", "--threads", 1)
    assert "ours.safetensors" in (tmp_path / "report.html").read_text()


def test_stations_gives_the_command_lines_model_and_numbers(tmp_path):
    readings = ripples().assign(height=lambda table: table.lat * 10)
    readings.to_csv(tmp_path / "train.csv", index=False)
    theirs, ours = tmp_path / "theirs.safetensors", tmp_path / "ours.safetensors"
    flags = ("--covariates", "height", "--horizon", "2d", "--set", "local.members=1", "--until", "2021-04-20")
    run("fit", "stations", tmp_path / "train.csv", "-o", theirs, *flags, *QUICK_FLAGS)
    model = fieldcast.fit(
        "stations",
        readings,
        covariates=["height"],
        horizon=pd.Timedelta(days=2),
        set={"local": {"members": 1}},
        until="2021-04-20",
        **QUICK,
    )
    model.save(ours)
    assert ours.read_bytes() == theirs.read_bytes()

    queries = readings[readings.time > "2021-04-25"].sample(30, random_state=0)
    expected = ask(ours, readings, queries, tmp_path, "--lead", "1d", "--exceed", "heat=2", "--threads", 1)
    answers = model.predict(given=readings, at=queries, lead="1d", exceed={"heat": 2}, threads=1)
    assert list(answers) == list(expected)
    pd.testing.assert_frame_equal(answers[queries.columns], queries)
    for name in ("mean", "std", "q05", "q95", "exceeds"):
        np.testing.assert_allclose(answers[name], expected[name], rtol=1e-12)
    scores = model.evaluate(readings, lead="2d", threads=1)
    assert scores == run_json("evaluate", ours, tmp_path / "train.csv", "--lead", "2d", "--threads", 1)
    assert pickle.loads(pickle.dumps(scores)) == scores

    lon, lat = [11.0, 12.0, 13.0], [46.0, 47.0]
    grid = xr.Dataset({"height": (("lat", "lon"), [[460.0] * 3, [470.0] * 3])}, {"lon": lon, "lat": lat, "crs": 4326})
    when = pd.Timestamp("2021-04-26 02:00", tz="Europe/Berlin")
    fields = model.predict(readings, grid=grid, times=when, variables="heat")
    assert list(fields.time.values) == [np.datetime64("2021-04-26")]
    assert fields.crs == 4326
    row = {"lon": [13.0], "lat": [46.0], "height": [460.0], "time": ["2021-04-26"], "variable": ["heat"]}
    assert fields.heat.sel(lon=13, lat=46).item() == pytest.approx(model.predict(readings, at=row)["mean"][0], rel=1e-5)


def test_simulate_inspect_and_options_are_the_command_lines(tmp_path):
    run("simulate", "sensors", "--stations", 5, "--frames", 6, "--step", "1h", "--seed", 2, "-o", tmp_path / "a.csv")
    readings = fieldcast.simulate("sensors", stations=5, frames=6, step="1h", seed=2)
    written = pd.read_csv(tmp_path / "a.csv")
    np.testing.assert_allclose(readings.value, written.value, rtol=1e-6)
    assert list(readings.time) == list(pd.to_datetime(written.time, utc=True))
    assert fieldcast.inspect(readings)["readings"] == fieldcast.inspect(tmp_path / "a.csv")["readings"] == len(written)

    runs = fieldcast.simulate("navier-stokes", runs=2, frames=3, resolution=16, burn_in=0, viscosity=(0.01, 0.02))
    found = fieldcast.inspect(runs)
    assert (found["runs"], found["frames"], found["axes"]["x"]["period"]) == (2, 3, 1)
    assert 0.01 <= found["parameters"]["viscosity"]["least"] < found["parameters"]["viscosity"]["most"] <= 0.02
    assert "3 case(s)" in repr(fieldcast.inspect(fieldcast.simulate("airfoils", runs=3, resolution=16)))
    assert fieldcast.options("steady")["fallback"] is True
    assert "| `fallback` | true |" in repr(fieldcast.options("steady"))
