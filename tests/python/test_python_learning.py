"""Derivatives of predictions, fine-tuning, and the manual's examples."""

from pathlib import Path

import fieldcast
import numpy as np
import pytest
import torch
import xarray as xr
from conftest import run, waves
from doc_examples import check_manual
from sensor_data import ripples
from steady_data import bump_cases

ROOT = Path(__file__).parents[2]


def saved(name):
    return fieldcast.load(ROOT / f"tests/models/{name}.safetensors", threads=1)


def tracked(values):
    return torch.tensor(values, dtype=torch.float64, requires_grad=True)


def assert_slopes(mean, predicted, tensor, step):
    """`mean` is a tensor made from `tensor`, and `predicted` gives the same from plain values, by way of `predict`."""
    values = tensor.detach().numpy()
    np.testing.assert_allclose(mean.detach().flatten(), np.ravel(predicted(values)), atol=1e-5)
    (slopes,) = torch.autograd.grad(mean.sum(), tensor, retain_graph=True)
    shifts = step * np.eye(values.size).reshape(-1, *values.shape)
    differences = [np.sum(predicted(values + shift) - predicted(values - shift)) / (2 * step) for shift in shifts]
    assert np.abs(differences).max() > 1e-3
    np.testing.assert_allclose(slopes.flatten(), differences, atol=0.03 * np.abs(differences).max())


def test_a_forecast_has_slopes_by_points_and_by_parameters():
    runs = waves(runs=16, frames=8).assign(gain=("run", np.linspace(1, 2, 16)))
    runs["u"] = runs.u + 0.1 * runs.gain * runs.time * (1 + runs.x)
    model, given = fieldcast.fit("dynamics", runs, steps=2, threads=1), runs.isel(run=[3, 9], time=[0])
    assert model.signature[:2] == (["x", "y"], ["u"])
    places = np.array([[0.31, 0.43], [0.62, 0.77]])
    points, gain = tracked(places), tracked([1.2, 1.7])
    mean = model.mean(given, points=points, parameters={"gain": gain}, lead=3)

    def predicted(at=places, gains=(1.2, 1.7)):
        return model.predict(given.assign(gain=("run", list(gains))), at=at, lead=3).u.values

    assert_slopes(mean, predicted, points, 1e-3)
    assert_slopes(mean, lambda gains: predicted(gains=gains), gain, 1e-2)
    (slopes,) = torch.autograd.grad(mean.sum(), points, create_graph=True)
    assert torch.autograd.grad(slopes.sum(), points)[0].abs().max() > 0
    with torch.no_grad():
        assert not model.mean(given, points=points, lead=3).requires_grad


def test_a_design_loop_finds_the_load_that_gives_a_wanted_value():
    model, case = saved("steady-1-classical"), bump_cases(1, 1).drop_vars("u")
    probe, load = np.array([[1.0, 0.5]]), tracked(1.1)

    def predicted(value):
        return model.predict(case.assign(load=("run", [float(value)])), at=probe).u.values

    assert_slopes(model.mean(case, points=probe, parameters={"load": load}), predicted, load, 1e-2)
    wanted = predicted(1.7).item()
    for _ in range(4):
        miss = model.mean(case, points=probe, parameters={"load": load}).sum() - wanted
        load = tracked((load - miss / torch.autograd.grad(miss, load)[0]).item())
    assert load.item() == pytest.approx(1.7, abs=0.01)

    shape = tracked(np.stack([case.x[0], case.y[0]], 1))
    alone = model.mean(shape=shape, parameters={"load": [1.1, 1.7]}, points=probe)
    np.testing.assert_allclose(alone.detach().flatten(), [predicted(1.1).item(), wanted], rtol=1e-5)
    assert torch.autograd.grad(alone.sum(), shape)[0].abs().max() > 0


def test_a_stations_prediction_has_slopes_by_position():
    model, readings = saved("stations-1-default"), ripples()
    rows = {"lon": [11.3, 12.6], "lat": [46.2, 47.1], "time": ["2021-04-20"] * 2, "variable": ["heat"] * 2}
    points = tracked(np.transpose([rows["lon"], rows["lat"]]))

    def predicted(at):
        return model.predict(readings, at=rows | {"lon": at[:, 0], "lat": at[:, 1]})["mean"]

    assert_slopes(model.mean(readings, at=rows, points=points), predicted, points, 2e-3)
    with pytest.raises(fieldcast.InputError, match="detach the other tensors"):
        model.mean(readings, at=rows | {"lon": points[:, 0]})


@pytest.mark.parametrize(
    ("job", "name", "data"),
    [
        ("dynamics", "dynamics-2-default", waves(3, 6)),
        ("steady", "steady-1-morphing", bump_cases(12, 3)),
        ("stations", "stations-1-default", ripples(seed=3)),
    ],
)
def test_fine_tuning_gives_the_command_lines_model(job, name, data, tmp_path):
    file = tmp_path / ("new.nc" if isinstance(data, xr.Dataset) else "new.csv")
    data.to_netcdf(file) if isinstance(data, xr.Dataset) else data.to_csv(file, index=False)
    flags = ("--from-model", ROOT / f"tests/models/{name}.safetensors", "--steps", 3, "--threads", 1)
    run("fit", job, file, "-o", tmp_path / "theirs", *flags)
    fieldcast.fit(job, data, from_model=saved(name), output=tmp_path / "ours", steps=3, threads=1)
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_manual(ROOT / "docs/python.md")
