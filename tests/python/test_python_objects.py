"""What goes in and comes out: kinds of object, labels, times and memory."""

from pathlib import Path

import fieldcast
import numpy as np
import pandas as pd
import pytest
import torch
import xarray as xr
from conftest import waves
from fieldcast import _arrays, _tables
from sensor_data import ripples
from steady_data import bump_cases
from test_saved_dynamics import driven

MODELS = Path(__file__).parents[1] / "models"


@pytest.fixture(scope="module")
def wave():
    return fieldcast.load(MODELS / "dynamics-2-default.safetensors")


@pytest.fixture(scope="module")
def network():
    return fieldcast.load(MODELS / "stations-1-default.safetensors")


@pytest.fixture(scope="module")
def hourly():
    data = waves(runs=4).assign_coords(time=pd.date_range("2021-03-01", periods=14, freq="h"))
    return fieldcast.fit("dynamics", data, steps=2, threads=1)


def test_plain_arrays_and_tensors_come_back_as_such(wave):
    given = waves(1, 2)
    expected = wave.predict(given, steps=2).u.values
    arrays = {name: given[name].values for name in ("u", "x", "y", "time")}
    axes = ["run", "time", "y", "x"]
    np.testing.assert_array_equal(wave.predict(arrays, steps=2, axes=axes)["u"], expected)
    tensor = torch.tensor(given.u.values, requires_grad=True)
    bare = wave.predict(given.drop_vars(["x", "y"]), steps=2).u.values
    assert wave.predict(tensor, steps=2, axes="run,time,y,x")["u"].equal(torch.from_numpy(bare))
    assert isinstance(wave.predict(given.u, steps=2), xr.Dataset)


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.transpose("x", "time", "run", "y"),
        lambda data: data.isel(y=slice(None, None, -1)),
        lambda data: data.assign(u=data.u.astype(">f8")),
        lambda data: data.assign(u=(data.u.dims, (data.u.values - 280) * 2, {"scale_factor": 0.5, "add_offset": 280})),
    ],
)
def test_the_way_an_array_is_stored_changes_nothing(wave, change):
    given = waves(1, 2)
    expected = wave.predict(given, steps=1).u
    xr.testing.assert_allclose(wave.predict(change(given), steps=1).u.sortby("y").transpose(*expected.dims), expected)


@pytest.mark.parametrize("decoded", [True, False])
def test_a_files_valid_range_holds_until_the_values_are_changed(decoded, tmp_path):
    stored = np.arange(24, dtype=np.int16).reshape(2, 3, 4)
    attributes = {"scale_factor": 0.5, "add_offset": 100.0, "valid_range": np.int16([0, 20]), "_FillValue": np.int16(3)}
    xr.Dataset({"u": (("run", "time", "x"), stored, attributes)}).to_netcdf(tmp_path / "packed.nc")
    data = xr.load_dataset(tmp_path / "packed.nc", mask_and_scale=decoded)
    found = fieldcast.inspect(data)["variables"]
    assert found == fieldcast.inspect(tmp_path / "packed.nc")["variables"]
    assert (found["u"]["most"], found["u"]["gaps"]) == (110, 4)
    if decoded:
        assert fieldcast.inspect(data - 100)["variables"]["u"]["most"] == 11.5


def test_masked_entries_are_missing():
    values = np.ma.masked_greater(np.arange(24).reshape(2, 3, 4), 21)
    found = fieldcast.inspect(values, axes="run,time,x")["variables"]["u"]
    assert (found["most"], found["gaps"]) == (21, 2)


def test_labels_and_attributes_are_kept(wave):
    given = waves(1, 2).rename(run="sample").assign_coords(sample=["calm", "stormy"], crs=((), 0, {"epsg": 3035}))
    given = given.assign_coords(member=("sample", ["a", "b"]), column=("x", list("abcdefghijklmnop")))
    given.x.attrs["long_name"] = "distance east"
    forecast = wave.predict(given, steps=1)
    assert list(forecast.run.values) == ["calm", "stormy"]
    assert list(forecast.member.values) == ["a", "b"]
    assert (forecast.u.units, forecast.x.long_name, forecast.crs.epsg) == ("K", "distance east", 3035)
    assert "".join(forecast.column.values) == "abcdefghijklmnop"
    assert given.x.attrs == {"long_name": "distance east"}

    assert list(wave.predict(given.drop_vars(["sample", "member"]), steps=1).run.values) == [0, 1]

    probes = pd.DataFrame({"y": given.y[[7, 2]], "x": given.x[[9, 1]], "note": ["", None]}, index=["outlet", "inlet"])
    at_probes = wave.predict(given, at=probes, steps=1)
    np.testing.assert_allclose(at_probes.u.sel(point="outlet"), forecast.u.isel(y=7, x=9), atol=1e-4)
    np.testing.assert_allclose(at_probes.u.sel(point="inlet"), forecast.u.isel(y=2, x=1), atol=1e-4)
    plain = wave.predict(given, at=probes[["x", "y"]].to_numpy(), steps=1)
    np.testing.assert_array_equal(plain.u, at_probes.u)
    stacked = wave.predict(given.drop_vars("column").stack(point=("y", "x")), steps=1)
    np.testing.assert_allclose(stacked.u.unstack("point"), forecast.u, atol=1e-4)


