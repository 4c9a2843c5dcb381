"""Fits of small and awkward networks, and of the published model."""

import json
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import PROGRAM, rejected, run, run_json
from sensor_data import ask, fit_stations, ripples, rmse, simulated

SMALL = {"embedding": 16, "latents": 4, "width": 16, "head_width": 8, "trunk_layers": 1, "space_features": 4}
SMALL_PAPER = [word for key, value in SMALL.items() for word in ("--set", f"omnifield.{key}={value}")]


def held_out(table):
    last = table.station == table.station.max()
    return table[~last], table[last]


def test_the_method_that_validates_best_answers_and_is_named(tmp_path):
    known, queries = held_out(ripples())
    model, summary = fit_stations(known, tmp_path)
    for variable, tasks in summary["scores"].items():
        assert set(tasks["interpolation"]) >= {"omnifield", "kriging", "inverse_distance", "climatology"}
        assert set(tasks["forecast"]) >= {"omnifield", "persistence", "climatology"}
        for task, scores in tasks.items():
            assert summary["method_by_task"][variable][task] == min(scores, key=lambda m, s=scores: s[m]["rmse"])
        assert summary["method"][variable] == summary["method_by_task"][variable]["interpolation"]
    assert f"* {summary['method']['heat']}" in run("inspect", model).stdout
    known.to_csv(tmp_path / "all.csv", index=False)
    queries.to_csv(tmp_path / "all.csv", index=False, header=False, mode="a")
    scores = run_json("evaluate", model, tmp_path / "all.csv")["scores"]
    for variable, error in rmse(ask(model, known, queries, tmp_path)).items():
        assert error == pytest.approx(scores[variable]["interpolation"][summary["method"][variable]]["rmse"], rel=1e-3)
    assert set(fit_stations(known, tmp_path, "--set", "fallback=false")[1]["method"].values()) == {"omnifield"}


def test_five_hourly_stations_in_metres(tmp_path):
    table = ripples(6, 400, "h")
    table = table.assign(lon=5e5 + 7e4 * table.lon, lat=5e6 + 1e5 * table.lat).rename(columns={"lon": "x", "lat": "y"})
    known, queries = table[table.station != "000"], table[table.station == "000"]
    model, summary = fit_stations(known, tmp_path, "--horizon", "6h")
    assert (summary["step"], summary["horizon"]) == ("1 hour", "6 hours")
    near, far = (ask(model, known, rows, tmp_path) for rows in (queries, queries.assign(x=queries.x + 2e6)))
    assert rmse(near)["heat"] < 1
    assert far["std"].mean() > 2 * near["std"].mean()
    assert "far outside" in far.attrs["notes"]
    later = known[known.time > known.time.median()]
    assert rmse(ask(model, known, later, tmp_path, "--lead", "5h"))["heat"] < 0.5


def test_longitudes_and_offsets_change_nothing(tmp_path):
    answers = []
    for east, offset in (0, 0), (168, 1e6):
        table = ripples()
        table = table[table.variable == "heat"]
        known, queries = held_out(table.assign(lon=table.lon + east, value=table.value - 10 - offset))
        answers.append(ask(fit_stations(known, tmp_path)[0], known, queries, tmp_path)["mean"] + offset)
    np.testing.assert_allclose(*answers, atol=0.01)


def test_constant_rare_and_late_variables(tmp_path):
    table = ripples()
    heat = table[table.variable == "heat"]
    rare = heat[heat.station == "004"].assign(variable="rare")
    late = heat[heat.time == heat.time.max()].assign(variable="late")
    table = pd.concat([table, heat.assign(variable="flat", value=7.25), rare, late])
    model, _ = fit_stations(table, tmp_path)
    queries = table[table.time == table.time.max()].assign(station="elsewhere", lon=12.0)
    answers = ask(model, table, queries, tmp_path, "--lead", "1d")
    assert answers[["mean", "std", "q05", "q95"]].abs().lt(30).all().all()
    assert (answers[answers.variable == "flat"][["mean", "q05", "q95"]] == 7.25).all().all()


def test_rare_showers_and_new_stations_with_large_offsets_are_not_faults(tmp_path):
    table = ripples(30, 300)
    rng = np.random.default_rng(0)
    offsets = 30 * rng.normal(size=30)[table.station.astype(int)]
    showers = rng.exponential(5, len(table)) * (rng.random(len(table)) < 0.015)
    table["value"] = np.where(table.variable == "heat", table.value + offsets, showers)
    model, _ = fit_stations(table[table.station > "004"], tmp_path)
    answers = ask(model, table, table, tmp_path)
    assert "set aside" not in answers.attrs["notes"]
    np.testing.assert_allclose(answers["mean"], answers.value, atol=1e-3)


def test_a_variable_that_begins_late_leaves_the_others_validation_alone(tmp_path):
    table = ripples()
    late = table[(table.variable == "heat") & (table.time > "2021-04-25")].assign(variable="pressure")
    errors = [
        fit_stations(pd.concat([table, late.assign(value=late.value + level)]), tmp_path)[1]["scores"]["heat"]
        for level in (0, 1e5)
    ]
    assert errors[0] == errors[1]


def test_jittered_times_are_scored_by_step(tmp_path):
    table = ripples(12, 200, "h")
    jitter = pd.to_timedelta(np.random.default_rng(0).integers(0, 200, len(table)), "s")
    exact, jittered = (fit_stations(rows, tmp_path)[1] for rows in (table, table.assign(time=table.time + jitter)))
    assert jittered["step"] == "1 hour"
    errors = [summary["scores"]["heat"]["interpolation"]["kriging"]["rmse"] for summary in (exact, jittered)]
    assert errors[1] < 1.3 * errors[0]


