"""Parameters, forcing, seasons, uneven times, intervals and weighted scores of the dynamics job."""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import fit, predict, rejected, rmse, run, run_json, wave_values, waves
from mesh_data import arrays, load, positions, save, sheet, with_arrays
from scipy.ndimage import gaussian_filter1d

X = np.linspace(0, 1, 24)
PATTERNS = np.stack([np.sin(np.pi * X), np.sin(2 * np.pi * X)])
START = {"time": [0]}
QUICK = {"steps": 1}


def field(states, **more):
    """Complex states (run, time) as two standing patterns."""
    values = np.stack([states.real, states.imag], -1) @ PATTERNS
    return xr.Dataset({"u": (("run", "time", "x"), values), **more}, {"x": X, "time": np.arange(states.shape[1])})


def decaying(rates, seed=0, frames=12):
    rates = np.asarray(rates)
    starts = np.random.default_rng(seed).normal(size=(len(rates), 2)) @ [1, 1j]
    return field(starts[:, None] * np.exp((0.3j - rates[:, None]) * np.arange(frames)), rate=("run", rates))


def forced(runs, seed, frames=30):
    """An oscillator under a force that is held over each step."""
    random = np.random.default_rng(seed)
    force = random.uniform(-1, 1, (runs, frames))
    states = np.zeros((runs, frames), complex)
    states[:, 0] = random.normal(size=runs)
    for t in range(1, frames):
        states[:, t] = np.exp(0.5j - 0.1) * states[:, t - 1] + force[:, t - 1]
    return field(states, force=(("run", "time"), force, {"units": "N"}))


def noisy(runs, seed, frames=20):
    """Each point forgets by 0.8 a step, under noise whose deviation rises from 0.5 to 2 along x."""
    values = np.random.default_rng(seed).normal(size=(runs, frames, len(X))) * (0.5 + 1.5 * X)
    values[:, 0] /= 0.6
    for t in range(1, frames):
        values[:, t] += 0.8 * values[:, t - 1]
    return xr.Dataset({"u": (("run", "time", "x"), values)}, {"x": X, "time": np.arange(frames)})


def saved(data, folder, name="data.nc"):
    data.to_netcdf(folder / name)
    return folder / name


def predicting(model, given, folder, *flags):
    return "predict", model, "--given", saved(given, folder, "given.nc"), "-o", folder / "out.nc", *flags


@pytest.fixture(scope="module")
def decay_model(tmp_path_factory):
    data = decaying(np.linspace(0.02, 0.3, 30))
    return fit(data, tmp_path_factory.mktemp("decay"), "--set", "fallback=false", steps=300)[0]


@pytest.fixture(scope="module")
def forced_model(tmp_path_factory):
    return fit(forced(10, 0), tmp_path_factory.mktemp("forced"), "--set", "fallback=false", steps=200)[0]


@pytest.fixture(scope="module")
def noise_fit(tmp_path_factory):
    return fit(noisy(200, 0), tmp_path_factory.mktemp("noise"), **QUICK)


def test_an_unseen_rate_sets_the_decay_in_the_network_and_the_linear_model(decay_model, tmp_path):
    truth = decaying([0.035, 0.16, 0.285], seed=1)
    scores = run_json("evaluate", decay_model, saved(truth, tmp_path))["scores"]["u"]
    assert max(scores["marble"]["rmse"]) < 0.02
    assert max(scores["linear"]["rmse"]) < 0.002
    blind, _ = fit(decaying(np.linspace(0.02, 0.3, 30)), tmp_path, "--set", "drivers=none", **QUICK)
    assert rmse(predict(blind, truth.isel(START).drop_vars("rate"), tmp_path).u, truth.u) > 0.05


def test_a_parameter_may_be_a_scalar_an_attribute_or_a_table(decay_model, tmp_path):
    truth = decaying([0.05], seed=1).isel(run=0)
    bare = truth.isel(START).drop_vars("rate")
    (tmp_path / "rates.csv").write_text("rate\n0.05\n")
    for given, flags in (
        (truth.isel(START), ()),
        (bare.assign_attrs(rate=0.05), ()),
        (bare, ("--parameters", tmp_path / "rates.csv")),
    ):
        assert rmse(predict(decay_model, given, tmp_path, *flags).u[0], truth.u) < 0.02


