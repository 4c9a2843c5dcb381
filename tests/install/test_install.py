"""Runs the commands of docs/install.md outside the checkout, and then uses what they installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import predict, run_json, waves
from doc_examples import blocks_of
from mesh_data import save, sheet, with_arrays
from sensor_data import ripples

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/install.md"
MODEL = ROOT / "tests/models/dynamics-2-default.safetensors"
USERS_PATH = [folder for folder in os.get_exec_path() if not Path(folder).is_relative_to(ROOT)]


def shell(script, folder, *first, **variables):
    """As a user would, with `first` and then nothing of the checkout on PATH."""
    path = os.pathsep.join(map(str, [*first, *USERS_PATH]))
    environment = os.environ | {"PATH": path} | {name: str(value) for name, value in variables.items()}
    result = subprocess.run(["bash", "-euc", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-6000:] + result.stderr[-6000:]
    return result.stdout


def commands(heading):
    return blocks_of(PAGE, "sh", heading)[0]


def emptied(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = Path(os.environ.get("INSTALL_WORK") or tmp_path_factory.mktemp("install")).resolve()
    assert not folder.is_relative_to(ROOT), "INSTALL_WORK must be outside the checkout"
    (folder / "tmp").mkdir(parents=True, exist_ok=True)
    return folder


def from_a_clone(script, work, *first, **variables):
    """Runs commands on a clone of the last commit, and deletes the clone."""
    # At the depth of pip's own clones, so that ccache sees the same relative paths in all.
    source = emptied(work / "tmp/source")
    subprocess.run(["git", "clone", "--quiet", ROOT, source], check=True)
    ccache = shutil.which("ccache")
    cache = {"CMAKE_CXX_COMPILER_LAUNCHER": ccache, "CCACHE_BASEDIR": work}
    cache["CCACHE_DIR"] = shell(f"'{ccache}' --get-config cache_dir", work).strip()
    folder = emptied(work / "user")
    shell(script, folder, *first, SOURCE=source, TMPDIR=work / "tmp", **cache, **variables)
    shutil.rmtree(source)
    return folder


def run_python_examples(python, folder):
    """All three jobs. The command in the checkout must read the model that they save."""
    for name in ("docs/python.md", "tests/python/doc_examples.py"):
        shutil.copy(ROOT / name, folder)
    shell(f"'{python}' doc_examples.py python.md", folder)
    assert "vorticity" in run_json("inspect", folder / "flow.safetensors")["scores"]


@pytest.fixture
def venv(work):
    """A virtual environment with PyPI's torch, and no fieldcast."""
    if not (work / "venv").exists():
        shell("python3 -m venv venv", work)
    shell("pip install torch && pip uninstall --yes fieldcast", work, work / "venv/bin")
    return work / "venv/bin"


@pytest.mark.parametrize("heading", ["As a wheel", "With pip"])
def test_pip_installs_all_three_jobs_with_their_kernels(heading, work, venv):
    torch_version = "python -c 'import torch; print(torch.__version__)'"
    before = shell(torch_version, work, venv)
    folder = from_a_clone(commands(heading), work, venv)
    assert shell(torch_version, work, venv) == before
    run_python_examples(venv / "python", folder)

    package = next(venv.parent.glob("lib/*/site-packages/fieldcast"))
    assert (package / "py.typed").exists()
    assert b"N_AVX2" in (library := (package / "libfieldcast.so").read_bytes()) or b"N_NEON" in library
    release = before.strip().partition("+")[0]
    assert f"Requires-Dist: torch=={release}\n" in next(package.parent.glob("fieldcast-*/METADATA")).read_text()

    given = waves(1, 2).drop_vars(["x", "y"])
    np.save(folder / "given.npy", given.u.values)
    script = f"numpy.save('out', fieldcast.load('{MODEL}').predict(numpy.load('given.npy'), axes='run,time,y,x')['u'])"
    shell(f'python -c "import fieldcast, numpy; {script}"', folder, venv)
    np.testing.assert_allclose(np.load(folder / "out.npy"), predict(MODEL, given, folder).u, atol=1e-3)

    # The checkout's Python has another torch, unless PyPI's newest happens to be its own.
    shutil.copytree(package, folder / "fieldcast")
    other = shell(f"'{sys.executable}' -c 'import torch; print(torch.__version__)'", folder).strip()
    if other != release:
        said = shell(f"'{sys.executable}' -c 'import fieldcast' 2>&1 || true", folder)
        assert f"built for torch {release}, and torch {other} is installed" in said


