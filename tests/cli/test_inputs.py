import netCDF4
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import rejected, run, run_json, waves


def scores(model, *words):
    """Errors by lead, which any misread value, place or order would change."""
    return run_json("evaluate", model, *words)["scores"]["u"]["model"]["mse"]


@pytest.fixture(scope="module")
def data():
    return waves(seed=1, runs=2, frames=5)


@pytest.fixture(scope="module")
def clean(wave_model, data, tmp_path_factory):
    path = tmp_path_factory.mktemp("clean") / "data.nc"
    data.to_netcdf(path)
    return pytest.approx(scores(wave_model, path), rel=0.02)


NETCDF_FORMS = {
    "classic": lambda data, path: data.to_netcdf(path, format="NETCDF3_CLASSIC"),
    "packed": lambda data, path: data.to_netcdf(
        path,
        encoding={"u": {"dtype": "i2", "scale_factor": 2e-4, "add_offset": 280.0, "_FillValue": -32768, "zlib": True}},
    ),
    "transposed": lambda data, path: data.transpose("x", "time", "y", "run").to_netcdf(path),
    "descending": lambda data, path: data.isel(y=slice(None, None, -1), time=[3, 1, 0, 2, 4]).to_netcdf(path),
    "points": lambda data, path: data.stack(cell=("x", "y")).reset_index("cell").to_netcdf(path),
    "one level": lambda data, path: (
        data.expand_dims(level=[500], axis=2).assign(viscosity=("run", [1, 2])).to_netcdf(path)
    ),
    "by attributes": lambda data, path: (
        data.rename(x="i", y="j")
        .assign_coords(i=("i", data.x.values, {"axis": "X"}), j=("j", data.y.values, {"axis": "Y"}))
        .to_netcdf(path)
    ),
}


@pytest.mark.parametrize("form", NETCDF_FORMS)
def test_netcdf_forms_give_one_result(wave_model, data, clean, tmp_path, form):
    NETCDF_FORMS[form](data, tmp_path / "data")
    assert scores(wave_model, tmp_path / "data") == clean


@pytest.mark.parametrize("convert", [np.asfortranarray, lambda u: u.astype(">f8"), lambda u: u.astype("<f4")])
def test_npy_forms_give_one_result(wave_model, data, clean, tmp_path, convert):
    np.save(tmp_path / "any.npy", convert(data.u.values.transpose(3, 2, 0, 1)[..., None]))
    assert scores(wave_model, tmp_path / "any.npy", "--axes", "x,y,run,time,channel") == clean
    assert "--axes" in rejected("inspect", tmp_path / "any.npy")
    assert "(16, 12, 2, 5, 1)" in rejected("inspect", tmp_path / "any.npy", "--axes", "time,x")


def test_coordinates_name_the_axes_of_an_npz(wave_model, data, clean, tmp_path):
    points = np.stack(np.meshgrid(data.x, data.y, 0.0), -1).reshape(-1, 3)
    np.savez_compressed(
        tmp_path / "a.npz", u=data.u.values.reshape(2, 5, -1), pts=points, t=data.time, run=[0, 1], note="text"
    )
    assert scores(wave_model, tmp_path / "a.npz") == clean


def test_a_file_for_each_run(wave_model, data, clean, tmp_path):
    for number in 0, 1:
        data.isel(run=number).to_netcdf(tmp_path / f"run_{number}.nc")
        np.save(tmp_path / f"run_{number}.npy", data.u[number])
    assert scores(wave_model, *sorted(tmp_path.glob("*.nc"))) == clean
    arrays = (*sorted(tmp_path.glob("*.npy")), "--axes", "time,y,x")
    assert "--files-are" in rejected("inspect", *arrays)
    assert scores(wave_model, *arrays, "--files-are", "runs") == clean


def test_files_by_period_and_by_variable_join(data, tmp_path):
    series = data.isel(run=0).assign_coords(time=pd.date_range("2020-02-27", periods=5))
    series.isel(time=[3, 4]).to_netcdf(tmp_path / "a.nc", encoding={"time": {"units": "hours since 1900-01-01"}})
    series.isel(time=[0, 1]).to_netcdf(tmp_path / "b.nc")
    series.rename(u="v").to_netcdf(tmp_path / "c.nc")
    found = run_json("inspect", *sorted(tmp_path.iterdir()))
    assert (found["runs"], found["frames"]) == (1, 5)
    assert (found["time"]["first"], found["time"]["last"], found["time"]["step"]) == (
        "2020-02-27",
        "2020-03-02",
        "1 day",
    )
    assert [variable["gaps"] for variable in found["variables"].values()] == [192, 0]
    assert "two frames" in rejected(
        "inspect", tmp_path / "a.nc", tmp_path / "b.nc", write(series.isel(time=[1, 2]) + 1, tmp_path)
    )


def write(data, folder):
    data.to_netcdf(folder / "written.nc")
    return folder / "written.nc"