def test_a_file_for_each_run_keeps_its_parameter(tmp_path):
    data = decaying(np.linspace(0.02, 0.3, 8))
    for number in range(8):
        one = data.isel(run=number, time=slice(0, 12 - number))
        one.drop_vars("rate").assign_attrs(rate=float(one.rate), job=number % 3).to_netcdf(tmp_path / f"{number}.nc")
    summary = run_json("fit", "dynamics", *sorted(tmp_path.glob("*.nc")), "-o", tmp_path / "model", "--steps", 1)
    assert summary["parameters"] == {"rate": {"units": "", "least": 0.02, "most": 0.3}}
    assert max(summary["scores"]["u"]["linear"]["rmse"]) < 0.01


def test_names_a_parameter_that_is_absent_or_out_of_range(decay_model, tmp_path):
    given = decaying([0.1, 0.5]).isel(START)
    assert "rate is outside its training range of 0.02 to 0.3 in 1 run(s), such as 0.5 in run 1" in (
        run(*predicting(decay_model, given, tmp_path)).stderr
    )
    assert "outside" not in run(*predicting(decay_model, given.isel(run=[0]), tmp_path)).stderr
    assert "lacks the parameter rate;" in rejected(*predicting(decay_model, given.drop_vars("rate"), tmp_path))
    data = decaying(np.linspace(0.02, 0.3, 12))
    data.rate[4] = np.nan
    assert "rate in run 4" in rejected("fit", "dynamics", saved(data, tmp_path), "-o", tmp_path / "model", "--steps", 1)


def test_labels_counters_and_diagnostics_are_not_drivers(tmp_path):
    data = noisy(12, 0)
    random = np.random.default_rng(1)
    data = data.assign(
        seed=("run", np.arange(12)),
        stream=("run", random.integers(0, 2**31, 12)),
        gravity=("run", np.full(12, 9.81)),
        iteration=("time", 100 * np.arange(20)),
        wall_time=(("run", "time"), random.random((12, 20)).cumsum(1)),
        drag=data.u.isel(x=-1, drop=True),
        time_bounds=(("time", "side"), np.arange(20)[:, None] + [0, 1]),
    )
    result = run("fit", "dynamics", saved(data, tmp_path), "-o", tmp_path / "model", "--steps", 1, "--json")
    summary = json.loads(result.stdout)
    assert summary["parameters"] == summary["forcing"] == {}
    for name in "seed", "stream", "gravity", "iteration", "wall_time", "drag":
        assert f"left out {name}:" in result.stderr
    assert predict(tmp_path / "model", data[["u"]], tmp_path, "--steps", 3).sizes["time"] == 4


@pytest.mark.parametrize("form", ["netcdf", "csv", "given"])
def test_an_oscillator_follows_its_forcing(forced_model, tmp_path, form):
    truth = forced(3, 1).assign_coords(run=[7, 8, 9])
    given = truth.isel(time=slice(0, 5))
    future = truth[["force"]].isel(time=slice(5, None), run=[2, 0, 1])
    future.to_dataframe().sample(frac=1, random_state=0).to_csv(tmp_path / "csv")
    flags = ("--forcing", saved(future, tmp_path, "netcdf").with_name(form))
    if form == "given":
        given, flags = truth.assign(u=truth.u.where(truth.time < 5)), ()
    forecast = predict(forced_model, given, tmp_path, "--steps", 25, *flags)
    assert rmse(forecast.u, truth.u[:, 4:]) < 0.03
    np.testing.assert_allclose(forecast.force, truth.force[:, 4:])