def write_every_format(folder):
    data = waves(0, 4)
    data.to_netcdf(folder / "runs.nc")
    np.savez(folder / "runs.npz", u=data.u)
    pytest.importorskip("scipy.io").savemat(folder / "runs.mat", {"u": data.u.values})
    with pytest.importorskip("h5py").File(folder / "runs.h5", "w") as file:
        file["u"] = data.u.values
    for case in range(10):
        mesh = with_arrays(sheet(), points={"p": np.arange(12.0) * (case + 1)}, numbers={"load": float(case)})
        save(mesh, folder / f"cases/{case}.vtu")
    ripples().to_csv(folder / "readings.csv.gz", index=False)
    ripples().to_parquet(folder / "readings.parquet")


EVERY_FORMAT = """
for file in runs.npz runs.mat runs.h5; do fieldcast inspect $file --axes run,time,y,x | grep '4 run(s) of 14'; done
fieldcast inspect readings.parquet | grep '12 station(s)'
fieldcast fit dynamics runs.nc -o dynamics.safetensors --steps 3
fieldcast predict dynamics.safetensors --given runs.nc --steps 2 -o later.nc
fieldcast evaluate dynamics.safetensors runs.nc --report report.html
fieldcast fit steady cases --target p -o steady.safetensors --steps 3
fieldcast predict steady.safetensors --given cases/3.vtu -o solved.vtu
fieldcast fit stations readings.csv.gz -o stations.safetensors --steps 3 --set local.members=1
fieldcast predict stations.safetensors --given readings.csv.gz --grid lon=10:14:1,lat=45:48:1 -o map.png
python -c "import fieldcast; assert fieldcast.inspect('cases')['cases'] == 10"
"""


def without_the_checkout(script):
    """An empty folder covers the checkout, for this script alone."""
    return f"unshare --map-root-user --mount bash -eu <<'END'\nmount -t tmpfs none '{ROOT}'\n{script}\nEND"


def check_prefix(prefix, folder):
    write_every_format(folder)
    shell(without_the_checkout(EVERY_FORMAT), folder, prefix / "bin")
    assert all((folder / name).stat().st_size > 0 for name in ("later.nc", "report.html", "solved.vtu", "map.png"))
    run_python_examples(prefix / "bin/python", folder)


@pytest.fixture(scope="module")
def prefix(work):
    folder = emptied(work / "cmake")
    shell(commands("From a build"), folder, SOURCE=ROOT)
    return folder / "fieldcast"


def test_cmake_installs_a_command_that_outlives_the_checkout(prefix, tmp_path):
    check_prefix(prefix, tmp_path)


BUILD_AND_RUN = "cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH='{}' && cmake --build build && build/forecast"


def test_an_outside_project_in_cpp_finds_the_package(prefix, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(blocks_of(PAGE, "cmake")[0])
    (tmp_path / "forecast.cpp").write_text(blocks_of(PAGE, "cpp")[0])
    shutil.copy(MODEL, tmp_path / "model.safetensors")
    waves(1, 2).to_netcdf(tmp_path / "now.nc")
    shell(without_the_checkout(BUILD_AND_RUN.format(prefix)), tmp_path, prefix / "bin")
    expected = predict(MODEL, waves(1, 2), tmp_path, "--steps", 4)
    xr.testing.assert_allclose(xr.load_dataset(tmp_path / "forecast.nc", decode_timedelta=False), expected)


@pytest.mark.parametrize(
    ("language", "example", "more"),
    [("C", "forecast.c", ""), ("Fortran", "time_loop.f90", "${fieldcast_FORTRAN_SOURCE}")],
)
def test_an_outside_project_with_no_cpp_finds_the_package(language, example, more, prefix, tmp_path):
    shutil.copy(ROOT / "examples" / example, tmp_path)
    shutil.copy(MODEL, tmp_path / "model.safetensors")
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.26)\nproject(outside {language})\n"
        "find_package(fieldcast REQUIRED COMPONENTS c)\n"
        f"add_executable(forecast {more} {example})\ntarget_link_libraries(forecast PRIVATE fieldcast::c m)\n"
    )
    printed = shell(without_the_checkout(BUILD_AND_RUN.format(prefix) + " model.safetensors"), tmp_path, prefix / "bin")
    assert float(printed.splitlines()[-1].split()[1]) == pytest.approx(280, abs=3)


def test_the_conda_package_has_every_format(work):
    if not (work / "tools").exists():
        shell('micromamba create --yes --prefix "$PWD/tools" --channel conda-forge rattler-build', work)
    folder = from_a_clone(commands("As a conda package"), work, work / "tools/bin")
    shutil.rmtree(folder / "channel")
    check_prefix(folder / "fieldcast-env", folder)
