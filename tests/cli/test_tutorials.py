"""Runs the commands of docs/tutorials.md, with short fits, and checks what the text promises."""

import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path

import mesh_data
import numpy as np
import pandas as pd
import xarray as xr
from conftest import PROGRAM, rmse, wave_values

ROOT = Path(__file__).parents[2]


def code_of(title, language):
    sections = (ROOT / "docs/tutorials.md").read_text().split("\n## ")
    (section,) = [text for text in sections if text.startswith(title)]
    (code,) = re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)
    return code


def follow(title, folder):
    commands, fits = re.subn(r"--minutes \S+", "--steps 2 --threads 1", code_of(title, "sh"))
    assert fits == 1
    environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    result = subprocess.run(["bash", "-ec", commands], cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "may flatter" not in result.stderr
    (report,) = folder.glob("*.html")
    assert '"findings":[{' in report.read_text()


def haze(lon, lat, day):
    return 15 + 9 * np.sin(0.8 * lon + 0.3 * lat - 0.5 * day)


def test_air_quality_exports_become_a_map_of_chances(tmp_path):
    (tmp_path / "epa").mkdir()
    random = np.random.default_rng(0)
    days = pd.DataFrame({"day": pd.date_range("2023-08-01", "2023-10-31")})
    for heading, units, factor in (("Daily Mean PM2.5", "ug/m3 LC", 1), ("Daily Max 8-hour Ozone", "ppm", 0.003)):
        sites = pd.DataFrame(random.uniform([-87, 41.5], [-82, 46], (16, 2)), columns=["lon", "lat"])
        rows = sites.assign(id=random.integers(260010001, 261650000, 16)).merge(days, how="cross")
        values = factor * (haze(rows.lon, rows.lat, rows.day.dt.dayofyear) + random.normal(0, 0.5, len(rows)))
        columns = {"Date": rows.day.dt.strftime("%m/%d/%Y"), "Source": "AQS", "Site ID": rows.id, "POC": 1}
        columns |= {f"{heading} Concentration": values.round(4), "Units": units, "CBSA Name": "Holland, MI"}
        columns |= {"Site Latitude": rows.lat, "Site Longitude": rows.lon}
        pd.DataFrame(columns).to_csv(tmp_path / f"epa/{heading.split()[-1]}.csv", index=False, quoting=1)
    follow("Air quality", tmp_path)
    mapped = xr.load_dataset(tmp_path / "map.nc").isel(time=0)
    truth = haze(mapped.lon, mapped.lat, mapped.time.dt.dayofyear)
    assert mapped["PM2.5_exceeds"].where(truth > 20).mean() > 0.8
    assert mapped["PM2.5_exceeds"].where(truth < 10).mean() < 0.2
    assert (mapped["PM2.5_std"] > 0).all()
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_vtu_runs_become_a_surrogate(tmp_path):
    subprocess.run([sys.executable, ROOT / "examples/cylinder_runs.py"], cwd=tmp_path, check=True)
    assert (tmp_path / "runs.csv").read_text().startswith(code_of("Simulations", "csv"))
    new = mesh_data.load(tmp_path / "new.vtu")
    truth = {name: values.copy() for name, values in mesh_data.arrays(new.GetPointData()).items()}
    new.GetPointData().Initialize()
    mesh_data.save(new, tmp_path / "new.vtu")
    follow("Simulations", tmp_path)
    solved = mesh_data.load(tmp_path / "solved.vtu")
    fields = mesh_data.arrays(solved.GetPointData())
    for name in ("p", "U"):
        assert rmse(fields[name], truth[name]) < 0.05 * truth[name].std()
        assert fields[f"{name}_std"].shape == truth[name].shape
    assert mesh_data.arrays(solved.GetFieldData())["outside_range"] == 0


def test_netcdf_becomes_a_forecast(tmp_path):
    lon, lat, time = np.arange(-30, 10, 4.0), np.arange(40, 64, 3.0), pd.date_range("2020-01-01", periods=105)
    values = wave_values(0, 1, np.arange(105), *np.meshgrid(lon / 40, lat / 24))[0]
    data = xr.Dataset({"u": (("time", "lat", "lon"), values, {"units": "K"})}, {"time": time, "lat": lat, "lon": lon})
    data.isel(time=slice(100)).to_netcdf(tmp_path / "field.nc")
    follow("Gridded data", tmp_path)
    forecast = xr.load_dataset(tmp_path / "forecast.nc", decode_timedelta=False).squeeze("run")
    assert list(forecast.time) == list(data.time[99:])
    assert rmse(forecast.u, data.u[99:]) < 0.2 * rmse(data.u[99], data.u[99:])
    assert (forecast.u_q05 <= forecast.u_q95).all()
    assert forecast.u_std.units == "K"

    for name in ("field.html", "forecast.nc"):
        (tmp_path / name).unlink()
    with contextlib.chdir(tmp_path):
        exec(code_of("Gridded data", "python").replace("minutes=3", "steps=2, threads=1"), {})
    assert '"seen_in_fit":0' in (tmp_path / "field.html").read_text()
    again = xr.load_dataset(tmp_path / "forecast.nc", decode_timedelta=False).squeeze("run")
    xr.testing.assert_allclose(again.u.reset_coords(drop=True), forecast.u.reset_coords(drop=True))
