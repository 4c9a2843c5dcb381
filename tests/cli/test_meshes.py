"""VTK meshes as cases and as runs, in and out."""

from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import rejected, run, run_json, wave_values
from mesh_data import arrays, as_points, load, positions, save, save_pvd, sheet, with_arrays
from vtkmodules import vtkCommonDataModel as model


def extent(entry):
    return [entry["least"], entry["most"]]


def with_ramp(mesh):
    x, y, _ = positions(mesh).T
    return with_arrays(mesh, {"T": x + 2 * y, "U": np.stack([x, -y, 0 * x], 1)})


def image(nx=4, ny=3, nz=1):
    mesh = model.vtkImageData()
    mesh.SetDimensions(nx, ny, nz)
    mesh.SetSpacing(1 / (nx - 1), 1 / (ny - 1), 0.1)
    return mesh


def test_every_format_and_encoding_gives_the_same_case(tmp_path):
    curved = model.vtkStructuredGrid()
    curved.SetDimensions(4, 3, 1)
    curved.SetPoints(as_points(positions(sheet())))
    uneven = model.vtkRectilinearGrid()
    uneven.SetDimensions(4, 3, 1)
    uneven.x_coordinates, uneven.y_coordinates = np.linspace(0, 1, 4), np.linspace(0, 1, 3)
    uneven.z_coordinates = np.zeros(1)
    forms = {
        "text.vtu": (sheet(seed=1), "SetDataModeToAscii"),
        "base64.vtu": (sheet(), "SetDataModeToBinary", "SetCompressorTypeToNone"),
        "raw.vtu": (sheet(), "EncodeAppendedDataOff", "SetHeaderTypeToUInt64", "SetByteOrderToBigEndian"),
        "lz4.vtu": (sheet(), "SetCompressorTypeToLZ4"),
        "lzma.vtu": (sheet(), "SetCompressorTypeToLZMA"),
        "old.vtk": (sheet(), ("SetFileVersion", 42)),
        "new.vtk": (sheet(), "SetFileTypeToBinary"),
        "surface.vtp": (sheet(kind=model.vtkPolyData),),
        "image.vti": (image(),),
        "uneven.vtr": (uneven,),
        "curved.vts": (curved,),
    }
    for name, (mesh, *calls) in forms.items():
        save(with_ramp(mesh), tmp_path / name, *calls)
    found = run_json("inspect", tmp_path)
    assert (found["cases"], extent(found["points"]), list(found["axes"])) == (11, [12, 12], ["x", "y"])
    means = {name: field["mean"] for name, field in found["fields"].items()}
    assert means == pytest.approx({"T": 1.5, "U_x": 0.5, "U_y": -0.5, "U_z": 0})
    found = run_json("inspect", tmp_path / "image.vti", "--variables", "U")
    assert (found["layout"], list(found["fields"])) == ({"y": 3, "x": 4}, ["U_x", "U_y", "U_z"])


def test_an_array_on_points_and_cells_needs_a_choice(tmp_path):
    mesh = with_arrays(sheet(), {"p": np.ones(12), "id": np.arange(12)}, {"p": np.arange(6.0), "k": np.full(6, 7.0)})
    path = save(mesh, tmp_path / "a.vtu")
    assert "--location" in rejected("inspect", path)
    found = run_json("inspect", path, "--location", "cells")
    assert extent(found["axes"]["x"]) == pytest.approx([1 / 6, 5 / 6])
    assert extent(found["fields"]["p"]) == [0, 5]
    assert list(run_json("inspect", path, "--location", "points")["fields"]) == ["p"]
    assert run_json("inspect", path, "--location", "points", "--variables", "p,k")["fields"]["k"]["mean"] == 7


def test_pieces_are_joined_without_their_ghosts(tmp_path):
    ghosts = np.array([0, 0, 1, 0, 0, 1], np.uint8)
    for name in "ab":
        save(with_arrays(sheet(), cells={"p": 1.0 + 98 * ghosts, "vtkGhostType": ghosts}), tmp_path / f"{name}.vtu")
    (tmp_path / "all.pvtu").write_text(
        '<VTKFile type="PUnstructuredGrid" version="1.0"><PUnstructuredGrid GhostLevel="1"><PCellData>'
        '<PDataArray type="Float64" Name="p"/><PDataArray type="UInt8" Name="vtkGhostType"/></PCellData>'
        '<PPoints><PDataArray type="Float64" NumberOfComponents="3"/></PPoints>'
        '<Piece Source="a.vtu"/><Piece Source="b.vtu"/></PUnstructuredGrid></VTKFile>'
    )
    found = run_json("inspect", tmp_path)
    assert (found["cases"], found["points"]["most"], extent(found["fields"]["p"])) == (1, 8, [1, 1])
    (tmp_path / "b.vtu").unlink()
    assert "b.vtu, which is absent" in rejected("inspect", tmp_path / "all.pvtu")