@pytest.mark.parametrize("calendar", [None, "standard", "noleap", "360_day"])
def test_dates_come_back_exactly_and_in_their_own_calendar(hourly, calendar):
    dates = xr.date_range(
        "2024-02-28 20:00", periods=8, freq="h", calendar=calendar or "standard", use_cftime=bool(calendar)
    )
    given = waves(1, 1, 3).assign_coords(time=dates[:3])
    given.time.encoding["units"] = "days since 1850-01-01"
    forecast = hourly.predict(given, steps=5)
    assert list(forecast.indexes["time"]) == list(dates[2:])
    assert forecast.time.dtype.kind == given.time.dtype.kind
    with pytest.raises(fieldcast.InputError, match="needs a unit"):
        hourly.predict(given, lead=2)


def test_runs_with_their_own_dates_and_lengths(hourly):
    times = np.datetime64("2022-01-01T00", "s") + np.array([[0, 1, 2], [10, 11, "NaT"]], "timedelta64[h]")
    given = waves(1, 2, 3).drop_vars("time").rename(time="step").assign_coords(time=(("run", "step"), times))
    given.u[1, 2] = np.nan
    forecast = hourly.predict(given, lead=np.timedelta64(2, "h"))
    assert list(forecast.valid_time.dt.hour.values.ravel()) == [4, 13]


def test_forcing_and_parameters_may_be_frames():
    model = fieldcast.load(MODELS / "dynamics-2-drivers.safetensors")
    whole = driven(2, 1)
    series = [name for name in whole if whole[name].dims == ("run", "time")]
    expected = model.predict(whole.assign(u=whole.u.where(whole.time < 2)), steps=4)
    forecast = model.predict(
        whole.isel(time=[0, 1]).drop_vars("gain"),
        steps=4,
        forcing=whole[series].to_dataframe(),
        parameters=pd.DataFrame({"gain": whole.gain}).iloc[::-1],
    )
    np.testing.assert_array_equal(forecast.gain, whole.gain)
    np.testing.assert_allclose(forecast.u, expected.u, atol=1e-5)


def test_cases_that_are_only_parameters_keep_their_index():
    x, load = np.linspace(0, 1, 9), np.linspace(1, 2, 12)
    cases = xr.Dataset({"u": (("run", "x"), np.outer(load, x)), "load": ("run", load)}, {"x": x})
    model = fieldcast.fit("steady", cases, target="u", steps=2, threads=1)
    solved = model.predict(pd.DataFrame({"load": [1.8, 1.2]}, index=[7, 3]))
    np.testing.assert_allclose(solved.u.sel(run=3), 1.2 * x, atol=0.01)
    named = model.predict(pd.DataFrame({"id": [0, 1], "load": [1.8, 1.2]}, index=[1, 0]))
    np.testing.assert_allclose(named.u.sel(run=1), 1.2 * x, atol=0.01)


def test_rows_keep_their_index_order_and_types(network):
    readings = ripples()
    queries = readings[readings.time > "2021-04-25"].sample(20, random_state=0).drop(columns="value")
    expected = network.predict(readings, at=queries)["mean"].to_numpy()

    def recast(table):
        local = table.time.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo").dt.as_unit("ms")
        return table.assign(time=local, variable=table.variable.astype("category")).set_index(["station", "time"])

    at = recast(queries).assign(extra=[[row] for row in range(20)])
    answers = network.predict(recast(readings).astype({"value": "Float64"}), at=at)
    pd.testing.assert_frame_equal(answers[at.columns], at)
    np.testing.assert_array_equal(answers["mean"], expected)

    sites = readings.groupby("station")[["lon", "lat"]].first()
    wide = readings.pivot(index=["station", "time"], columns="variable", values="value")
    np.testing.assert_array_equal(network.predict([wide, sites], at=queries)["mean"], expected)
    arrays = wide.to_xarray().assign_coords(sites.to_xarray())
    anonymous = queries.drop(columns="station")
    np.testing.assert_allclose(network.predict(arrays, at=anonymous)["mean"], expected, atol=1e-4)
    arrays.heat.attrs["units"] = "K"
    assert fieldcast.inspect(arrays, job="stations")["variables"]["heat"]["units"] == "K"


def test_naive_times_take_the_zone_and_long_ids_stay_apart():
    readings = ripples(2, 3, "h").assign(station=lambda table: 2**60 + table.station.astype(int), lon=10.0, lat=45.0)
    found = fieldcast.inspect(readings, zone="+02:00")
    assert (found["stations"], found["time"]["first"]) == (2, "2021-02-28T22:00:00")


def read_only(data, folder):
    """The same data in pages that cannot be written, where a write would end the process."""
    for name in data:
        np.save(folder / f"{name}.npy", data[name].values)
    return data.copy(data={name: np.load(folder / f"{name}.npy", mmap_mode="r") for name in data})


@pytest.mark.parametrize(("job", "make"), [("dynamics", waves), ("steady", lambda: bump_cases(12, 0))])
def test_the_callers_arrays_are_neither_changed_nor_kept(job, make, tmp_path):
    data = make()
    data.u.values.flat[[5, 9]] = -9999  # a code that the rules turn into NaN
    target = {"target": "u"} if job == "steady" else {}
    model = fieldcast.fit(job, read_only(data, tmp_path), steps=2, threads=1, **target)
    model.save(tmp_path / "before")
    for name in data:
        np.load(tmp_path / f"{name}.npy", mmap_mode="r+")[:] = 0
    model.save(tmp_path / "after")
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()


def test_values_are_not_copied_on_the_way_in_or_out(wave):
    given, readings = waves().astype("float32"), ripples()
    assert np.shares_memory(_arrays.from_xarray(given, "").arrays[0].values, given.u.values)
    assert np.shares_memory(_tables.from_pandas(readings, "").columns[-1].values, readings.value.to_numpy())
    values = wave.predict(given, steps=1).u.values
    assert (values.dtype, values.flags.owndata, values.flags.writeable) == (np.float32, False, True)