@pytest.mark.parametrize(
    ("kind", "attributes", "stored", "expected"),
    [
        ("f4", {"missing_value": 1e20}, [1, 1e20, 3], (1, 3, 1)),
        ("f4", {}, [1, netCDF4.default_fillvals["f4"], 3], (1, 3, 1)),
        ("f4", {}, [-999, -9999, 0, 500, 1100], (0, 1100, 2)),
        ("f4", {}, [-999, -995, 0], (-999, 0, 0)),
        ("f4", {}, [1e20, 1e20, 3], (3, 3, 2)),
        ("i2", {"valid_range": np.int16([0, 10]), "scale_factor": 2.0}, [1, 11, 10], (2, 20, 1)),
        ("i2", {"valid_range": np.float32([100, 120]), "add_offset": 110.0}, [-5, 11, 10], (105, 120, 1)),
        ("i1", {"_Unsigned": "true"}, [1, -1, 3], (1, 255, 0)),
    ],
)
def test_masks_then_unpacks(tmp_path, kind, attributes, stored, expected):
    with netCDF4.Dataset(tmp_path / "data.nc", "w") as file:
        file.createDimension("time", 1)
        file.createDimension("x", len(stored))
        variable = file.createVariable("u", kind, ("time", "x"))
        variable[:] = [stored]
        variable.setncatts(attributes)
    found = run_json("inspect", tmp_path / "data.nc")["variables"]["u"]
    assert (found["least"], found["most"], found["masked_points"]) == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.expand_dims(level=[1, 2]), "--select level=0"),
        (lambda data: data.assign_coords(time=[0, 1, 2, 400, 401]), "unconnected stretches"),
        (lambda data: data.where(data.time != 3, np.inf), "run 0, frame 3"),
        (lambda data: data.where(data.time != 2, 1e13 * data), "run 0, frame 2"),
        (lambda data: data.rename(x="lon", y="lat").assign_coords(lat=np.arange(12) * 10), "beyond 90"),
        (lambda data: data.rename(x="a", y="b"), "found no coordinates"),
        (lambda data: data.assign_coords(x=data.x.where(data.x > 0)), "x is missing"),
    ],
)
def test_names_the_fault_in_a_file(data, tmp_path, change, message):
    assert message in rejected("inspect", write(change(data), tmp_path))


def test_selects_a_level(data, tmp_path):
    levels = xr.concat([data, data + 100], "level")
    assert run_json("inspect", write(levels, tmp_path), "--select", "level=-1")["variables"]["u"]["least"] > 370


@pytest.mark.parametrize("form", ["NETCDF3_CLASSIC", "NETCDF4", "npy", "npz"])
def test_notices_a_file_that_is_cut_off(data, tmp_path, form):
    path = tmp_path / f"data.{form}"
    if form.startswith("np"):
        (np.save if form == "npy" else np.savez)(path, data.u)
    else:
        data.to_netcdf(path, format=form)
    path.write_bytes(path.read_bytes()[:-8])
    assert "cut off" in rejected("inspect", path, "--axes", "run,time,y,x")


@pytest.mark.parametrize(
    ("values", "message"), [(np.array([{}]), "pickled"), (np.ones(3, complex), "complex"), (np.ones((0, 3)), "empty")]
)
def test_refuses_arrays_that_are_not_real_numbers(tmp_path, values, message):
    np.save(tmp_path / "data.npy", values)
    assert message in rejected("inspect", tmp_path / "data.npy")


def test_refuses_other_files(tmp_path):
    (tmp_path / "a").write_bytes(b"GRIB....")
    assert "GRIB" in rejected("inspect", tmp_path / "a")
    assert "No such file" in rejected("inspect", tmp_path / "b")
    assert "folder" in rejected("inspect", tmp_path)


def test_names_in_files_cannot_drive_the_terminal(data, tmp_path):
    data = data.assign(u=data.u.assign_attrs(units="\x1b[2J"))
    assert "u (\\x1b[2J)" in run("inspect", write(data, tmp_path)).stdout


def test_times_are_selected_after_overlapping_files_are_joined(data, tmp_path):
    data.isel(run=0, time=[0, 1, 2]).to_netcdf(tmp_path / "a.nc")
    data.isel(run=0, time=[2, 3, 4]).to_netcdf(tmp_path / "b.nc")
    found = run_json("inspect", tmp_path / "b.nc", tmp_path / "a.nc", "--select", "time=:2")
    assert (found["frames"], found["time"]["last"]) == (2, "1")


def test_numbered_files_hold_runs_of_several_variables(data, tmp_path):
    for name in "run1_u", "run1_v", "run2_u", "run2_v":
        np.save(tmp_path / name, data.u[0])
    arrays = (*sorted(tmp_path.iterdir()), "--axes", "time,y,x")
    assert "--files-are" in rejected("inspect", *arrays)
    found = run_json("inspect", *arrays, "--files-are", "runs")
    assert (found["runs"], list(found["variables"])) == (2, ["run_u", "run_v"])


def test_a_decaying_field_and_a_final_time_are_no_faults(tmp_path):
    np.savez(tmp_path / "a.npz", u=np.exp(-0.7 * np.arange(60))[:, None] * np.ones(3), T=6.0)
    assert run_json("inspect", tmp_path / "a.npz", "--axes", "time,x")["frames"] == 60


def test_heights_tell_apart_points_at_one_position(tmp_path):
    places = {"lon": ("point", [0, 0, 5, 5]), "lat": ("point", [1, 1, 2, 2]), "z": ("point", [0, 9, 0, 9])}
    data = xr.Dataset({"u": (("time", "point"), np.random.default_rng(0).random((9, 4)))}, places)
    assert list(run_json("inspect", write(data, tmp_path))["axes"]) == ["lon", "lat", "z"]
    assert "at one place" in rejected("fit", "dynamics", write(data.drop_vars("z"), tmp_path), "-o", tmp_path / "model")