def test_an_axis_one_cell_thick_is_dropped_unless_the_layers_differ(tmp_path):
    slab = with_ramp(image(nz=2))
    assert list(run_json("inspect", save(slab, tmp_path / "flow.vti"))["axes"]) == ["x", "y"]
    plate = with_arrays(slab, {"stress": positions(slab)[:, 2].copy()})
    assert list(run_json("inspect", save(plate, tmp_path / "plate.vti"))["axes"]) == ["x", "y", "z"]


def test_cases_must_hold_the_same_arrays(tmp_path):
    save(with_ramp(sheet()), tmp_path / "case_1.vtu")
    save(with_arrays(sheet(5), {"T": np.ones(15)}), tmp_path / "case_2.vtu")
    assert "case_2.vtu holds [T]" in rejected("inspect", tmp_path)
    (tmp_path / "table.csv").write_text("case,speed\ncase_2.vtu,4\ncase_1.vtu,3\n")
    found = run_json(
        "inspect", tmp_path, "--variables", "T", "--parameters", tmp_path / "table.csv", "--select", "run=1"
    )
    assert (found["points"]["most"], found["parameters"]["speed"]["mean"]) == (15, 4)


@pytest.mark.parametrize(
    ("name", "call"),
    [("a.vtu", "EncodeAppendedDataOff"), ("a.vtk", "SetFileTypeToASCII"), ("a.vtk", "SetFileTypeToBinary")],
)
def test_a_mesh_that_is_cut_off_is_refused(tmp_path, name, call):
    path = save(with_ramp(sheet(20, 20)), tmp_path / name, call)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10])
    message = rejected("inspect", path)
    assert "cut off" in message
    assert message.count("\n") == 1


def test_an_stl_surface_is_a_shape_with_no_fields(tmp_path):
    corners = ["0 0 0", "1 0 0", "0 2 0", "0 0 3"]
    loops = ["".join(f"vertex {corner}\n" for corner in corners if corner != left_out) for left_out in corners]
    text = "solid a\n" + "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    (tmp_path / "a.stl").write_text(text + "endsolid a\n")
    found = run_json("inspect", tmp_path / "a.stl")
    assert (found["points"]["most"], found["axes"]["z"]["most"], found["fields"]) == (4, 3, {})
    (tmp_path / "a.stl").write_text(text)
    assert "cut off" in rejected("inspect", tmp_path / "a.stl")


def test_a_new_shape_gets_its_prediction_as_arrays_on_its_cells(tmp_path):
    def solution(mesh, speed):
        centres = positions(mesh).reshape(5, 7, 3)
        x, y, _ = ((centres[:-1, :-1] + centres[1:, 1:]) / 2).reshape(-1, 3).T
        return speed * np.stack([x, 1 + y, 0 * x], 1)

    rows = ["case,speed"]
    for n, (width, speed) in enumerate(np.random.default_rng(0).uniform(1, 2, (30, 2))):
        mesh = sheet(7, 5, width)
        save(with_arrays(mesh, cells={"U": solution(mesh, speed)}), tmp_path / f"cases/c{n}.vtu")
        rows.append(f"c{n},{speed}")
    table, fitted = tmp_path / "table.csv", tmp_path / "model.safetensors"
    table.write_text("\n".join([*rows, "new,1.4", "millimetres,1.4"]))
    flags = ("--parameters", table, "--threads", 1)
    scores = run_json("fit", "steady", tmp_path / "cases", "--target", "U", "-o", fitted, "--steps", 5, *flags)[
        "scores"
    ]
    assert all("weighted_relative_l2" in errors for errors in scores["U_x"].values())

    new = sheet(7, 5, 1.6)
    save(with_arrays(new, {"wall_distance": np.ones(35)}), tmp_path / "shapes/new.vtu")
    save(sheet(7, 5, 1600), tmp_path / "shapes/millimetres.vtk")
    notes = run("predict", fitted, "--given", tmp_path / "shapes", "-o", tmp_path / "out", *flags).stderr
    assert "millimetres is outside the training range" in notes
    assert arrays(load(tmp_path / "out/millimetres.vtk").GetFieldData())["outside_range"] == 1
    result = load(tmp_path / "out/new.vtu")
    assert list(arrays(result.GetPointData())) == ["wall_distance"]
    assert arrays(result.GetCellData())["U_std"].shape == (24, 3)
    np.testing.assert_allclose(arrays(result.GetCellData())["U"], solution(new, 1.4), atol=0.02)

    blocks = model.vtkMultiBlockDataSet()
    blocks.SetBlock(0, sheet(3, 3, 1.6))
    blocks.SetBlock(1, sheet(2, 2, 1.0, kind=model.vtkPolyData))
    places, output = save(blocks, tmp_path / "blocks.vtm"), tmp_path / "on_blocks.vtm"
    run("predict", fitted, "--given", tmp_path / "shapes/new.vtu", "--at", places, "-o", output, *flags)
    np.testing.assert_allclose(arrays(load(output).GetBlock(1).GetCellData())["U"], [[0.7, 2.1, 0]], atol=0.03)


