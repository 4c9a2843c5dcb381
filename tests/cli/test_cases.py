"""Steady cases in arrays, and tables of parameters, as `inspect` understands them."""

import numpy as np
import pytest
import xarray as xr
from conftest import rejected, run, run_json


def inspect(*words):
    return run_json("inspect", "--job", "steady", *words)


def extent(entry):
    return [entry["least"], entry["most"]]


def clouds(runs=4, points=6):
    x, y = np.random.default_rng(0).uniform(size=(2, runs, points))
    over = ("run", "point")
    return xr.Dataset({"x": (over, x), "y": (over, y), "u": (over, x + y), "load": ("run", 10.0 * np.arange(runs))})


def test_plain_cases_need_no_flags_and_padding_is_left_out(tmp_path):
    data = clouds()
    for name in "xyu":
        data[name][1, 4:] = np.nan
    data.to_netcdf(tmp_path / "a.nc")
    found = run_json("inspect", tmp_path / "a.nc")
    assert (found["cases"], extent(found["points"]), found["shared_points"]) == (4, [4, 6], False)
    assert found["fields"]["u"]["mean"] == pytest.approx(float(data.u.mean()))
    assert found["fields"]["u"]["missing"] == 0
    assert extent(inspect(tmp_path / "a.nc", "--select", "run=1:3")["parameters"]["load"]) == [10, 20]
    data.x[2, 0] = np.nan
    data.to_netcdf(tmp_path / "b.nc")
    assert "b.nc, run 2: x is missing" in rejected("inspect", tmp_path / "b.nc")


def test_fields_may_be_named_as_the_grids_axes(tmp_path):
    np.savez(tmp_path / "a.npz", x=np.ones((5, 4, 4), bool), y=np.full((5, 4, 4), 3.0), load=np.arange(5))
    found = inspect(tmp_path / "a.npz", "--axes", "run,x,y")
    assert (found["layout"], found["shared_points"]) == ({"x": 4, "y": 4}, True)
    assert {name: field["mean"] for name, field in found["fields"].items()} == {"x": 1, "y": 3}
    assert list(found["parameters"]) == ["load"]


def test_a_file_for_each_case_joins_its_row_of_parameters_by_name(tmp_path):
    for name, count in (("wide", 5), ("007", 8), ("slim", 3)):
        np.savez(tmp_path / f"{name}.npz", pts=np.ones((count, 2)).cumsum(0), u=np.arange(count), angle=count)
    files = [tmp_path / f"{name}.npz" for name in ("wide", "007", "slim")]
    table = tmp_path / "table.csv"
    table.write_text("file;speed (m/s)\nslim.npz;1,5\n7;2,5\nwide;3,5\nunused;9\n")
    found = inspect(*files, "--parameters", table, "--select", "run=1:3")
    assert extent(found["points"]) == [3, 8]
    assert extent(found["parameters"]["angle"]) == [3, 8]
    assert found["parameters"]["speed"] == {"units": "m/s", "least": 1.5, "mean": 2, "most": 2.5, "missing": 0}
    assert inspect(table)["cases"] == 4
    table.write_text("file,speed\nslim,1\n7,2\n")
    assert "no row for the run 'wide'" in rejected("inspect", "--job", "steady", *files, "--parameters", table)


def test_parameters_join_runs_by_their_labels(tmp_path):
    clouds().assign_coords(run=["d", "c", "b", "a"]).to_netcdf(tmp_path / "a.nc")
    (tmp_path / "table.csv").write_text(",design,speed\n,a,1\n,b,2\n,c,3\n,d,4\n")
    found = inspect(tmp_path / "a.nc", "--parameters", tmp_path / "table.csv", "--select", "run=0")
    assert found["parameters"]["speed"]["mean"] == 4


def test_geo_fno_files_are_known_by_their_layout(tmp_path):
    x, y = np.meshgrid(np.arange(5.0), np.arange(3.0), indexing="ij")
    case = np.arange(6.0)[:, None, None]
    state = np.asfortranarray((10 * np.arange(5)[:, None, None] + 0 * x)[None] + case[:, None])
    for name, values in (("X", x + case), ("Y", y + 0 * case), ("Q", state)):
        np.save(tmp_path / f"NACA_Cylinder_{name}.npy", values)
    found = run_json("inspect", *tmp_path.glob("NACA*"), "--select", "run=4:6", "--variables", "mach")
    assert (found["layout"], extent(found["axes"]["x"])) == ({"i": 5, "j": 3}, [4, 9])
    assert {name: extent(field) for name, field in found["fields"].items()} == {"mach": [44, 45]}

    points = np.random.default_rng(0).uniform(size=(7, 2, 3))
    for name, values in (("XY", points), ("sigma", points.sum(1)), ("rr", np.ones((42, 3)))):
        np.save(tmp_path / f"Random_UnitCell_{name}_10.npy", values)
    text = run("inspect", *tmp_path.glob("Random*"), "--select", "run=-1").stdout
    assert "1 case(s), on the same 7 points" in text
    assert f"mean {points.sum(1)[:, -1].mean():.7g}" in text