def test_bounds_are_declared_or_hold_until_a_reading_breaks_them(tmp_path):
    table = ripples()
    warm = table.assign(value=table.value + 3 * (table.variable == "heat"))
    model, _ = fit_stations(warm, tmp_path, "--set", "bounds=wet=0.5:1")
    known, queries = held_out(table.assign(value=table.value - 10 * (table.variable == "heat")))
    answers = ask(model, known, queries, tmp_path)
    assert rmse(answers)["heat"] < 1.5
    wet = answers[answers.variable == "wet"][["mean", "q05", "q95"]]
    assert (wet.min().min(), wet.max().max()) == (0.5, 1)


def test_a_budget_too_short_for_the_network_saves_the_classical_methods(tmp_path):
    known, queries = held_out(ripples())
    known.to_csv(tmp_path / "train.csv", index=False)
    words = ("fit", "stations", tmp_path / "train.csv", "-o", tmp_path / "model", "--minutes", 0.001)
    assert "only the classical methods" in run(*words).stderr
    assert rmse(ask(tmp_path / "model", known, queries, tmp_path))["heat"] < 0.8
    assert "--minutes" in rejected(*words, "--set", "fallback=false")


def test_a_stopped_fit_resumes_to_the_same_model(tmp_path):
    whole = fit_stations(ripples(), tmp_path, steps=60, members=2)[0].read_bytes()
    words = ["fit", "stations", tmp_path / "train.csv", "-o", tmp_path / "m", "--steps", 60, "--set", "local.members=2"]
    with subprocess.Popen([PROGRAM, *map(str, words)], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "m.checkpoint").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 1
    assert run_json(*words, "--resume")["resumed_from"] >= 60
    assert (tmp_path / "m").read_bytes() == whole


def test_the_published_model_learns_whole_grids_from_sensors(tmp_path):
    table = simulated(tmp_path, "--stations", 40, "--frames", 200, "--truth", tmp_path / "truth.nc")
    flags = ["--preset", "paper", "--targets", tmp_path / "truth.nc", *SMALL_PAPER, "--horizon", "3d"]
    flags += ["--set", "train.queries=64", "--set", "train.rate=0.01", "--set", "omnifield.space_sigma=0.2"]
    before, after = (fit_stations(table, tmp_path, *flags, steps=steps)[1] for steps in (1, 150))
    assert set(after["method"].values()) == {"omnifield"}
    errors = [summary["scores"]["temperature"]["targets"]["omnifield"]["rmse"] for summary in (before, after)]
    assert errors[1] < 0.8 * errors[0]


def test_the_published_model_trains_when_its_horizon_outruns_the_held_back_times(tmp_path):
    flags = ("--preset", "paper", *SMALL_PAPER, "--set", "train.batch=1", "--horizon", "300d")
    fit_stations(ripples(), tmp_path, *flags, steps=3)
    events = map(json.loads, (tmp_path / "model.safetensors.log.jsonl").read_text().splitlines())
    assert min(event["validation"] for event in events if "validation" in event) > 0.1


def test_a_fit_does_not_resume_with_other_targets(tmp_path):
    for name, seed in ("other", 1), ("truth", 0):
        simulated(tmp_path, "--stations", 20, "--frames", 30, "--seed", seed, "--truth", tmp_path / f"{name}.nc")
    words = ["fit", "stations", tmp_path / "sensors.csv", "-o", tmp_path / "m", "--preset", "paper", *SMALL_PAPER]
    words += ["--set", "train.queries=8", "--steps", 100000]
    with subprocess.Popen([PROGRAM, *map(str, words), "--targets", tmp_path / "truth.nc"]) as process:
        while process.poll() is None and not (tmp_path / "m.log.jsonl").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
    assert "digest" in rejected(*words, "--targets", tmp_path / "other.nc", "--resume")


def test_every_published_switch_changes_the_model(tmp_path):
    table = ripples()
    table = table[(table.station < "008") | (table.variable == "heat")]
    switches = "fusion=refine fusion=mid fusion=co-location fusion=interpolation features=fixed latent_start=random"
    means = []
    for switch in f"{switches} latent_start=unit-sine feedback=added feedback=own-map".split():
        flags = ("--preset", "paper:epa", *SMALL_PAPER, "--set", f"omnifield.{switch}")
        summary = fit_stations(table, tmp_path, *flags, steps=2)[1]
        means.append(summary["scores"]["heat"]["forecast"]["omnifield"]["rmse"])
    assert np.isfinite(means).all()
    assert len(set(means)) == len(means)


@pytest.mark.parametrize(
    ("steps", "flags", "cause"),
    [
        (3, (), "5 at least"),
        (20, ("--set", "bounds=snow=0:"), "snow"),
        (20, ("--set", "bounds=heat=3"), "LEAST:MOST"),
        (20, ("--set", "omnifield.fusion=co-location"), "--preset paper"),
        (20, ("--preset", "paper:navier-stokes"), "paper:epa"),
        (20, ("--horizon", "9999d"), "horizon"),
    ],
)
def test_bad_fits_name_their_cause(tmp_path, steps, flags, cause):
    ripples(5, steps).to_csv(tmp_path / "train.csv", index=False)
    assert cause in rejected("fit", "stations", tmp_path / "train.csv", "-o", tmp_path / "model", "--steps", 1, *flags)
    assert not (tmp_path / "model").exists()


def test_the_documented_options_are_the_declared_ones():
    assert run("options", "stations").stdout in (Path(__file__).parents[2] / "docs/options.md").read_text()
