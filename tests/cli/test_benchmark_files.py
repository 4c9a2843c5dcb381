"""HDF5 and MATLAB files, and small files in the layouts of the public benchmarks."""

import shelve
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest
import scipy.io
import xarray as xr
from conftest import rejected, run_json

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape).astype(np.float32)


def save_hdf5(path, arrays, attributes=None, **options):
    """`attributes` are by the path of their array or group."""
    with h5py.File(path, "w", **options) as file:
        for name, values in arrays.items():
            file[name] = values
        for name, own in (attributes or {}).items():
            (file[name] if name in file else file.create_group(name)).attrs.update(own)
    return path


def save_matlab_73(path, arrays):
    save_hdf5(path, {name: np.atleast_2d(values).T for name, values in arrays.items()}, userblock_size=512)
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")


def assert_holds(found, name, values):
    entry = found.get("variables", found.get("fields"))[name]
    assert [entry["least"], entry["mean"], entry["most"]] == pytest.approx(
        [values.min(), values.mean(dtype=float), values.max()], abs=1e-6
    )


def extent(entry):
    return [entry["least"], entry["most"]]


def convert(*words):
    subprocess.run([sys.executable, EXAMPLES / "dino_to_netcdf.py", *map(str, words)], check=True)
    return xr.load_dataset(words[-1], decode_timedelta=False)


def test_any_hdf5_array_is_read_with_named_axes(tmp_path):
    values = (noise(3, 4, 5, 6) * 100).astype(">i2")
    path = save_hdf5(tmp_path / "a.h5", {"train/u": values, "test/u": values[:2] + 1, "grid/x": np.arange(4.0)})
    assert "--variables" in rejected("inspect", path, "--axes", "run,x,y,time")
    found = run_json("inspect", path, "--axes", "run,x,y,time", "--variables", "train/u", "--select", "y=1::2")
    assert (found["runs"], found["frames"], found["axes"]["x"]["most"]) == (3, 6, 3)
    assert_holds(found, "train/u", values[:, :, 1::2])


def test_groups_are_cases_with_their_attributes_as_parameters(tmp_path):
    arrays = {f"case{n}/{name}": noise(n) + n for n in (2, 9, 10) for name in ("x", "y", "T")}
    path = save_hdf5(tmp_path / "a.h5", arrays, {f"case{n}": {"load": n / 2} for n in (2, 9, 10)})
    found = run_json("inspect", "--job", "steady", path, "--select", "run=1:")
    assert (extent(found["points"]), extent(found["parameters"]["load"])) == ([9, 10], [4.5, 5])
    assert_holds(found, "T", np.concatenate([arrays["case9/T"], arrays["case10/T"]]))


def test_files_that_cannot_be_read_say_why(tmp_path):
    with h5py.File(tmp_path / "packed.h5", "w") as file:
        file.create_dataset("u", data=np.zeros((4, 500)), compression="lzf")
    assert "filter 32000 (lzf)" in rejected("inspect", tmp_path / "packed.h5", "--axes", "time,x")
    assert "complex" in rejected("inspect", save_hdf5(tmp_path / "c.h5", {"u": noise(4, 5) * 1j}), "--axes", "time,x")
    save_hdf5(tmp_path / "cut.h5", {"u": noise(40, 50)})
    scipy.io.savemat(tmp_path / "cut.mat", {"u": noise(40, 50)})
    scipy.io.savemat(tmp_path / "cut_packed.mat", {"u": noise(40, 50)}, do_compression=True)
    for path in tmp_path.glob("cut*"):
        path.write_bytes(path.read_bytes()[:6000])
        assert "cut off" in rejected("inspect", path, "--axes", "time,x")


@pytest.mark.parametrize("save", [scipy.io.savemat, save_matlab_73])
def test_matlab_files_have_the_shapes_that_matlab_shows(tmp_path, save):
    u = noise(5, 4, 4, 3)
    save(tmp_path / "ns_V1e-3_N5_T3.mat", {"u": u, "a": u[..., 0], "t": np.arange(1.0, 4)})
    found = run_json("inspect", tmp_path / "ns_V1e-3_N5_T3.mat", "--select", "run=-2:,time=1,x=3")
    assert (found["runs"], float(found["time"]["first"])) == (2, 2)
    assert (found["axes"]["x"]["most"], found["axes"]["y"]["period"]) == (0.75, 1)
    assert_holds(found, "u", u[-2:, 3, :, 1])
    save(tmp_path / "own.mat", {"w": u[:, :, 0, 0], "t": np.arange(5.0), "x": np.arange(4.0)})
    assert_holds(run_json("inspect", tmp_path / "own.mat", "--select", "time=1"), "w", u[1, :, 0, 0])


