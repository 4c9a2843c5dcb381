from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import rejected, run, run_json
from steady_data import bump_cases, channels, fit_steady, relative_error, shuffled, solve, source_cases

MODELS = Path(__file__).parents[1] / "models"


@pytest.fixture(scope="module")
def bump_model(tmp_path_factory):
    return fit_steady(bump_cases(120, 0), tmp_path_factory.mktemp("bumps"), "--set", "fallback=false", steps=400)[0]


def test_scores_are_those_of_the_predictions_and_intervals_cover(bump_model, tmp_path):
    test = bump_cases(60, 1)
    predicted, _ = solve(bump_model, test, tmp_path)
    error = relative_error(predicted.u, test.u)
    assert error < 3e-3
    assert predicted.u.dims == ("run", "point")
    np.testing.assert_array_equal(predicted.y, test.y)
    covered = float(((predicted.u_q05 <= test.u) & (test.u <= predicted.u_q95)).mean())
    assert 0.8 < covered < 0.98
    assert 0.5 < float(predicted.u_error.mean()) / error < 2

    test.to_netcdf(tmp_path / "test.nc")
    report = run_json("evaluate", bump_model, tmp_path / "test.nc")
    assert report["scores"]["u"]["marble"]["relative_l2"] == pytest.approx(error, rel=1e-3)
    assert report["coverage_90"]["u"] == pytest.approx(covered, abs=0.01)
    assert len(report["outside_range"]) == int(predicted.outside_range.sum()) <= 3


@pytest.mark.parametrize("remesh", [False, True])
def test_order_never_changes_the_answer(bump_model, tmp_path, remesh):
    test = bump_cases(12, 2, remesh=remesh)
    mixed, order = shuffled(test, 0)
    expected = np.take_along_axis(solve(bump_model, test, tmp_path)[0].u.values, order, 1)
    np.testing.assert_allclose(solve(bump_model, mixed, tmp_path)[0].u, expected, rtol=1e-6)
    backwards = solve(bump_model, mixed.isel(point=slice(None, None, -1)), tmp_path)[0].u
    np.testing.assert_allclose(backwards[:, ::-1], expected, rtol=1e-6)


@pytest.mark.parametrize(("along", "across"), [(13, 6), (51, 23)])
def test_another_mesh_of_a_shape_gets_its_solution(bump_model, tmp_path, along, across):
    test = bump_cases(10, 3, along, across)
    predicted, notes = solve(bump_model, test, tmp_path)
    assert "not on the fit's mesh" in notes
    assert relative_error(predicted.u, test.u) < 0.015
    assert ((predicted.u_q05 <= test.u) & (test.u <= predicted.u_q95)).mean() > 0.75


def test_any_places_can_be_asked_for_and_those_outside_the_shape_are_doubted(bump_model, tmp_path):
    fine = bump_cases(1, 4, along=33, across=11)
    np.savetxt(
        tmp_path / "at.csv", np.c_[np.r_[fine.x[0], 1], np.r_[fine.y[0], 2]], delimiter=",", header="x,y", comments=""
    )
    predicted, notes = solve(bump_model, bump_cases(1, 4), tmp_path, "--at", tmp_path / "at.csv")
    assert relative_error(predicted.u[:, :-1], fine.u) < 0.01
    assert "1 of the places lie outside" in notes
    assert predicted.u_std[0, -1] > 20 * predicted.u_std[0, :-1].median()


def test_cases_outside_the_training_range_are_named(bump_model, tmp_path):
    test = bump_cases(5, 5)
    test["load"][1] = 3
    test["y"][2] += 0.1 * np.sin(5 * np.pi * test.x[2] / 2) * (0.8 - test.y[2])
    test["x"][3] *= 1000
    test["y"][3] *= 1000
    predicted, notes = solve(bump_model, test, tmp_path)
    assert predicted.outside_range.values.tolist() == [0, 1, 1, 1, 0]
    for cause in "load is 3", "its shape is unlike", "unit of length":
        assert cause in notes
    assert predicted.u_error[1] > 5 * predicted.u_error[0]


def test_a_table_of_parameters_is_enough_for_a_fixed_mesh_with_a_mask(tmp_path):
    x, speed = np.linspace(0, 1, 30), np.linspace(1, 3, 20)
    field = np.where(x > 0.9, np.nan, np.sin(np.outer(speed, x)))
    model, _ = fit_steady(
        xr.Dataset({"u": (("run", "x"), field), "speed": ("run", speed)}, {"x": x}), tmp_path, steps=5
    )
    (tmp_path / "new.csv").write_text("speed\n1.75\n2.5\n")
    run("predict", model, "--given", tmp_path / "new.csv", "-o", tmp_path / "out.nc")
    expected = np.where(x > 0.9, np.nan, np.sin(np.outer([1.75, 2.5], x)))
    np.testing.assert_allclose(xr.load_dataset(tmp_path / "out.nc").u, expected, atol=1e-4)


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (lambda data: data.drop_vars("load"), (), "no parameter load"),
        (lambda data: data.drop_vars("y"), (), "no coordinate y"),
        (lambda data: data, ("--steps", "3"), "about time"),
        (lambda data: data, ("--quantiles", "5"), "quantile"),
    ],
)
def test_bad_requests_are_named(bump_model, tmp_path, change, flags, message):
    change(bump_cases(2, 0)).to_netcdf(tmp_path / "given.nc")
    assert message in rejected("predict", bump_model, "--given", tmp_path / "given.nc", "-o", tmp_path / "o.nc", *flags)
    assert not (tmp_path / "o.nc").exists()


def released_answers(model, folder):
    kind = model.stem.split("-")[-1]
    given = {"rough": source_cases(2, 9), "mirrored": channels(2, 9)}.get(kind, bump_cases(2, 9, remesh=kind == "free"))
    predicted = solve(model, given, folder)[0]
    return np.array([predicted.u, predicted.u_std], np.float32)


@pytest.mark.parametrize("kind", ["classical", "morphing", "mirrored", "free", "rough", "paper"])
def test_released_models_still_give_their_predictions(kind, tmp_path):
    model = MODELS / f"steady-1-{kind}.safetensors"
    np.testing.assert_allclose(released_answers(model, tmp_path), np.load(model.with_suffix(".npy")), atol=2e-3)
