"""Parquet, zip archives, ClimSim's files, the rarer arrays and meshes, and files past the limits."""

import gzip
import zipfile

import h5py
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xarray as xr
from conftest import rejected, run_json
from mesh_data import as_points, save, with_arrays
from sensor_data import ripples
from vtkmodules import vtkCommonDataModel as model


def understood(*words):
    return {key: value for key, value in run_json("inspect", *words).items() if key not in ("source", "notes")}


def test_parquet_and_zip_hold_the_same_readings_as_csv(tmp_path):
    table = ripples(6, 12, "h").assign(value=lambda rows: rows.value.astype("f4").astype(float))
    table.to_csv(tmp_path / "plain.csv", index=False)
    parts = [table.iloc[n::4] for n in range(4)]
    zoned = parts[0].assign(time=parts[0].time.dt.tz_localize("UTC").dt.tz_convert("Asia/Kolkata").dt.as_unit("ns"))
    zoned.astype({"station": "category", "value": "f4"}).to_parquet(tmp_path / "a.parquet", row_group_size=10)
    apart = parts[1].assign(date=parts[1].time.dt.date, time=parts[1].time.dt.time, tags=[[1]] * len(parts[1]))
    pq.write_table(pa.Table.from_pandas(apart), tmp_path / "b.parquet")
    for name, rows in parts[2].groupby("variable"):
        (tmp_path / f"variable={name}").mkdir()
        rows.drop(columns="variable").set_index("time").rename_axis(None).to_parquet(
            tmp_path / f"variable={name}/0.parquet"
        )
    with zipfile.ZipFile(tmp_path / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data/one.csv", parts[3][:9].drop(columns=["lon", "lat"]).to_csv(index=False))
        archive.writestr("data/two.csv", parts[3][9:].to_csv(index=False))
        archive.writestr("sites.csv", table[["station", "lon", "lat"]].drop_duplicates().to_csv(index=False))
        archive.writestr("README.txt", "Readings, hourly")
        archive.writestr("__MACOSX/data/._one.csv", b"\0\5")
    found = run_json("inspect", tmp_path / "c.zip", *tmp_path.rglob("*.parquet"))
    assert any("left out README.txt" in note for note in found["notes"])
    plain = understood(tmp_path / "plain.csv")
    assert {key: found[key] for key in plain} == plain


def test_climsim_is_read_as_fields_and_learned_from_drawn_sensors(tmp_path):
    rng = np.random.default_rng(0)
    lon, lat = rng.uniform([[0], [-80]], [[360], [80]], (2, 200))
    grid = {"lon": ("ncol", lon), "lat": ("ncol", lat), "area": ("ncol", np.ones(200)), "PS": (("time", "ncol"), [lat])}
    xr.Dataset(grid, {"time": [0.0]}).to_netcdf(
        tmp_path / "grid-info.nc", format="NETCDF3_64BIT_DATA", engine="netcdf4"
    )
    names = ["state_q0001", "state_t", "state_v"]
    for step in range(60, 90):
        wave = np.add.outer([0, 100], np.sin(np.radians(lon) - step / 5))
        day, second = divmod(1200 * step, 86400)
        fields = {name: (("lev", "ncol"), wave + 10 * n) for n, name in enumerate(names)}
        file = xr.Dataset({**fields, "ymd": [10228, 10301][day], "tod": second, "state_ps": ("ncol", lat)})
        file.to_netcdf(tmp_path / f"E3SM-MMF.mli.{step}.nc", format="NETCDF3_64BIT")
    words = (*tmp_path.glob("*.nc"), "--select", "lev=1", "--variables", ",".join(names))
    found = run_json("inspect", *words)
    assert [found["time"][key] for key in ("first", "step", "calendar")] == [
        "0001-02-28T20:00:00",
        "20 minutes",
        "noleap",
    ]
    assert (found["frames"], found["variables"]["state_t"]["units"]) == (30, "K")
    found = run_json("inspect", *words, "--sensors", 0.16)
    assert (found["stations"], found["readings"]) == (8 + 3 * 6 + 3 * 12, 3 * 32 * 30)
    assert [round(variable["mean"], -1) for variable in found["variables"].values()] == [100, 110, 120]
    small = [f"--set=omnifield.{key}=8" for key in ("embedding", "latents", "width", "head_width")]
    flags = ("--sensors", 0.16, "--preset", "paper", "--horizon", "1h", *small, "--steps", 1, "--threads", 1)
    summary = run_json("fit", "stations", *words, *flags, "--set", "train.batch=1", "-o", tmp_path / "model")
    assert "targets" in summary["scores"]["state_t"]
    assert "name one grid file too" in rejected("inspect", tmp_path / "E3SM-MMF.mli.60.nc")


def test_half_floats_and_integers_are_converted(tmp_path):
    values = np.arange(12).reshape(4, 3)
    arrays = {kind: values.astype(kind) for kind in ("float16", "int8", "uint32", "int64")}
    np.savez_compressed(tmp_path / "a.npz", **arrays, time=np.arange(4), x=np.arange(3))
    found = run_json("inspect", tmp_path / "a.npz")["variables"]
    assert {name: (entry["mean"], entry["most"]) for name, entry in found.items()} == dict.fromkeys(arrays, (5.5, 11))


def test_mixed_cells_with_tensors_and_a_thin_wall_cell_keep_their_values(tmp_path):
    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    mesh = model.vtkUnstructuredGrid()
    mesh.SetPoints(as_points([*((x, y, z) for z in (0, 1e-7, 1) for x, y in square), (0.5, 0.5, 2)]))
    mesh.InsertNextCell(model.VTK_HEXAHEDRON, 8, range(8))
    mesh.InsertNextCell(model.VTK_PYRAMID, 5, range(8, 13))
    faces = model.vtkCellArray()
    for face in ([7, 6, 5, 4], [8, 9, 10, 11], [4, 5, 9, 8], [5, 6, 10, 9], [6, 7, 11, 10], [7, 4, 8, 11]):
        faces.InsertNextCell(4, face)
    mesh.InsertNextCell(model.VTK_POLYHEDRON, 8, range(4, 12), faces)
    found = run_json("inspect", save(with_arrays(mesh, cells={"S": np.arange(27.0).reshape(3, 9)}), tmp_path / "a.vtu"))
    assert (found["axes"]["z"]["least"], found["axes"]["z"]["most"]) == pytest.approx((5e-8, 1.2))
    assert (len(found["fields"]), found["fields"]["S_xx"]["mean"], found["fields"]["S_zz"]["most"]) == (9, 9, 26)


def test_the_pieces_within_one_file_are_all_read(tmp_path):
    array = '<DataArray type="Float64" Name="{}" NumberOfComponents="{}" format="ascii">{}</DataArray>'.format
    pieces = "".join(
        f'<Piece NumberOfPoints="2"><PointData>{array("p", 1, f"{x} {x}")}</PointData>'
        f"<Points>{array('xyz', 3, f'{x} 0 0 {x} 1 0')}</Points></Piece>"
        for x in (1, 5)
    )
    (tmp_path / "a.vtp").write_text(f'<VTKFile type="PolyData"><PolyData>{pieces}</PolyData></VTKFile>')
    found = run_json("inspect", tmp_path / "a.vtp")
    assert (found["points"]["most"], found["fields"]["p"]["mean"]) == (4, 3)


def bomb(path):
    path.write_bytes(gzip.compress(b"lon,lat,time,u\n" + (b"1,2,2021-03-04," + b"1" * 100_000 + b"\n") * 200))


def boasting_zip(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("u.npy", "x")
        archive.filelist[0].file_size = 2 * 10**9


def half_a_netcdf(path):
    xr.Dataset({"u": ("x", np.ones(1000))}).to_netcdf(path, format="NETCDF3_CLASSIC")
    path.write_bytes(path.read_bytes()[:4000])


def workbook(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("[Content_Types].xml", "")


def deep_groups(path):
    with h5py.File(path, "w") as file:
        file["g/" * 40 + "u"] = np.ones(3)


def deep_blocks(path):
    path.write_text('<VTKFile type="vtkMultiBlockDataSet">' + "<Block>" * 200_000 + "</Block>" * 200_000 + "</VTKFile>")


def boasting_image(path):
    extent = "0 99999 0 99999 0 99999"
    path.write_text(
        f'<VTKFile type="ImageData"><ImageData WholeExtent="{extent}"><Piece Extent="{extent}"/></ImageData></VTKFile>'
    )


def endless_folder(path):
    path.mkdir()
    for name in "ab":
        (path / name).symlink_to(path)


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.csv.gz", bomb, "over 500 times its size"),
        ("a.npz", boasting_zip, "claims 2000000000 bytes"),
        ("a.nc", half_a_netcdf, "needs over 8000 bytes, and holds 4000"),
        ("a.xlsx", workbook, "save its sheet as CSV"),
        ("a.h5", deep_groups, "over 32 deep"),
        ("a.vtm", deep_blocks, "over 32 deep"),
        ("a.vti", boasting_image, "the limit is 500000000"),
        ("runs", endless_folder, "over 32 deep"),
    ],
)
def test_a_file_past_the_limits_is_refused(tmp_path, name, make, message):
    make(tmp_path / name)
    assert message in rejected("inspect", tmp_path / name)
