"""One model of a simulated network, asked in every way."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import rejected, run, run_json
from sensor_data import ask, fit_stations, ripples, rmse, simulated

RESULTS = ["mean", "std", "q05", "q95"]
DAY = pd.Timedelta("1D")


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stations")
    table = simulated(folder, "--stations", 150, "--frames", 520, "--seed", 3)
    unseen = table.station.isin(sorted(set(table.station))[2::5])
    later = table.time >= table.time.min() + 430 * DAY
    flags = ("--covariates", "elevation", "--set", "fallback=false")
    model, summary = fit_stations(table[~unseen & ~later], folder, *flags, steps=250)
    known = table[~unseen & (table.time >= table.time.min() + 390 * DAY)]
    day = table.time.max() - 9 * DAY
    return SimpleNamespace(
        folder=folder,
        model=model,
        summary=summary,
        known=known,
        later=table[~unseen & later],
        unseen=table[unseen & later],
        day=day,
        one_day=table[table.time == day],
    )


def test_it_beats_the_classical_methods_and_its_intervals_hold(case):
    report = run_json("evaluate", case.model, case.folder / "sensors.csv")
    assert report["hidden_sites"] == 30
    for variable in "temperature", "dew_point":
        here, ahead = (report["scores"][variable][task] for task in ("interpolation", "forecast"))
        assert here["omnifield"]["rmse"] < here["kriging"]["rmse"] < here["inverse_distance"]["rmse"]
        assert ahead["omnifield"]["rmse"] < 0.92 * min(ahead[m]["rmse"] for m in ("regression", "persistence"))
        assert 0.82 < here["omnifield"]["coverage"] < 0.96
        assert 0.82 < ahead["omnifield"]["coverage"] < 0.96
    rain = report["scores"]["rain"]["interpolation"]
    assert rain["omnifield"]["crps"] < rain["kriging"]["crps"]


def test_evaluate_scores_what_predict_gives(case, tmp_path):
    scores = run_json("evaluate", case.model, case.folder / "sensors.csv")["scores"]
    for task, queries, lead in ("interpolation", case.unseen, "0"), ("forecast", case.later, "1d"):
        for variable, error in rmse(ask(case.model, case.known, queries, tmp_path, "--lead", lead)).items():
            assert error == pytest.approx(scores[variable][task]["omnifield"]["rmse"], rel=1e-3)


@pytest.mark.parametrize("lead", [0, 1, 3])
def test_no_reading_after_the_start_reaches_a_prediction(case, tmp_path, lead):
    start = case.day - lead * DAY
    past, future = case.known[case.known.time <= start], case.known[case.known.time > start]
    newcomers = case.unseen[case.unseen.time > start]
    a_second_late = past[past.time == start].assign(time=start + pd.Timedelta("1s"))
    wild = pd.concat([future, newcomers, a_second_late]).assign(value=lambda rows: -40 - rows.value)
    alone = ask(case.model, past, case.one_day, tmp_path, "--lead", f"{lead}d")
    beside = ask(case.model, pd.concat([past, wild]), case.one_day, tmp_path, "--lead", f"{lead}d")
    np.testing.assert_allclose(beside[RESULTS], alone[RESULTS], atol=2e-4)
    earlier = ask(case.model, past[past.time < start], case.one_day, tmp_path, "--lead", f"{max(lead - 1, 0)}d")
    assert not np.allclose(earlier["mean"], alone["mean"], atol=0.1)


def test_order_and_other_queries_change_nothing(case, tmp_path):
    queries = case.unseen.sample(400, random_state=0)
    together = ask(case.model, case.known, queries, tmp_path)
    pd.testing.assert_frame_equal(together[queries.columns], queries.reset_index(drop=True))
    few = ask(case.model, case.known.sample(frac=1, random_state=1), queries[::-40], tmp_path)
    np.testing.assert_allclose(few[RESULTS], together[RESULTS][::-40], atol=2e-4)


def test_an_absent_variable_is_told_from_the_others(case, tmp_path):
    queries = case.unseen[case.unseen.variable == "dew_point"]
    absent = ask(case.model, case.known[case.known.variable != "dew_point"], queries, tmp_path)
    blank = case.known.assign(value=case.known.value.mask(case.known.variable == "dew_point"))
    np.testing.assert_allclose(ask(case.model, blank, queries, tmp_path)[RESULTS], absent[RESULTS], atol=2e-4)
    usual = ask(case.model, case.known[case.known.time == case.known.time.min()], queries, tmp_path)
    assert (usual.flag == "climatology").all()
    assert "climatology" in usual.attrs["notes"]
    assert rmse(absent).item() < 0.85 * rmse(usual).item()


def test_a_variable_that_is_only_late_is_told_as_well_as_an_absent_one(case, tmp_path):
    days = case.known.time.dt.day % 4 == 0
    dew = case.known.variable == "dew_point"
    late, absent = (
        ask(case.model, case.known[~hidden], case.known[dew & days], tmp_path) for hidden in (dew & days, dew)
    )
    assert rmse(late).item() < 1.1 * rmse(absent).item()


def test_noise_on_one_variable_spares_the_others(case, tmp_path):
    noisy = case.known.copy()
    rows = noisy.variable == "dew_point"
    noisy.loc[rows, "value"] += np.random.default_rng(0).normal(0, noisy.value[rows].std(), rows.sum())
    rise = rmse(ask(case.model, noisy, case.unseen, tmp_path)) / rmse(
        ask(case.model, case.known, case.unseen, tmp_path)
    )
    assert rise["dew_point"] > 1.5
    assert rise.drop("dew_point").max() < 1.04


def test_new_stations_and_their_past_help_without_retraining(case, tmp_path):
    gaps = case.unseen.time.dt.day % 5 == 0
    offsets = 4 * (case.unseen.station.str[-1] < "5") - 2
    new = case.unseen.assign(value=case.unseen.value + offsets)[case.unseen.variable != "rain"]
    queries, with_past = new[gaps[new.index]], pd.concat([case.known, new[~gaps[new.index]]])
    before, after = (ask(case.model, given, queries, tmp_path) for given in (case.known, with_past))
    assert rmse(after).mean() < 0.6 * rmse(before).mean()


def test_a_reading_is_given_back(case, tmp_path):
    answers = ask(case.model, case.known, case.known[case.known.time == case.day].drop(columns="station"), tmp_path)
    np.testing.assert_allclose(answers["mean"], answers.value, atol=1e-4)


@pytest.mark.parametrize("fault", ["spiking", "stuck"])
def test_a_faulty_sensor_is_named_and_does_not_spoil_its_neighbours(case, tmp_path, fault):
    rows = case.known.variable == "temperature"
    site = case.known[rows].iloc[len(case.known[rows]) // 2]
    rows &= case.known.station == site.station
    queries = case.later[rows[case.later.index]].assign(station="beside", lon=site.lon + 0.1)
    values = site.value if fault == "stuck" else case.known.value + 60 * (case.known.time.dt.day % 4 == 0)
    faulty = ask(case.model, case.known.assign(value=case.known.value.mask(rows, values)), queries, tmp_path)
    assert f"temperature at {site.station}" in faulty.attrs["notes"]
    without = ask(case.model, case.known[~rows], queries, tmp_path)
    assert rmse(faulty).item() < 1.15 * rmse(without).item()


def test_rain_is_never_negative_and_its_chances_are_calibrated(case, tmp_path):
    flags = ("--quantiles", "0.025,0.5,0.9", "--exceed", "rain=1")
    answers = ask(case.model, case.known, case.unseen, tmp_path, *flags)
    assert list(answers.columns[-6:]) == ["mean", "std", "q025", "q50", "q90", "exceeds"]
    assert ((answers.q025 <= answers.q50) & (answers.q50 <= answers.q90)).all()
    rain = answers[answers.variable == "rain"]
    assert rain["mean"].min() >= 0
    assert rain.q025.min() == 0
    assert answers.exceeds.notna().equals(answers.variable == "rain")
    for likely in rain.exceeds < 0.2, rain.exceeds > 0.5:
        assert (rain.value[likely] > 1).mean() == pytest.approx(rain.exceeds[likely].mean(), abs=0.1)


def test_a_map_holds_the_predictions_at_its_nodes(case, tmp_path):
    lon, lat = (np.linspace(case.known[a].min(), case.known[a].max(), n) for a, n in (("lon", 40), ("lat", 30)))
    elevation = xr.DataArray(np.add.outer(9.0 * np.arange(40), np.arange(30)), {"lon": lon, "lat": lat})
    elevation[3, 4] = np.nan
    xr.Dataset({"elevation": elevation}).to_netcdf(tmp_path / "grid.nc")
    case.known.to_csv(tmp_path / "known.csv", index=False)
    flags = ("--given", tmp_path / "known.csv", "--lead", "1d", "--exceed", "rain=1", "-o", tmp_path / "map.nc")
    assert "elevation" in rejected("predict", case.model, *flags, "--grid", "lon=0:1:0.5,lat=0:1:0.5")
    run("predict", case.model, *flags, "--grid", tmp_path / "grid.nc", "--png", tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "map.png").stat().st_size > 20_000
    grid = xr.load_dataset(tmp_path / "map.nc")
    assert list(grid.indexes["time"]) == [case.known.time.max() + DAY]
    assert np.isnan(grid.rain).sum() == 1
    nodes = grid.assign(elevation=elevation).to_dataframe().dropna().reset_index()
    queries = nodes[["lon", "lat", "time", "elevation"]].assign(variable="rain")
    answers = ask(case.model, case.known, queries, tmp_path, "--lead", "1d", "--exceed", "rain=1")
    np.testing.assert_allclose(
        nodes[["rain", "rain_q95", "rain_exceeds"]], answers[["mean", "q95", "exceeds"]], atol=1e-3
    )


@pytest.mark.parametrize(
    ("change", "flags", "cause"),
    [
        (lambda rows: rows.drop(columns="elevation"), (), "elevation"),
        (lambda rows: rows.assign(variable="ozone"), (), "ozone"),
        (lambda rows: rows.assign(mean=1), (), "already has a column mean"),
        (lambda rows: rows.rename(columns={"lon": "x", "lat": "y"}), (), "x and y"),
        (lambda rows: rows, ("--lead", "9d"), "--horizon"),
        (lambda rows: rows, ("--quantiles", "5,95"), "share"),
        (lambda rows: rows, ("--exceed", "snow=1"), "snow"),
    ],
)
def test_bad_requests_name_their_cause(case, tmp_path, change, flags, cause):
    change(case.one_day).to_csv(tmp_path / "at.csv", index=False)
    files = ("--given", case.folder / "train.csv", "--at", tmp_path / "at.csv", "-o", tmp_path / "out.csv")
    assert cause in rejected("predict", case.model, *files, *flags)
    assert not (tmp_path / "out.csv").exists()


def released_answers(model, folder):
    table = ripples(24, 40)
    given, queries = table[table.station > "002"], table[(table.station < "006") & (table.time == table.time.max())]
    return np.stack([ask(model, given, queries, folder, "--lead", lead)[RESULTS] for lead in ("0", "2d")])


@pytest.mark.parametrize(
    "model", sorted((Path(__file__).parents[1] / "models").glob("stations-*.safetensors")), ids=lambda path: path.stem
)
def test_released_models_still_give_their_predictions(model, tmp_path):
    np.testing.assert_allclose(released_answers(model, tmp_path), np.load(model.with_suffix(".npy")), atol=2e-3)
