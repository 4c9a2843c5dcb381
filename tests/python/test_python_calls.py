"""How a call behaves in a Python process: errors, notes, progress, Ctrl-C, threads and torch's modes."""

import importlib
import io
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fieldcast
import pandas as pd
import pytest
import torch
import xarray as xr
from conftest import waves
from sensor_data import ripples

MODELS = Path(__file__).parents[1] / "models"
SMALL = waves(runs=4, frames=6).isel(x=slice(None, None, 3), y=slice(None, None, 3))


def fit(**keywords):
    return fieldcast.fit("dynamics", SMALL, **{"steps": 4, "threads": 1, "set": {"fallback": False}} | keywords)


def content_of(model, folder):
    model.save(folder / "model.safetensors")
    return (folder / "model.safetensors").read_bytes()


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: fit(periodc={"x": 1}), TypeError, "'periodc'.*'periodic'"),
        (lambda: fit(zone="UTC"), TypeError, "unexpected keyword argument 'zone'"),
        (lambda: fit(target="u"), TypeError, "is for steady"),
        (lambda: fit(steps=2.5), TypeError, "whole number"),
        (lambda: fit(set={"falback": False}), ValueError, "the nearest is 'fallback'"),
        (lambda: fit(minutes=1), ValueError, "not both"),
        (lambda: fit(resume=True), ValueError, "needs `output`"),
        (lambda: fit(from_model="a", output="./a"), ValueError, "also the model to start from"),
        (lambda: fit().predict(SMALL, grid={"x": (0, 1, 0.1), "y": [0.5]}), ValueError, "every axis"),
        (lambda: fit(device="tpu"), ValueError, "no device 'tpu'"),
        (lambda: fieldcast.fit("dynamic", SMALL), ValueError, "no job 'dynamic'"),
        (lambda: fieldcast.fit("dynamics", ripples()), ValueError, "to_xarray"),
        (lambda: fieldcast.fit("stations", 3), TypeError, "must be a pandas frame"),
        (lambda: fieldcast.inspect(xr.Dataset()), ValueError, "no arrays"),
        (lambda: fieldcast.inspect(pd.DataFrame()), ValueError, "data"),
        (lambda: fieldcast.inspect([]), ValueError, "one kind of data"),
        (lambda: fieldcast.inspect(SMALL * 1j), TypeError, "complex"),
        (lambda: fieldcast.inspect(SMALL.u.values), ValueError, "--axes is the keyword `axes`"),
        (lambda: fieldcast.inspect(ripples().assign(lat=95.0)), ValueError, r"row 0 \(counting from 0\)"),
        (lambda: fieldcast.load(__file__), ValueError, "test_python_calls.py"),
    ],
)
def test_faults_are_ordinary_exceptions(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_notes_are_logged_once(caplog):
    fieldcast.inspect([SMALL.drop_vars("x"), SMALL.drop_vars("x")])
    notes = [(record.name, record.levelname) for record in caplog.records if "x has no coordinates" in record.message]
    assert notes == [("fieldcast", "WARNING")]


@pytest.mark.parametrize(
    ("members", "shown"),
    [({"isatty": lambda _: True}, True), ({"__module__": "ipykernel.iostream"}, True), ({}, False)],
)
def test_the_bar_shows_in_a_terminal_and_a_notebook_only(members, shown, monkeypatch):
    stream = type("Stream", (io.StringIO,), members)()
    monkeypatch.setattr("sys.stderr", stream)
    fit()
    assert ("[==========]" in stream.getvalue()) == shown


def test_ctrl_c_stops_a_fit_that_has_let_go_of_the_gil():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
    training = threading.Event()

    def press():
        training.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press, daemon=True).start()
    # `Event.set` does not wait, so the other thread gets its turn only once the library has let go.
    with pytest.raises(KeyboardInterrupt):
        fit(steps=20000, progress=lambda _: training.set())


def test_a_stopped_fit_resumes_to_the_same_model(tmp_path):
    def stop(progress):
        if progress.fraction == 1:
            raise KeyboardInterrupt

    output = tmp_path / "fitted.safetensors"
    with pytest.raises(KeyboardInterrupt):
        fit(output=output, progress=stop)
    assert [path.name for path in tmp_path.iterdir()] == ["fitted.safetensors.checkpoint"]
    assert fit(output=output, resume=True).summary["resumed_from"] > 0
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_bytes() == content_of(fit(), tmp_path)


def test_one_fit_at_a_time_holds_an_output(tmp_path):
    with pytest.raises(fieldcast.InputError, match="another fit is writing"):
        fit(output=tmp_path / "model", progress=lambda _: fit(output=tmp_path / "model"))


def test_the_callers_modes_of_torch_neither_matter_nor_change(tmp_path):
    expected = content_of(fit(), tmp_path)
    threads, state = torch.get_num_threads(), torch.get_rng_state()
    torch.set_default_dtype(torch.float64)
    try:
        with torch.inference_mode(), torch.autocast("cpu"):
            model = fit()
            assert torch.is_inference_mode_enabled()
        assert torch.get_default_dtype() == torch.float64
    finally:
        torch.set_default_dtype(torch.float32)
    assert content_of(model, tmp_path) == expected
    assert torch.get_num_threads() == threads
    assert torch.get_rng_state().equal(state)


def test_threads_share_a_model():
    model = fieldcast.load(MODELS / "dynamics-2-default.safetensors")

    def forecast(seed):
        return model.predict(waves(seed, 2), steps=2, threads=1)

    with ThreadPoolExecutor(4) as pool:
        for seed, together in enumerate(list(pool.map(forecast, range(8)))):
            xr.testing.assert_identical(together, forecast(seed))


def test_another_torch_is_refused_by_name(monkeypatch):
    built = torch.__version__.partition("+")[0]
    monkeypatch.setattr(torch, "__version__", "2.9.1+cpu")
    with pytest.raises(ImportError, match=f"built for torch {built}, and torch 2.9.1 is installed"):
        importlib.reload(fieldcast._check)
