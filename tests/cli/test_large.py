"""Data beyond memory and results in blocks, at a small size: the allowance of memory is lowered instead."""

import h5py
import numpy as np
import pytest
import xarray as xr
from conftest import fit, run, run_json, waves

FILL = -9999.0


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setenv("FIELDCAST_RESIDENT_MB", "0.002")


def two_fields():
    """Values that packing into steps of 1/1024 keeps exactly, with a few gaps."""
    u = np.round((waves().u - 280) * 1024) / 1024
    u[3, 5, 2:4, 7] = np.nan
    return xr.Dataset({"u": u, "v": u.roll(x=3, run=1)}).astype("float32").drop_attrs()


def tensors_of(model):
    data = model.read_bytes()
    return data[8 + int.from_bytes(data[:8], "little") :]


@pytest.fixture(scope="module")
def in_memory(tmp_path_factory):
    folder = tmp_path_factory.mktemp("in_memory")
    model = fit(two_fields(), folder, "--threads", 1, steps=3)[0]
    return model, run_json("evaluate", model, folder / "train.nc", "--threads", 1)["scores"]


def test_a_file_read_in_parts_gives_the_same_model(in_memory, little_memory, tmp_path):
    packed = {"dtype": "int16", "scale_factor": 1 / 1024, "_FillValue": -32000, "zlib": True}
    encoding = {"u": packed | {"chunksizes": (5, 3, 5, 7)}, "v": packed | {"chunksizes": (12, 14, 1, 2)}}
    two_fields().to_netcdf(tmp_path / "packed.nc", encoding=encoding)
    model = tmp_path / "model.safetensors"
    run("fit", "dynamics", tmp_path / "packed.nc", "-o", model, "--steps", 3, "--threads", 1)
    assert tensors_of(model) == tensors_of(in_memory[0])


def classic_with_time_last_and_a_level(data, folder):
    levels = xr.concat([data + 1, data], "level").transpose("y", "level", "x", "run", "time")
    levels.to_netcdf(folder / "a.nc", format="NETCDF3_64BIT")
    return folder / "a.nc", "--select", "level=1"


def files_of_variables_and_runs_with_an_undeclared_fill(data, folder):
    for name in data:
        for first in 0, 6:
            part = data[[name]].isel(run=slice(first, first + 6), time=slice(None, None, -1))
            part.fillna(FILL).to_netcdf(folder / f"{name}{first}.nc")
    return sorted(folder.glob("*.nc"))


def a_group_for_each_run(data, folder):
    with h5py.File(folder / "a.h5", "w") as file:
        for axis in "x", "y":
            file[axis] = data[axis].values
        for r in range(-1, 12):
            for name in data:
                file.create_dataset(f"run{r + 1}/{name}", data=data[name][r], chunks=(3, 5, 16), compression="gzip")
    return folder / "a.h5", "--axes", "time,y,x", "--select", "run=1:"


def numpy_files(data, folder):
    np.save(folder / "u.npy", np.asfortranarray(data.u))
    np.save(folder / "v.npy", data.v.values.astype(">f4"))
    for axis in "x", "y":
        np.save(folder / f"{axis}.npy", data[axis])
    return *sorted(folder.glob("*.npy")), "--axes", "run,time,y,x"


@pytest.mark.parametrize(
    "write",
    [
        classic_with_time_last_and_a_level,
        files_of_variables_and_runs_with_an_undeclared_fill,
        a_group_for_each_run,
        numpy_files,
    ],
)
def test_every_storage_read_in_parts_gives_the_same_scores(in_memory, little_memory, tmp_path, write):
    model, scores = in_memory
    assert run_json("evaluate", model, *write(two_fields(), tmp_path), "--threads", 1)["scores"] == scores