def test_the_linear_model_gets_the_forcing_too(forced_model, tmp_path):
    scores = run_json("evaluate", forced_model, saved(forced(3, 1), tmp_path))["scores"]["u"]
    assert max(scores["linear"]["rmse"]) < 1e-3 < 0.2 < scores["persistence"]["rmse"][1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "run 0 has it from 0 to 0, and needs it from 0 to 3"),
        ("time,force\n0,1\n2,1\n", "forcing force is too short: run 0 has it from 0 to 2"),
        ("TIME,Force\n2,1\n9,1\n", "force begins at 2, and the forecast at 0"),
        ("time,heat\n0,1\n9,1\n", "lacks the model's forcing force; it has heat"),
        ("time,force (kN)\n0,1\n9,1\n", "learned it in 'N'"),
        ("time,force\n0,1\n0,2\n9,1\n", "two different values at the time 0"),
        ("time,force\n0,1\n9,high\n", "line 3: 'high' in column force"),
        ("time,force\n2020-01-01,1\n2020-02-01,1\n", "same kind of times"),
        ("hours,force\n0,1\n2,1\n4,1\n6,1\n", "has no times, unless they are in hours"),
        ("run,time,force\n0,0,1\n0,9,1\n", "one series for run 1"),
    ],
)
def test_names_the_fault_in_a_forcing(forced_model, tmp_path, text, message):
    (tmp_path / "forcing.csv").write_text(text or "")
    flags = ("--forcing", tmp_path / "forcing.csv") if text else ()
    assert message in rejected(*predicting(forced_model, forced(2, 1).isel(START), tmp_path, "--steps", 3, *flags))


def test_a_forcing_at_one_place_breaks_a_symmetry(tmp_path):
    random = np.random.default_rng(0)
    angles = 2 * np.pi * np.arange(32) / 32
    force = random.normal(size=(40, 8))
    values = [random.normal(size=(40, 4)) @ [wave(k * angles) for k in (1, 2) for wave in (np.sin, np.cos)]]
    for t in range(7):
        values.append(0.95 * np.roll(values[-1], 4, 1) + 0.3 * force[:, [t]] * np.cos(angles))
    data = xr.Dataset({"u": (("run", "time", "x"), np.stack(values, 1)), "T": (("run", "time"), force)})
    words = (
        "fit",
        "dynamics",
        saved(data.assign_coords(time=range(8)), tmp_path),
        "-o",
        tmp_path / "model",
        "--steps",
        1,
        "--periodic",
        "x=1",
    )
    assert "after a shift" in run(*words, "--set", "drivers=none").stderr
    assert "after a shift" not in run(*words).stderr


def test_one_dated_series_drives_a_run_whose_turning_changes_with_the_season(tmp_path):
    days = pd.date_range("2001-01-01", periods=1200)
    force = np.random.default_rng(0).normal(size=1200)
    states = np.zeros((1, 1200), complex)
    for t in range(1, 1200):
        factor = 0.6 + 0.5j * np.sin(2 * np.pi * (t - 1) / 365.2425)
        states[0, t] = factor * states[0, t - 1] + force[t]
    data = field(states, force=("time", force)).isel(run=0).assign_coords(time=days)
    model, summary = fit(data.isel(time=slice(0, 1100)), tmp_path, **QUICK)
    assert summary["seasons"] == ["year"]
    data.force.to_dataframe().to_csv(tmp_path / "force.csv")
    forecast = predict(
        model, data[["u"]].isel(time=[1150]), tmp_path, "--steps", 40, "--forcing", tmp_path / "force.csv"
    )
    assert rmse(forecast.u[0], data.u[1150:1191]) < 0.1 * float(data.u.std())


def uneven(seed, runs):
    """`waves` at an adaptive solver's times, in runs of unequal length."""
    random = np.random.default_rng(seed)
    times = np.cumsum(random.uniform(0.1, 1.3, (runs, 30)) * np.minimum(1, 1e-3 * 4.0 ** np.arange(30)), 1)
    times[np.arange(30) > random.integers(22, 30, (runs, 1))] = np.nan
    x, y = np.linspace(0, 1, 8), np.linspace(0, 1, 6)
    values = np.stack([wave_values(seed, runs, times[r], *np.meshgrid(x, y))[r] for r in range(runs)])
    return xr.Dataset({"u": (("run", "step", "y", "x"), values), "time": (("run", "step"), times)}, {"x": x, "y": y})


