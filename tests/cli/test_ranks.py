"""Real ranks on this machine, which talk through shared memory and the loopback interface."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from conftest import PROGRAM, run, waves
from sensor_data import ripples
from test_faults import names_in, wait_until

LAUNCHER = [PROGRAM.with_name("mpirun"), "-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo"]
LOCAL = os.environ | {"MPIR_CVAR_CH4_NETMOD": "ucx", "UCX_TLS": "self,sm", "OMP_NUM_THREADS": "1"}

pytestmark = pytest.mark.skipif(not LAUNCHER[0].exists(), reason="this build has no MPI")


def launched(*words):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([str(word) for word in [*LAUNCHER, *words]], env=LOCAL, text=True, **streams)


def finished(*words, status=0):
    with launched(*words) as process:
        output, notes = process.communicate()
    assert process.returncode == status, output + notes
    return output, notes


def descendants(pid):
    children = [int(word) for word in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return [one for child in children for one in descendants(child)] or [pid]


@pytest.mark.skipif(not PROGRAM.with_name("unit_tests").exists(), reason="`make test` builds the C++ tests")
def test_two_ranks_train_as_one():
    output, _ = finished("-n", 2, PROGRAM.with_name("unit_tests"), "--gtest_filter=Ranks*")
    assert "OK ]" in output
    assert "SKIPPED" not in output


def test_a_killed_rank_ends_the_job_and_other_ranks_carry_on(tmp_path):
    waves().to_netcdf(tmp_path / "train.nc")
    words = ["fit", "dynamics", tmp_path / "train.nc", "-o", tmp_path / "m", "--steps", 150, "--resume"]
    words += ["--set", "fallback=false", "--set", "field.batch=4", "--set", "dynamics.batch=2"]
    with launched("-n", 2, PROGRAM, *words) as process:
        wait_until((tmp_path / "m.checkpoint").exists, process)
        os.kill(descendants(process.pid)[-1], signal.SIGKILL)
        process.communicate()
    assert process.returncode != 0
    assert not (tmp_path / "m").exists()
    # A batch of two leaves one of these ranks without a sample.
    output, notes = finished("-n", 3, PROGRAM, *words, "--json")
    summary = json.loads(output)
    assert summary["ranks"] == 3
    assert summary["resumed_from"] >= 150
    assert notes.count("field: done") == 1
    assert names_in(tmp_path) == ["m", "m.log.jsonl", "train.nc"]


def test_bad_input_gets_one_message(tmp_path):
    waves().to_netcdf(tmp_path / "train.nc")
    good, bad = ([PROGRAM, "fit", "dynamics", tmp_path / name, "-o", tmp_path / "m"] for name in ("train.nc", "no.nc"))
    for words in bad, [*good, "--no-such-flag"]:
        output, notes = finished("-n", 2, *words, status=2)
        assert output == ""
        assert notes.count("no.nc") + notes.count("--no-such-flag") == 1
    assert "on rank 1: " in finished("-n", 1, *good, ":", "-n", 1, *bad, status=2)[1]
    assert names_in(tmp_path) == ["train.nc"]


@pytest.mark.parametrize("job", ["dynamics", "stations"])
def test_two_ranks_predict_as_one(tmp_path, job, monkeypatch):
    model = Path(__file__).parents[1] / f"models/{job}-1-default.safetensors"
    if job == "dynamics":
        waves(runs=3).isel(time=[0, 1]).to_netcdf(tmp_path / "given.nc")
        words = ["--given", tmp_path / "given.nc", "--grid", "x=0:1:0.1,y=0:1:0.1", "--steps", 2]
    else:
        ripples().to_csv(tmp_path / "given.csv", index=False)
        words = ["--given", tmp_path / "given.csv", "--at", tmp_path / "given.csv", "--lead", "1d"]
    for environment in os.environ, LOCAL:
        monkeypatch.setitem(environment, "FIELDCAST_RESIDENT_MB", "0")
    notes = run("predict", model, *words, "--threads", 1, "-o", tmp_path / "one.csv").stderr
    assert finished("-n", 2, PROGRAM, "predict", model, *words, "-o", tmp_path / "two.csv")[1] == notes
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "two.csv"), pd.read_csv(tmp_path / "one.csv"), atol=1e-5)