def test_dinos_shallow_water_is_read_in_both_forms(tmp_path):
    height, vorticity = noise(2, 2, 80, 8, 4)
    latitudes = np.arcsin(np.polynomial.legendre.leggauss(4)[0])
    scales = {"sim_time": 160.0 + np.arange(80), "phi": np.arange(8) * np.pi / 4, "theta": np.pi / 2 - latitudes}
    apart = [tmp_path / f"traj_000{n}.h5" for n in range(2)]
    for n, path in enumerate(apart):
        with h5py.File(save_hdf5(path, {"tasks/height": height[n], "tasks/vorticity": vorticity[n]}), "a") as file:
            for axis, (name, values) in enumerate(scales.items()):
                file.create_dataset(f"scales/{name}", data=values).make_scale(name)
                for task in file["tasks"].values():
                    task.dims[axis].attach_scale(file[f"scales/{name}"])
    together = [save_hdf5(tmp_path / "shallow_water_2_80_4_8_test.h5", {"height": height, "vorticity": vorticity})]
    for files in (apart, together):
        found = run_json("inspect", *files, "--select", "lon=::2,lat=::2")
        assert (found["runs"], found["frames"], extent(found["axes"]["lon"])) == (2, 80, pytest.approx([0, 270]))
        assert extent(found["axes"]["lat"]) == pytest.approx(np.degrees(latitudes[::2]))
        assert_holds(found, "vorticity", vorticity[..., ::2, ::2])
    prepared = convert("shallow-water", *apart, "--every", 2, "-o", tmp_path / "windows.nc")
    np.testing.assert_array_equal(prepared.height[3], 3000 * height[1, 40:, ::2, ::2].swapaxes(1, 2))


def test_dinos_shelve_converts(tmp_path):
    values = noise(11, 1, 3, 8, 8)
    with shelve.open(tmp_path / "navier.shelve") as stored:
        stored.update({str(n): {"data": run} for n, run in enumerate(values)})
    prepared = convert("navier-stokes", tmp_path / "navier.shelve", "--every", 2, "-o", tmp_path / "a.nc")
    np.testing.assert_array_equal(prepared.vorticity, values[:, 0, :, ::2, ::2])
    assert run_json("inspect", tmp_path / "a.nc")["axes"]["x"]["period"] == 1


def test_pdebench_is_read_in_its_four_forms(tmp_path):
    x, y, t = np.arange(5) / 5, np.arange(6) / 3, np.arange(5) / 10
    u = noise(3, 4, 5, 6)
    grid = {"x-coordinate": x, "y-coordinate": y}
    burgers = save_hdf5(
        tmp_path / "a.hdf5", {"tensor": u[..., 0], "x-coordinate": x, "t-coordinate": t}, {"/": {"Nu": 1}}
    )
    found = run_json("inspect", burgers, "--select", "run=1:,time=3")
    assert float(found["time"]["last"]) == pytest.approx(0.3)
    assert_holds(found, "tensor", u[1:, 3, :, 0])

    found = run_json("inspect", save_hdf5(tmp_path / "b.hdf5", {"tensor": u[:, :1], "nu": u[:, 1], **grid}))
    assert (found["cases"], found["layout"]) == (3, {"x": 5, "y": 6})
    assert_holds(found, "nu", u[:, 1])

    fields = {name: u + n for n, name in enumerate(("density", "pressure", "Vx", "Vy"))}
    found = run_json(
        "inspect", save_hdf5(tmp_path / "c.hdf5", {**fields, **grid, "t-coordinate": t}), "--select", "y=2"
    )
    assert set(found["variables"]) == set(fields)
    assert_holds(found, "Vy", u[..., 2] + 3)

    members = {"grid/x": x, "grid/y": y, "grid/t": t[:4]}
    groups = {f"000{n}/{name}": values for n in range(3) for name, values in members.items()}
    groups |= {f"000{n}/data": np.stack([u[n], -u[n]], -1) for n in range(3)}
    found = run_json("inspect", save_hdf5(tmp_path / "d.h5", groups), "--select", "run=1:,x=4")
    assert (found["runs"], found["frames"]) == (2, 4)
    assert_holds(found, "data_1", -u[1:, :, 4])


def test_the_well_says_which_axes_are_real(tmp_path):
    def varies(sample, time, dims=(True, True)):
        return {"sample_varying": sample, "time_varying": time, "dim_varying": list(dims)}

    velocity, stress = noise(3, 4, 5, 6, 2), noise(3, 4, 5, 6, 2, 2)
    entries = {
        "dimensions/time": (np.arange(4.0) / 2, {"sample_varying": False}),
        "dimensions/y": (np.arange(5.0), {"sample_varying": False}),
        "dimensions/x": (np.arange(6.0) / 2, {"sample_varying": False}),
        "scalars/Re": (np.float32(100), varies(False, False)),
        "scalars/gain": (np.arange(3.0), varies(True, False)),
        "t0_fields/depth": (velocity[:, 0, :, :1, 0], varies(True, False, (True, False))),
        "t1_fields/velocity": (velocity, varies(True, True)),
        "t2_fields/D": (stress, varies(True, True)),
    }
    attributes = {name: own for name, (_, own) in entries.items()} | {
        "dimensions": {"spatial_dims": ["y", "x"]},
        "boundary_conditions/x_periodic": {"bc_type": "PERIODIC", "associated_dims": ["x"]},
        "boundary_conditions/y_wall": {"bc_type": "WALL", "associated_dims": ["y"]},
    }
    path = save_hdf5(tmp_path / "well.hdf5", {name: values for name, (values, _) in entries.items()}, attributes)
    found = run_json("inspect", path, "--variables", "velocity", "--select", "run=1:,y=2")
    assert (list(found["variables"]), float(found["time"]["last"])) == (["velocity_x", "velocity_y"], 1.5)
    assert (found["axes"]["x"]["period"], found["axes"]["y"]["period"]) == (3, None)
    assert_holds(found, "velocity_x", velocity[1:, :, 2, :, 1])
    found = run_json("inspect", "--job", "steady", path, "--select", "time=-1")
    assert {name: entry["most"] for name, entry in found["parameters"].items()} == {"Re": 100, "gain": 2}
    assert_holds(found, "D_yx", stress[:, -1, ..., 0, 1])
    assert_holds(found, "depth", velocity[:, 0, :, 0, 0])