@pytest.mark.parametrize("history", [1, 2])
def test_uneven_times_are_learned_forecast_and_scored_where_they_are(tmp_path, history):
    model, _ = fit(uneven(0, 12), tmp_path, "--history", history, **QUICK)
    truth = uneven(1, 2)
    leads = truth.time[0, 13:22].values - float(truth.time[0, 12])
    forecast = predict(model, truth.isel(run=[0], step=slice(0, 13)), tmp_path, "--times", ",".join(map(str, leads)))
    np.testing.assert_allclose(forecast.time, truth.time[0, 13:22])
    assert rmse(forecast.u[0], truth.u[0, 13:22]) < 2e-3
    scores = run_json("evaluate", model, saved(truth, tmp_path))["scores"]["u"]
    assert max(error or 0 for error in scores["model"]["rmse"]) < 0.012 < 0.05 < scores["persistence"]["rmse"][1]


def test_runs_saved_at_different_steps_all_teach_the_dynamics(tmp_path):
    rates = np.linspace(0.02, 0.2, 12)
    data = decaying(rates, frames=24)
    for number in range(12):
        data.isel(run=number, time=slice(None, None, 1 if number < 3 else 2)).to_netcdf(tmp_path / f"{number}.nc")
    run("fit", "dynamics", *tmp_path.glob("*.nc"), "-o", tmp_path / "model", "--steps", 1, "--set", "step=1")
    truth = decaying([0.18], seed=1)
    assert rmse(predict(tmp_path / "model", truth.isel(START), tmp_path, "--steps", 11).u, truth.u) < 2e-3


def test_intervals_have_the_true_width_and_cover_as_reported(noise_fit, tmp_path):
    model, summary = noise_fit
    truth = noisy(150, 1)
    forecast = predict(model, truth.isel(START), tmp_path, "--steps", 19, "--exceed", "u=1")
    exact = np.sqrt((1 - 0.64 ** np.arange(1, 20)) / 0.36)[:, None] * (0.5 + 1.5 * X)
    np.testing.assert_allclose(forecast.u_std[0, 1:], exact, rtol=0.2)
    inside = ((forecast.u_q05 <= truth.u) & (truth.u <= forecast.u_q95)).mean(("run", "x"))[1:]
    np.testing.assert_allclose(inside, 0.9, atol=0.04)
    reported = run_json("evaluate", model, saved(truth, tmp_path))["scores"]["u"]["model"]["coverage"]
    np.testing.assert_allclose(reported[1:], inside, atol=1e-3)
    assert np.mean(summary["scores"]["u"]["model"]["coverage"]) == pytest.approx(0.9, abs=0.02)
    likely = forecast.u_exceeds[:, 1:] > 0.6
    assert float((truth.u > 1).where(likely).mean()) == pytest.approx(forecast.u_exceeds.where(likely).mean(), abs=0.03)


def test_other_quantiles_and_a_forecast_as_a_start(noise_fit, tmp_path):
    forecast = predict(noise_fit[0], noisy(2, 1), tmp_path, "--steps", 2, "--quantiles", "0.025,0.5")
    assert list(forecast.data_vars) == ["u", "u_std", "u_q025", "u_q50"]
    np.testing.assert_allclose(forecast.u_q50, forecast.u)
    np.testing.assert_allclose(((forecast.u - forecast.u_q025) / forecast.u_std)[:, 1:], 1.96, atol=0.1)
    (tmp_path / "out.nc").rename(tmp_path / "first.nc")
    run("predict", noise_fit[0], "--given", tmp_path / "first.nc", "--steps", 1, "-o", tmp_path / "out.nc")
    np.testing.assert_allclose(xr.load_dataset(tmp_path / "out.nc").u[:, 0], forecast.u[:, -1], atol=1e-5)


def test_intervals_widen_for_a_poor_start_and_far_from_the_data(wave_model, tmp_path):
    truth = waves(seed=1, runs=20)
    whole = predict(wave_model, truth.isel(START), tmp_path, "--grid", "x=0.5:3:2.5,y=0.5:0.5:1")
    assert (whole.u_std.sel(x=3) > 0.3).all() and (whole.u_std.sel(x=0.5) < 0.1).all()
    poor = predict(wave_model, truth.isel(time=[0], x=[3], y=[2, 9]), tmp_path, "--grid", saved(truth, tmp_path))
    assert 0.5 < rmse(poor.u, truth.u) / rmse(poor.u_std, 0) < 2


def test_a_model_of_format_1_has_no_spread(tmp_path):
    model = Path(__file__).parents[1] / "models/dynamics-1-default.safetensors"
    assert list(predict(model, waves(1, 1), tmp_path).data_vars) == ["u"]
    assert "fit it again" in rejected(*predicting(model, waves(1, 1), tmp_path, "--quantiles", "0.1"))
    assert "coverage" not in run("evaluate", model, tmp_path / "given.nc").stdout


