import json
import signal
import subprocess
import time
import tomllib
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import PROGRAM, fit, predict, rejected, rmse, run, run_json, waves

ROOT = Path(__file__).resolve().parents[2]
SMALL_PAPER = ("--preset", "paper", "--set", "field.width=24", "--set", "dynamics.width=32", "--set", "field.nodes=3")


def mean_error(summary, method, variable="u"):
    return np.mean(summary["scores"][variable][method]["mse"])


def carried(profile, runs, frames, speed=lambda x: 0.0371):
    """A profile carried round a periodic line, each point of it at the speed of where it is."""
    x = np.arange(96) / 96
    origin, values = x, []
    starts = np.random.default_rng(0).random((runs, 1))
    for _ in range(frames):
        values.append(profile((origin - starts) % 1 - 0.5))
        origin = origin - speed(origin)
    return xr.Dataset({"u": (("run", "time", "x"), np.stack(values, 1))}, {"x": x})


def test_noise_gets_a_simple_model_that_is_never_worse(tmp_path):
    data = waves(runs=1, frames=40)
    data.u.values = np.random.default_rng(0).normal(size=data.u.shape)
    _, summary = fit(data, tmp_path, steps=100)
    scores = summary["scores"]["u"]
    assert summary["method"]["u"] in ("climatology", "linear")
    for baseline in "persistence", "climatology", "linear":
        assert np.all(np.array(scores["model"]["mse"]) <= scores[baseline]["mse"])
    assert mean_error(summary, "model") < 1.1


def test_the_network_beats_the_linear_model_on_turbulence(tmp_path):
    data = tmp_path / "flow.nc"
    run("simulate", "navier-stokes", "--runs", 40, "--frames", 10, "--resolution", 32, "-o", data)
    flags = ("--steps", 500, "--set", "field.code_size=32", "--set", "field.width=32", "--set", "field.points=96")
    result = run("fit", "dynamics", data, "-o", tmp_path / "model", "--json", *flags)
    summary = json.loads(result.stdout)
    assert "after a shift along x-y," in result.stderr
    assert summary["method"] == {"vorticity": "marble"}
    assert mean_error(summary, "marble", "vorticity") < mean_error(summary, "linear", "vorticity") / 5
    assert summary["field_points"] == pytest.approx(550 * 64 * 96, rel=0.1)


def test_a_sharp_pulse_is_reconstructed_far_better_than_by_components(tmp_path):
    data = carried(lambda x: np.exp(-0.5 * (x / 0.015) ** 2), 12, 20)
    model, summary = fit(
        data.isel(run=slice(2, None)), tmp_path, "--periodic", "x=1", "--set", "fallback=false", steps=500
    )
    rows = data.u.values.reshape(-1, 96)
    left = np.linalg.svd(rows - rows.mean(0))[1][summary["settings"]["field.code_size"] :]
    forecast = predict(model, data.isel(run=[0, 1], time=[0]), tmp_path, "--steps", 19)
    assert rmse(forecast.u, data.u[:2]) ** 2 < np.sum(left**2) / rows.size / 10


def test_finds_no_symmetry_where_speed_depends_on_place(tmp_path):
    data = carried(lambda x: np.exp(np.cos(2 * np.pi * x)), 30, 6, lambda x: 0.04 + 0.004 * np.sin(2 * np.pi * x))
    data.to_netcdf(tmp_path / "train.nc")
    assert (
        "shift"
        not in run(
            "fit", "dynamics", tmp_path / "train.nc", "-o", tmp_path / "m", "--steps", 1, "--periodic", "x=1"
        ).stderr
    )


def test_history_reveals_a_hidden_velocity(tmp_path):
    random = np.random.default_rng(0)
    values = np.cos(0.5 * np.arange(20) + random.uniform(0, 6.3, (10, 1)))[..., None] * np.linspace(1, 2, 8)
    data = xr.Dataset({"u": (("run", "time", "x"), values)})
    _, one = fit(data, tmp_path)
    model, two = fit(data, tmp_path, "--history", 2, "--set", "fallback=false", steps=300)
    assert mean_error(two, "marble") < mean_error(one, "model") / 100
    assert rmse(predict(model, data.isel(time=[0, 1]), tmp_path, "--steps", 18).u, values[:, 1:]) < 0.05
    data.isel(time=[0]).to_netcdf(tmp_path / "one.nc")
    assert "2 frame" in rejected("predict", model, "--given", tmp_path / "one.nc", "-o", tmp_path / "no.nc")


def test_gaps_holes_and_runs_of_unequal_length(tmp_path):
    data = waves()
    gappy = data.where(np.random.default_rng(0).random(data.u.shape) > 0.3).drop_sel(time=5)
    gappy.u[3, 9:] = np.nan
    model, _ = fit(gappy, tmp_path, "--set", "fallback=false", steps=400)
    assert rmse(predict(model, gappy.isel(time=[0]), tmp_path, "--steps", 13).u, data.u) < 0.05


