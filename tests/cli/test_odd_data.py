"""Data at the edges: directions, months, fifty variables, tiny sets, and every calendar in the output."""

import netCDF4
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import rejected, run, waves
from sensor_data import ask, fit_stations, ripples

ONE_THREAD = ("--threads", 1)


def turn(start, end):
    return (end - start + 180) % 360 - 180


def test_a_direction_is_predicted_and_scored_across_north(tmp_path):
    table = ripples(14, 120).query("variable == 'heat'")
    noise = np.random.default_rng(0).normal(0, 8, len(table))
    table = table.assign(variable="wind", value=(15 * (table.value - 2) + noise).round(1) % 360)
    hidden = table.station.isin(["003", "008"])
    model, summary = fit_stations(table[~hidden], tmp_path, "--circular", "wind", *ONE_THREAD, steps=3)
    assert list(summary["scores"]) == ["wind"]
    scores = summary["scores"]["wind"]["interpolation"]
    assert 7 < scores["regression"]["rmse"] < 15 < 25 < scores["climatology"]["rmse"] < 40
    assert 0.45 < scores["regression"]["crps"] / scores["regression"]["rmse"] < 0.65

    queries = pd.concat([table[hidden], table[~hidden].head(30)])
    answers = ask(model, table[~hidden], queries, tmp_path, *ONE_THREAD)
    new, read = answers[:-30], answers[-30:]
    errors = turn(new["mean"], new.value)
    assert np.sqrt((errors**2).mean()) < 14
    assert 0.7 < np.sqrt((errors**2).mean()) / new["std"].mean() < 1.4
    assert ((answers[["mean", "q05", "q95"]] >= 0) & (answers[["mean", "q05", "q95"]] < 360)).all(axis=None)
    assert (new.q05 > new.q95).mean() > 0.15
    assert 0.8 < ((new.value - new.q05) % 360 <= (new.q95 - new.q05) % 360).mean() < 0.98
    np.testing.assert_allclose(read[["mean", "q05"]].T, [read.value] * 2, atol=1e-3)


def test_five_stations_are_forecast_by_calendar_months_from_parquet(tmp_path):
    table = ripples(5, 60, "ME")
    model, summary = fit_stations(table, tmp_path, *ONE_THREAD, steps=2)
    assert (summary["step"], summary["horizon"], summary["scored_from"]) == (
        "1 month",
        "3 months",
        "2025-03-31T00:00:00",
    )
    queries = table[(table.time == "2026-02-28") & (table.variable == "heat")].assign(note="=1+1")
    queries = queries.assign(time=queries.time.dt.tz_localize("UTC"))
    queries.to_parquet(tmp_path / "at.parquet", index=False)
    table.assign(value=table.value.where(table.time < "2026-02-01", 0)).to_parquet(tmp_path / "given.parquet")
    words = ("predict", model, "--given", tmp_path / "given.parquet", "--at", tmp_path / "at.parquet", *ONE_THREAD)
    run(*words, "--lead", "1mo", "-o", tmp_path / "out.parquet")
    answers = pd.read_parquet(tmp_path / "out.parquet")
    assert answers[list(queries)].values.tolist() == queries.values.tolist()
    # January 31 is used, and February 28 is not.
    assert np.abs(answers["mean"] - answers.value).max() < 0.6
    assert "give it in months" in rejected(*words, "--lead", "30d", "-o", tmp_path / "out.csv")


def test_a_month_stamped_at_its_middle_is_forecast_and_not_taken_for_the_last(tmp_path):
    table = ripples(5, 60, "MS")
    starts = pd.to_datetime(table.time)
    table["time"] = (starts + pd.to_timedelta(starts.dt.days_in_month / 2, "D")).dt.strftime("%Y-%m-%dT%H:%M")
    model, _ = fit_stations(table, tmp_path, *ONE_THREAD, steps=2)
    february = table[table.time == "2026-02-15T00:00"]
    answers = ask(model, table[table.time < "2026-02"], february, tmp_path, *ONE_THREAD)
    assert len(answers) > 0
    assert (answers["std"] > 0).all()


def test_fifty_variables_at_stations(tmp_path):
    heat = ripples(6, 20).query("variable == 'heat'")
    table = pd.concat(heat.assign(variable=f"v{n:02}", value=heat.value * (n + 1)) for n in range(50))
    _, summary = fit_stations(table, tmp_path, *ONE_THREAD, steps=1)
    errors = [scores["forecast"]["persistence"]["rmse"] for scores in summary["scores"].values()]
    np.testing.assert_allclose(errors, errors[0] * np.arange(1, 51), rtol=1e-3)