def test_scores_on_longitudes_and_latitudes_are_also_weighted_by_area(tmp_path):
    data = waves().rename(x="lon", y="lat").assign_coords(lon=np.arange(16.0), lat=np.linspace(82, 5, 12))
    model, _ = fit(data, tmp_path, **QUICK)
    scores = run_json("evaluate", model, tmp_path / "train.nc")["scores"]["u"]["persistence"]
    squares = (data.u - data.u.isel(time=0)) ** 2
    np.testing.assert_allclose(scores["mse"], squares.mean(("run", "lat", "lon")), rtol=1e-4)
    by_area = squares.weighted(np.cos(np.deg2rad(data.lat))).mean(("run", "lat", "lon"))
    np.testing.assert_allclose(scores["weighted_mse"], by_area, rtol=1e-4)


def test_runs_on_a_mesh_take_a_table_of_parameters_and_give_a_spread(tmp_path):
    def frame(rate, time):
        mesh = sheet(4, 3, seed=0)
        return with_arrays(mesh, {"h": (1 + positions(mesh)[:, 0]) * (1 - rate) ** time})

    rates = np.linspace(0.05, 0.3, 6)
    for number, rate in enumerate(rates):
        for time in range(6):
            save(frame(rate, time), tmp_path / f"runs/run{number}/step_{time}.vtu")
    save(frame(0.17, 0), tmp_path / "new/step_0.vtu")
    pd.DataFrame({"run": [f"run{number}" for number in range(6)], "rate": rates})[::-1].to_csv(tmp_path / "runs.csv")
    (tmp_path / "new.csv").write_text("rate\n0.17\n")
    model = tmp_path / "model"
    summary = run_json(
        "fit", "dynamics", tmp_path / "runs", "--parameters", tmp_path / "runs.csv", "-o", model, "--steps", 1
    )
    assert "weighted_rmse" in summary["scores"]["h"]["linear"]
    run(
        "predict",
        model,
        "--given",
        tmp_path / "new/step_0.vtu",
        "--parameters",
        tmp_path / "new.csv",
        "--steps",
        4,
        "-o",
        tmp_path / "out.pvd",
    )
    last = load(tmp_path / list(ElementTree.parse(tmp_path / "out.pvd").iter("DataSet"))[-1].get("file"))
    found = arrays(last.GetPointData())
    assert sorted(found) == ["h", "h_q05", "h_q95", "h_std"]
    np.testing.assert_allclose(found["h"], (1 + positions(last)[:, 0]) * 0.83**4, atol=2e-3)


def test_statistics_and_probes_of_a_rough_field_are_not_forcing(tmp_path):
    random = np.random.default_rng(0)
    shocks = random.normal(size=(12, 40, 200))
    u = xr.DataArray(shocks, {"time": range(40)}, ("run", "time", "x"))
    probed = u.copy()
    probed[:, 1:, 8] = 5 * shocks[:, :-1, 150]  # a point that no leading component shows foretells another
    common = u / 10 + 3 * random.normal(size=(12, 40, 1))
    for name, data in {"probe": (probed, probed[..., 150]), "level": (common, common.mean("x"))}.items():
        assert fit(xr.Dataset({"u": data[0], name: data[1]}), tmp_path, **QUICK)[1]["forcing"] == {}


def test_says_which_series_it_took_as_forcing(tmp_path):
    data = saved(forced(10, 0), tmp_path)
    assert "took force as a forcing" in run("fit", "dynamics", data, "-o", tmp_path / "model", "--steps", 1).stderr


def test_a_temperature_is_not_taken_for_the_time(tmp_path):
    data = forced(3, 0).rename(force="T")
    model, summary = fit(data.drop_vars("time"), tmp_path, **QUICK)
    assert list(summary["forcing"]) == ["T"]
    np.testing.assert_array_equal(predict(model, data.isel(time=[5]), tmp_path, "--steps", 0).start, 5)