@pytest.mark.parametrize("flags", [("--set", "fallback=false"), SMALL_PAPER], ids=["default", "paper"])
@pytest.mark.parametrize("axes", [("x",), ("z", "y", "x")])
def test_several_variables_in_one_and_three_dimensions(tmp_path, axes, flags):
    dims = ("run", "time", *axes)
    values = np.random.default_rng(0).normal(size=(5, 6, *[4] * len(axes)))
    data = xr.Dataset(
        {"small": (dims, 1e-9 * values), "offset": (dims, 1e9 + values), "fixed": (dims, 0 * values + 7.3)}
    )
    model, _ = fit(data, tmp_path, *flags)
    forecast = predict(model, data, tmp_path, "--steps", 2)
    assert forecast.small.dims == dims
    assert (forecast.fixed == 7.3).all()
    assert 0 < abs(forecast.small).max() < 1e-8
    assert 0 < abs(forecast.offset - 1e9).max() < 10


@pytest.mark.parametrize("modulation", ["gridmix", "single-channel", "spatial", "global"])
def test_the_published_method_learns_with_each_modulation(tmp_path, modulation):
    rates = ("--set", "field.rate=1e-3", "--set", "field.hyper_rate=1e-3", "--set", "field.augmentation=0.4")
    _, summary = fit(waves(), tmp_path, *SMALL_PAPER, *rates, "--set", f"field.modulation={modulation}", steps=300)
    assert summary["method"] == {"u": "marble"}
    assert summary["field_points"] == 100 * 11 * 14 * int(0.4 * 192)
    assert summary["scores"]["u"]["marble"]["mse"][2] < summary["scores"]["u"]["climatology"]["mse"][2] / 3


@pytest.mark.parametrize("config", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.stem)
def test_example_settings_apply(tmp_path, config):
    _, summary = fit(waves(runs=5, frames=3), tmp_path, "--preset", "paper", "--config", config, steps=2)
    for group, values in tomllib.loads(config.read_text()).items():
        assert {key: summary["settings"][f"{group}.{key}"] for key in values} == values


def test_a_stopped_fit_resumes_to_the_same_bytes(tmp_path):
    model, _ = fit(waves(), tmp_path, "--set", "fallback=false", steps=200)
    other = tmp_path / "other"
    words = [
        "fit",
        "dynamics",
        tmp_path / "train.nc",
        "-o",
        other,
        "--steps",
        "200",
        "--set",
        "fallback=false",
        "--resume",
    ]
    log = tmp_path / "other.log.jsonl"
    with subprocess.Popen([PROGRAM, *words], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (log.exists() and '"field"' in log.read_text()):
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 1
    assert not other.exists()
    assert "--seed was 0 and is now 1" in rejected(*words, "--seed", 1)
    assert run_json(*words)["resumed_from"] > 200
    assert other.read_bytes() == model.read_bytes()
    assert not (tmp_path / "other.checkpoint").exists()
    assert json.loads(log.read_text().splitlines()[-1])["event"] == "done"


def test_a_budget_that_is_gone_gives_the_classical_model(tmp_path):
    waves().to_netcdf(tmp_path / "train.nc")
    result = run("fit", "dynamics", tmp_path / "train.nc", "-o", tmp_path / "model", "--minutes", 1e-4)
    assert "no time for the network" in result.stderr
    assert run_json("inspect", tmp_path / "model")["method"] == {"u": "linear"}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--set", "field.widht=3"), "nearest is 'field.width'"),
        (("--set", "field.nodes=2x2x2"), "field.nodes"),
        (("--preset", "paper:pipe"), "no preset"),
        (("--preset", "paper", "--history", 2), "one frame"),
        (("--minutes", 0), "above 0"),
        (("--minutes", 1, "--steps", 1), "excludes"),
        (("--select", "run=0,time=:3"), "too few consecutive frames"),
        (("--periodic", "x=0.5"), "more than its period"),
        (("--config", "absent.toml"), "absent.toml"),
    ],
)
def test_bad_flags_stop_before_anything_is_written(tmp_path, flags, message):
    waves().to_netcdf(tmp_path / "train.nc")
    assert message in rejected("fit", "dynamics", tmp_path / "train.nc", "-o", tmp_path / "model", *flags)
    assert len(list(tmp_path.iterdir())) == 1


def test_bad_outputs_stop_before_training(tmp_path):
    waves().to_netcdf(tmp_path / "train.nc")
    for output, message in ("train.nc", "also an input"), ("absent/model", "cannot write"), ("more.nc", "data file"):
        assert message in rejected("fit", "dynamics", tmp_path / "train.nc", "-o", tmp_path / output)


def test_the_documented_options_are_the_declared_ones():
    assert run("options").stdout in (ROOT / "docs/options.md").read_text()


def test_six_hourly_data_gets_a_daily_cycle(tmp_path):
    cycle = np.tile([3.0, 1, -3, -1], 50)[:, None]
    values = cycle + np.random.default_rng(0).normal(0, 0.3, (200, 6))
    times = np.datetime64("2020-01-01") + np.arange(200) * np.timedelta64(6, "h")
    _, summary = fit(xr.Dataset({"u": (("time", "x"), values)}, {"time": times}), tmp_path, steps=5)
    assert mean_error(summary, "climatology") < 0.11


def test_a_step_that_would_overrun_the_budget_is_refused(tmp_path):
    waves().to_netcdf(tmp_path / "train.nc")
    flags = ("--preset", "paper", "--set", "field.width=2048", "--set", "field.bases=1", "--set", "encoder.steps=1000")
    assert "much of the budget" in rejected(
        "fit", "dynamics", tmp_path / "train.nc", "-o", tmp_path / "m", "--minutes", 1, *flags
    )
