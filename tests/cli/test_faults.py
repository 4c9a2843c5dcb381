"""What needs a real process: signals, locks and limits. The rules themselves are in tests/unit/faults_test.cpp."""

import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM, rejected, run_json, waves
from steady_data import bump_cases

MODEL = Path(__file__).parents[1] / "models/dynamics-1-default.safetensors"


def wait_until(condition, process):
    while process.poll() is None and not condition():
        time.sleep(0.005)


def started(*words, until):
    process = subprocess.Popen([PROGRAM, *map(str, words)], stderr=subprocess.PIPE, text=True)
    wait_until(until, process)
    return process


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_killed_fit_frees_its_lock_and_resumes(tmp_path):
    bump_cases(8, 0).to_netcdf(tmp_path / "train.nc")
    words = ["fit", "steady", tmp_path / "train.nc", "--target", "u", "--steps", 60, "--set", "field.width=16"]
    words += ["--set", "field.points=16", "--threads", 1, "-o", tmp_path / "m", "--resume"]
    with started(*words, until=(tmp_path / "m.checkpoint").exists) as process:
        process.send_signal(signal.SIGSTOP)
        assert "another fit is writing" in rejected(*words)
        process.kill()
    assert "--threads was 1 and is now 2" in rejected(*[2 if word == 1 else word for word in words])
    assert run_json(*words)["resumed_from"] > 0
    assert names_in(tmp_path) == ["m", "m.log.jsonl", "train.nc"]


def test_a_signal_that_comes_twice_still_saves(tmp_path):
    waves().to_netcdf(tmp_path / "train.nc")
    words = ["fit", "dynamics", tmp_path / "train.nc", "--steps", 10**6, "--threads", 1, "-o", tmp_path / "m"]
    with started(*words, until=(tmp_path / "m.log.jsonl").exists) as process:
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGTERM)
        assert "stopped at step" in process.stderr.read()
    assert process.returncode == 1
    assert names_in(tmp_path) == ["m.checkpoint", "m.log.jsonl", "train.nc"]


def test_a_signal_ends_a_fit_that_is_not_training(tmp_path):
    # The preparation of this many runs takes seconds.
    waves(runs=400, frames=40).to_netcdf(tmp_path / "train.nc")
    words = ["fit", "dynamics", tmp_path / "train.nc", "--steps", 10, "--threads", 1, "-o", tmp_path / "m"]
    with started(*words, until=(tmp_path / "m.lock").exists) as process:
        process.terminate()
        assert "stopped" in process.stderr.read()
    assert process.returncode == 1
    assert names_in(tmp_path) == ["train.nc"]


@pytest.mark.parametrize("name", ["out.nc", "out.npz", "out.csv"])
def test_a_full_disk_leaves_an_earlier_output_whole(tmp_path, name):
    waves(runs=2).isel(time=[0, 1]).to_netcdf(tmp_path / "given.nc")
    (tmp_path / name).write_text("earlier")
    result = subprocess.run(
        [PROGRAM, "predict", MODEL, "--given", "given.nc", "--steps", "20", "--threads", "1", "-o", name],
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 1
    assert f"cannot write {name}: " in result.stderr
    assert (tmp_path / name).read_text() == "earlier"
    assert names_in(tmp_path) == ["given.nc", name]