def test_numpy_files_hold_single_numbers_and_shared_series(tmp_path):
    one = forced(1, 0).isel(run=0)
    np.savez(tmp_path / "run.npz", u=one.u, x=X, time=one.time, force=one.force, rate=0.1)
    summary = run_json("inspect", tmp_path / "run.npz")
    assert summary["parameters"]["rate"]["most"] == 0.1
    assert summary["forcing"]["force"]["most"] == one.force.max()


def test_a_table_follows_the_runs_through_files_that_differ_in_their_extras(decay_model, tmp_path):
    data = decaying([0.05, 0.1, 0.2, 0.25]).drop_vars("rate")
    first = saved(data.isel(run=[0, 1]).assign(cost=("run", [3.0, 4.0])), tmp_path, "a.nc")
    second = saved(data.isel(run=[2, 3]), tmp_path, "b.nc")
    table = tmp_path / "rates.csv"
    table.write_text("id,run,rate\n0,3,0.25\n1,2,0.2\n2,1,0.1\n3,0,0.05\n")
    run("predict", decay_model, "--given", first, second, "--parameters", table, "-o", tmp_path / "out.nc")
    np.testing.assert_array_equal(xr.load_dataset(tmp_path / "out.nc").rate, [0.05, 0.1, 0.2, 0.25])


def test_a_forcing_finds_its_runs_by_label_across_files(forced_model, tmp_path):
    truth = forced(3, 1).assign_coords(run=[0, 1, 2])
    given = [saved(truth[["u"]].isel(START).isel(run=number), tmp_path, f"{number}.nc") for number in (2, 0)]
    words = ("predict", forced_model, "--given", *given, "--steps", 3, "-o", tmp_path / "out.nc", "--forcing")
    run(*words, saved(truth[["force"]], tmp_path))
    np.testing.assert_array_equal(xr.load_dataset(tmp_path / "out.nc").force, truth.force[[2, 0], :4])
    in_words = truth[["force"]].isel(run=[0, 2]).assign_coords(run=["calm", "wild"])
    assert "names its runs in words" in rejected(*words, saved(in_words, tmp_path))


def test_dates_need_no_heading_in_a_forcing(tmp_path):
    data = forced(1, 0, frames=60).isel(run=0).assign_coords(time=pd.date_range("2020-01-01", periods=60))
    model, _ = fit(data, tmp_path, **QUICK)
    data.force.to_series().rename_axis(None).to_csv(tmp_path / "force.csv")
    forecast = predict(model, data[["u"]].isel(time=[20]), tmp_path, "--steps", 3, "--forcing", tmp_path / "force.csv")
    np.testing.assert_allclose(forecast.force[0], data.force[20:24])


def test_held_back_frames_do_not_reach_the_training_frames_by_interpolation(tmp_path):
    times = np.cumsum(np.random.default_rng(0).uniform(0.5, 1.5, 40))
    data = field(np.exp(0.3j * times)[None]).isel(run=0).assign_coords(time=times)
    # Every held-back frame is 1000 more than the training frames, whose mean stays near 0 unless some of that leaks.
    last_training_step = times[0] + np.round(0.8 * (np.floor(times[-1] - times[0]) + 1)) - 1
    held_back = data.time > times[np.searchsorted(times, last_training_step)]
    data["u"] = 0 * data.u + 1000 * held_back
    scores = fit(data, tmp_path, "--set", "step=1", **QUICK)[1]["scores"]["u"]
    np.testing.assert_allclose(scores["climatology"]["rmse"], 1000, rtol=1e-6)


def test_an_index_of_a_drifting_field_is_no_forcing_and_a_weak_schedule_is(tmp_path):
    random = np.random.default_rng(0)
    source = 4 * (np.arange(1600) // 10 % 2) + random.normal(size=1600)
    values = gaussian_filter1d(random.normal(size=(1600, 96)), 1, mode="wrap")
    for t in range(1, 1600):
        values[t] += 0.9 * np.roll(values[t - 1], 5) + 0.1 * source[t] * np.cos(np.arange(96) / 8)
    series = {"index": ("time", values[:, 20] - values[:, 70]), "source": ("time", source)}
    data = xr.Dataset({"u": (("time", "x"), values), **series}, {"time": range(1600)})
    assert list(fit(data, tmp_path, **QUICK)[1]["forcing"]) == ["source"]