def test_one_short_run_of_fifty_variables_with_a_constant_is_forecast_in_every_calendar(tmp_path):
    wave = waves(runs=1, frames=12).u.isel(run=0, x=slice(0, None, 4), y=slice(0, None, 4))
    data = xr.Dataset({f"v{n}": wave * n + 3 for n in range(50)})
    data.assign_coords(time=("time", np.arange(12), {"units": "months since 2000-01-01"})).to_netcdf(tmp_path / "a.nc")
    model = tmp_path / "model"
    run("fit", "dynamics", tmp_path / "a.nc", "-o", model, "--steps", 1, *ONE_THREAD)
    run("predict", model, "--given", tmp_path / "a.nc", "--steps", 2, "-o", tmp_path / "out.nc", *ONE_THREAD)
    forecast = xr.load_dataset(tmp_path / "out.nc")
    assert list(forecast.time.dt.strftime("%F").values) == ["2000-12-01", "2001-01-01", "2001-02-01"]
    assert (forecast.v0 == 3).all()
    np.testing.assert_allclose(forecast.v49[0, 0], data.v49[-1], atol=0.1 * float(data.v49.std()))


@pytest.mark.filterwarnings("ignore")  # xarray says when it falls back on cftime
@pytest.mark.parametrize(("calendar", "year"), [("noleap", 1), ("360_day", 2300), ("all_leap", 2001), ("julian", 1900)])
def test_xarray_decodes_a_forecasts_calendar(tmp_path, calendar, year):
    units = f"days since {year:04}-02-16"
    data = waves(runs=1, frames=12).isel(run=0, x=slice(3), y=slice(2))
    data.assign_coords(time=data.time.assign_attrs(units=units, calendar=calendar)).to_netcdf(tmp_path / "a.nc")
    fitted = run("fit", "dynamics", tmp_path / "a.nc", "-o", tmp_path / "model", "--minutes", 1e-5, *ONE_THREAD)
    assert "no time for the network" in fitted.stderr
    run("predict", tmp_path / "model", "--given", tmp_path / "a.nc", "--steps", 3, "-o", tmp_path / "out.nc")
    assert list(xr.load_dataset(tmp_path / "out.nc").time.values) == list(
        netCDF4.num2date(range(11, 15), units, calendar)
    )


def test_ten_cases_of_fifty_fields_get_a_model_from_a_budget_that_loading_spends(tmp_path):
    x, load = np.linspace(0, 1, 9), np.linspace(1, 2, 10)
    fields = {f"v{n}": (("run", "x"), 3 + n * np.outer(load, x)) for n in range(50)}
    data = xr.Dataset({**fields, "load": ("run", load)}, {"x": x})
    data.to_netcdf(tmp_path / "a.nc")
    flags = ("--target", ",".join(fields), "--minutes", 1e-5, *ONE_THREAD)
    assert "only the classical" in run("fit", "steady", tmp_path / "a.nc", *flags, "-o", tmp_path / "model").stderr
    (tmp_path / "new.csv").write_text('case,load\n007,1.5\n"=A1,""b""",1.25\n')
    run("predict", tmp_path / "model", "--given", tmp_path / "new.csv", "-o", tmp_path / "out.csv", *ONE_THREAD)
    answers = pd.read_csv(tmp_path / "out.csv", dtype={"run": str})
    assert list(answers.run.unique()) == ["007", '\'=A1,"b"']
    assert (answers.v0 == 3).all()
    np.testing.assert_allclose(answers.v49, 3 + 49 * np.outer([1.5, 1.25], x).ravel(), atol=0.2)


def test_ten_cases_keep_apart_wall_cells_a_million_times_thinner(tmp_path):
    height, load = np.geomspace(1e-7, 1, 15), np.linspace(1, 2, 10)
    x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(0, 1, 3), 1 + height))
    over = ("run", "point")
    fields = {"u": (over, np.outer(load, np.log(y - 1))), "load": ("run", load)}
    data = xr.Dataset({**fields, "x": (over, np.outer(load, x)), "y": (over, np.tile(y, (10, 1)))})
    data.drop_isel(run=4).to_netcdf(tmp_path / "a.nc")
    data.isel(run=[4]).drop_vars("u").to_netcdf(tmp_path / "new.nc")
    run("fit", "steady", tmp_path / "a.nc", "--target", "u", "-o", tmp_path / "model", "--steps", 1, *ONE_THREAD)
    run("predict", tmp_path / "model", "--given", tmp_path / "new.nc", "-o", tmp_path / "out.nc", *ONE_THREAD)
    np.testing.assert_allclose(xr.load_dataset(tmp_path / "out.nc").u[0], data.u[4], atol=0.1)