def frame(number, time, seed=None):
    """A frame of the waves, as a vector and a scalar."""
    mesh = sheet(8, 6, seed=seed)
    x, y, _ = positions(mesh).T
    values = wave_values(number, 1, [time], x, y)[0, 0]
    return with_arrays(mesh, {"h": values, "U": np.stack([values - 280, 560 - 2 * values, 0 * x], 1)})


def test_frames_are_ordered_by_stored_time_or_else_by_number(tmp_path):
    for step in (2, 6, 10):
        mesh = with_arrays(sheet(), {"h": np.full(12, float(step))})
        save(mesh, tmp_path / f"named/step_{step}.vtu")
        save(with_arrays(mesh, numbers={"TimeValue": 5 - step / 4}), tmp_path / f"timed/out{step}.vtu")
    for folder, last, value in (("named", 10, 10), ("timed", 4.5, 2)):
        found = run_json("inspect", tmp_path / folder, "--select", "time=-1")
        assert (float(found["time"]["last"]), found["variables"]["h"]["mean"]) == (last, value)


def test_a_folders_series_of_different_arrays_are_one_run(tmp_path):
    for folder in ("nu_0.1", "nu_0.2"):
        for name in "up":
            file = save(with_arrays(sheet(), {name: np.ones(12)}), tmp_path / folder / f"{name}0.vtu")
            save_pvd(tmp_path / folder / f"{name}.pvd", [(0.5, file)])
    (tmp_path / "table.csv").write_text("run,nu\nnu_0.2,2\nnu_0.1,1\n")
    found = run_json("inspect", tmp_path, "--parameters", tmp_path / "table.csv", "--select", "run=1")
    assert (found["runs"], set(found["variables"]), found["parameters"]["nu"]["most"]) == (1, {"u", "p"}, 2)


def test_frames_on_other_meshes_are_interpolated_onto_one(tmp_path):
    for name, mesh in (("a/1", sheet(9, 2)), ("a/2", sheet()), ("b/1", sheet(7, 5, seed=0)), ("b/2", sheet(3, 2, 0.7))):
        save(with_ramp(mesh), tmp_path / f"{name}.vtu")
    found = run_json("inspect", "--job", "dynamics", tmp_path, "--variables", "T")
    assert (found["runs"], found["points"], found["variables"]["T"]["gaps"]) == (2, 12, 3)
    assert found["variables"]["T"]["mean"] == pytest.approx((36 * 1.5 + 9 * 4 / 3) / 45)


def test_runs_in_folders_give_a_forecast_on_the_users_mesh(tmp_path):
    for number in range(8):
        for time in range(12):
            save(frame(number, time, seed=number), tmp_path / f"runs/run{number}/step_{time}.vtu")
    fitted = tmp_path / "model.safetensors"
    run("fit", "dynamics", tmp_path / "runs", "-o", fitted, "--steps", 5, "--history", 2, "--threads", 1)
    files = [(time, save(frame(20, time, seed=9), tmp_path / f"given/{time}.vtu")) for time in (3, 4)]
    given = save_pvd(tmp_path / "given.pvd", files)
    coarse = save(with_arrays(sheet(3, 2, kind=model.vtkPolyData), cells={"zone": np.ones(2)}), tmp_path / "coarse.vtp")
    for name, flags, places in (("own", (), frame(20, 0, seed=9)), ("other", ("--at", coarse), load(coarse))):
        run("predict", fitted, "--given", given, "--steps", 2, "-o", tmp_path / f"{name}.pvd", *flags)
        entries = list(ElementTree.parse(tmp_path / f"{name}.pvd").iter("DataSet"))
        assert [float(entry.get("timestep")) for entry in entries] == [4, 5, 6]
        last = load(tmp_path / entries[-1].get("file"))
        assert (last.GetClassName(), last.GetNumberOfCells()) == (places.GetClassName(), places.GetNumberOfCells())
        np.testing.assert_array_equal(positions(last), positions(places))
        assert arrays(last.GetFieldData())["TimeValue"] == 6
        truth = wave_values(20, 1, [6], *positions(last).T[:2])[0, 0]
        np.testing.assert_allclose(arrays(last.GetPointData())["h"], truth, atol=0.1)
        np.testing.assert_allclose(arrays(last.GetPointData())["U"][:, 1], 560 - 2 * truth, atol=0.2)
    assert list(arrays(last.GetCellData())) == ["zone"]
    assert "given files" in rejected("predict", fitted, "--given", tmp_path / "given", "--at", coarse, "-o", given)
    assert "named like a data file" in rejected("fit", "dynamics", given, "-o", coarse)
