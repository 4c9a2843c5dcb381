"""One model file through the command line and through C, and the examples for C and Fortran."""

import ctypes
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import predict
from sensor_data import ask, ripples
from steady_data import bump_cases, solve

ROOT = Path(__file__).parents[2]
LIBRARIES = ROOT / "build/lib"
COMPILERS = ROOT / "build/env/bin"
MODELS = ROOT / "tests/models"
PROBES = pd.DataFrame({"x": [0.25, 0.7, 0.5], "y": [0.5, 0.3, 0.5]})


class State:
    """A state of the C interface."""

    def __init__(self, name):
        self.library = ctypes.CDLL(str(LIBRARIES / "libfieldcast.so"))
        self.library.fieldcast_error.restype = ctypes.c_char_p
        model, self.state = ctypes.c_void_p(), ctypes.c_void_p()
        assert self.library.fieldcast_load(bytes(MODELS / f"{name}.safetensors"), ctypes.byref(model)) == 0
        assert self.library.fieldcast_new_state(model, ctypes.byref(self.state)) == 0
        self.library.fieldcast_free_model(model)

    def call(self, name, *arguments):
        words = []
        for argument in arguments:
            if np.isscalar(argument):
                words.append(ctypes.c_double(argument))
            else:
                array = np.ascontiguousarray(argument, float)
                words += [array.ctypes.data_as(ctypes.c_void_p), ctypes.c_size_t(array.size)]
        assert getattr(self.library, f"fieldcast_{name}")(self.state, *words) == 0, self.library.fieldcast_error()

    def predict(self, points, outputs=1):
        mean, deviation = np.zeros((2, len(points), outputs))
        self.call("predict", points, mean, deviation)
        return mean, deviation


@pytest.fixture(scope="module")
def start():
    """The frame of both examples."""
    x = xr.DataArray(np.linspace(0, 1, 16), dims="x")
    y = x.rename(x="y")
    return xr.Dataset({"u": (280 + np.cos(2 * y) * np.sin(3 * x)).expand_dims(time=[0.0])}, {"x": x, "y": y})


@pytest.fixture(scope="module")
def forecast(start, tmp_path_factory):
    folder = tmp_path_factory.mktemp("forecast")
    PROBES.to_csv(folder / "at.csv", index=False)
    flags = ("--steps", 4, "--at", folder / "at.csv")
    return predict(MODELS / "dynamics-2-default.safetensors", start, folder, *flags).isel(run=0, time=slice(1, None))


def output_of(compiler, flags, sources, folder):
    link = (f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}", "-lfieldcast", "-lm")
    words = (*flags, "-Wall", "-Wextra", "-Werror", *(ROOT / source for source in sources), *link, "-o", "example")
    subprocess.run([COMPILERS / compiler, *words], cwd=folder, check=True)
    model = MODELS / "dynamics-2-default.safetensors"
    return subprocess.run([folder / "example", model], capture_output=True, text=True, check=True).stdout.splitlines()


def test_the_c_example_prints_the_forecast_of_the_command_line(forecast, tmp_path):
    lines = output_of("gcc", ("-std=c99", "-pedantic", f"-I{ROOT / 'include'}"), ["examples/forecast.c"], tmp_path)
    table = np.loadtxt(lines[1:])
    np.testing.assert_allclose(table[:, 1::2], forecast.u[:, :2], atol=1e-5)
    np.testing.assert_allclose(table[:, 2::2], forecast.u_std[:, :2], atol=1e-5)


def test_the_fortran_example_does_too_with_traps_on(forecast, tmp_path):
    flags = ("-std=f2018", "-fcheck=all", "-ffpe-trap=invalid,zero,overflow")
    lines = output_of("gfortran", flags, ["include/fieldcast/fieldcast.f90", "examples/time_loop.f90"], tmp_path)
    assert lines[0] == "time, u and the rod's temperature at its middle, in K"
    np.testing.assert_allclose(np.loadtxt(lines[1:])[:, :2], np.c_[forecast.time, forecast.u[:, 2]], atol=1e-5)

    failed = subprocess.run([tmp_path / "example", "absent"], capture_output=True, text=True, check=False)
    assert failed.returncode != 0
    assert "absent" in failed.stderr


def test_a_steady_case_is_the_same_through_c(tmp_path):
    case = bump_cases(1, 9)
    expected = solve(MODELS / "steady-1-morphing.safetensors", case, tmp_path)[0]
    points = np.c_[case.x[0], case.y[0]]
    state = State("steady-1-morphing")
    state.call("give_case", points, [], case["load"])
    mean, deviation = state.predict(points)
    np.testing.assert_allclose(mean.T, expected.u, atol=1e-6)
    np.testing.assert_allclose(deviation.T, expected.u_std, atol=1e-6)


def test_stations_are_the_same_through_c(tmp_path):
    given = ripples(steps=20).drop(columns="station").iloc[5:]
    places = pd.DataFrame({"lon": [11.0, given.lon.iloc[0]], "lat": [46.0, given.lat.iloc[0]]})
    queries = places.merge(pd.DataFrame({"variable": ["heat", "wet"]}), how="cross")
    queries["time"] = given.time.max() + pd.Timedelta(days=1)
    expected = ask(MODELS / "stations-1-default.safetensors", given, queries, tmp_path)
    wide = given.pivot_table("value", ["lon", "lat", "time"], "variable").reset_index()
    state = State("stations-1-default")
    seconds = (wide.time - pd.Timestamp(0)).dt.total_seconds()
    state.call("give_readings", wide[["lon", "lat"]], seconds, wide[["heat", "wet"]])
    state.call("advance", 86400.0)
    mean, deviation = state.predict(places, 2)
    np.testing.assert_allclose(np.c_[mean.ravel(), deviation.ravel()], expected[["mean", "std"]], atol=1e-5)
