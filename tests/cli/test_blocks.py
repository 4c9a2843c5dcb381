"""Predictions in blocks. A low allowance of memory makes the blocks 50 points or rows."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import rejected, run, waves
from sensor_data import ripples
from steady_data import bump_cases

MODELS = Path(__file__).parents[1] / "models"


@pytest.fixture
def predict(monkeypatch, tmp_path):
    """Writes the file `name`, and returns the notes."""

    def run_with(model, name, *flags, in_blocks=True, how=run):
        monkeypatch.setenv("FIELDCAST_RESIDENT_MB", "0" if in_blocks else "")
        result = how("predict", MODELS / f"{model}.safetensors", *flags, "-o", tmp_path / name, "--threads", 1)
        return getattr(result, "stderr", result)

    return run_with


def grid_request(model, folder):
    if model.startswith("stations"):
        ripples(24, 40).to_csv(folder / "given.csv", index=False)
        times = "2021-04-01,2022-01-01"
        return "--given", folder / "given.csv", "--grid", "lon=10:22:1,lat=45:48:0.5", "--times", times
    given = bump_cases(2, 9).drop_vars("u") if model.startswith("steady") else waves(1, 2)
    given.to_netcdf(folder / "given.nc")
    steps = () if model.startswith("steady") else ("--steps", 2)
    return "--given", folder / "given.nc", "--grid", "x=0:1.2:0.1,y=0:1:0.125", *steps


@pytest.mark.parametrize("model", ["dynamics-2-default", "steady-1-morphing", "stations-1-default"])
def test_a_grid_is_the_same_in_blocks_as_netcdf_and_as_csv(model, predict, tmp_path):
    flags = grid_request(model, tmp_path)
    notes = predict(model, "whole.nc", *flags, in_blocks=False)
    assert "outside" in notes
    assert predict(model, "blocks.nc", *flags) == notes
    whole, blocks = (xr.load_dataset(tmp_path / name, decode_timedelta=False) for name in ("whole.nc", "blocks.nc"))
    xr.testing.assert_allclose(blocks, whole, rtol=1e-5, atol=1e-5)

    predict(model, "blocks.csv", *flags)
    table = pd.read_csv(tmp_path / "blocks.csv")
    largest = max(whole.values(), key=lambda array: array.ndim)
    expected = whole.to_dataframe(largest.dims).reset_index().select_dtypes("number")
    np.testing.assert_allclose(table[expected.columns], expected, rtol=1e-5, atol=1e-5)


def test_rows_are_the_same_in_parts_and_a_late_fault_leaves_the_earlier_file(predict, tmp_path):
    readings = ripples(24, 40)
    readings.to_csv(tmp_path / "given.csv", index=False)
    rows = readings[readings.time.between("2021-03-05", "2021-03-07")].assign(lon=lambda table: table.lon + 0.1)
    # Only the last row says that the day comes first, and only it has no recent readings.
    rows["time"] = [*rows.time[:-1].dt.strftime("%d/%m/%Y"), "25/12/2021"]
    rows.to_csv(tmp_path / "at.csv", index=False)
    flags = ("--given", tmp_path / "given.csv", "--at", tmp_path / "at.csv")
    notes = predict("stations-1-default", "whole.csv", *flags, in_blocks=False)
    assert predict("stations-1-default", "parts.parquet", *flags) == notes
    whole, parts = pd.read_csv(tmp_path / "whole.csv"), pd.read_parquet(tmp_path / "parts.parquet")
    assert list(parts.time) == list(rows.time)
    assert list(parts.flag.notna()) == list(whole.flag.notna()) == [False] * (len(rows) - 1) + [True]
    np.testing.assert_allclose(parts[["mean", "std", "q95"]], whole[["mean", "std", "q95"]], atol=1e-4)

    before = {path: path.read_bytes() for path in tmp_path.glob("whole*")}
    rows.iloc[130, rows.columns.get_loc("lat")] = np.nan
    rows.to_csv(tmp_path / "at.csv", index=False)
    assert "line 132: the position is missing" in predict("stations-1-default", "whole.csv", *flags, how=rejected)
    assert {path: path.read_bytes() for path in tmp_path.glob("whole*")} == before


def test_steady_finds_an_unwritable_output_before_it_looks_at_the_cases(predict, tmp_path):
    bump_cases(2, 9).drop_vars(["u", "load"]).to_netcdf(tmp_path / "given.nc")
    assert "cannot write" in predict("steady-1-morphing", "absent/o.nc", "--given", tmp_path / "given.nc", how=rejected)
