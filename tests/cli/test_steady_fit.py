from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from conftest import rejected, run, run_json
from steady_data import POINTS, bump_cases, channels, fit_steady, relative_error, shuffled, solve, source_cases

NETWORK = ("--set", "fallback=false")
SMALL_PAPER = ("--preset", "paper", "--set", "field.width=32", "--set", "field.bases=8", "--set", "field.code_size=8")


def errors(summary, target="u"):
    return {method: scores["relative_l2"] for method, scores in summary["scores"][target].items()}


def test_the_best_method_on_validation_answers(tmp_path):
    model, summary = fit_steady(bump_cases(60, 0), tmp_path, steps=5)
    scores = errors(summary)
    assert list(scores) == ["marble", "gaussian-process", "spline", "nearest"]
    assert summary["method"]["u"] == min(scores, key=scores.get) != "marble"
    assert (summary["meshing"], summary["ranks"], summary["resumed_from"]) == ("morphing", 1, 0)
    assert summary["field_points"] > 0
    test = bump_cases(10, 1)
    assert relative_error(solve(model, test, tmp_path)[0].u, test.u) < 1e-3
    assert "gaussian-process" in run("inspect", model).stdout


def test_the_network_learns_cases_with_meshes_of_their_own(tmp_path):
    model, summary = fit_steady(bump_cases(80, 0, remesh=True), tmp_path, *NETWORK, steps=400)
    assert summary["meshing"] == "free"
    for test in bump_cases(8, 1, remesh=True), bump_cases(8, 1, along=45, across=17):
        predicted = solve(model, test, tmp_path)[0].u
        np.testing.assert_array_equal(predicted.isnull(), test.u.isnull())
        assert relative_error(predicted, test.u) < 0.02
    test = bump_cases(3, 1, along=45, across=17)
    holed = test.where((np.hypot(test.x - 1, test.y - 0.55) > 0.22) | (test.run > 0)).assign(load=test["load"])
    assert solve(model, holed, tmp_path)[0].outside_range.values.tolist() == [1, 0, 0]


def test_rough_input_fields_are_learned_where_modes_fail(tmp_path):
    model, summary = fit_steady(source_cases(100, 0), tmp_path, "--set", "lattice.width=16", steps=200)
    assert summary["method"]["u"] == "marble"
    test = source_cases(5, 1)
    assert relative_error(solve(model, test, tmp_path)[0].u, test.u) < 0.2 * errors(summary)["gaussian-process"]


def test_a_solid_in_three_dimensions_with_a_constant_and_a_parameter_over_decades(tmp_path):
    def solids(count, seed):
        random = np.random.default_rng(seed)
        length, decades = random.uniform([[1], [-4]], [[2], [0]], (2, count))[..., None]
        a, b, c = (axis.ravel() for axis in np.meshgrid(*[np.linspace(0, 1, 5)] * 3))
        fields = {"x": a * length, "y": b + 0 * length, "z": c / length, "u": 9 + decades * a + length * b * c}
        fields["k"] = np.full_like(fields["u"], 0.1)
        return xr.Dataset({name: (POINTS, v) for name, v in fields.items()} | {"nu": ("run", 10 ** decades[:, 0])})

    model, _ = fit_steady(solids(40, 0), tmp_path, *NETWORK, steps=300, target="u,k")
    test = solids(6, 1)
    predicted = solve(model, test.drop_vars("k"), tmp_path)[0]
    assert relative_error(predicted.u, test.u) < 3e-3
    assert (predicted.k == 0.1).all()


def test_a_mirror_is_found_with_its_signs_and_only_where_there_is_one(tmp_path):
    def plates(tilt):
        x = np.linspace(-1, 1, 40)
        source = np.random.default_rng(0).normal(size=(60, 4)) @ np.polynomial.chebyshev.chebvander(x, 3).T
        flux = np.tanh(np.gradient(source, axis=1) * 10)
        fields = {"f": source, "u": np.sin(2 * source) + tilt * x * source, "q": flux + tilt * source}
        return xr.Dataset({name: (("run", "x"), v) for name, v in fields.items()}, {"x": x})

    model, summary = fit_steady(plates(0), tmp_path, *NETWORK, steps=200, target="u,q")
    assert summary["mirror"] == "x reversed"
    assert relative_error(solve(model, plates(0).drop_vars("q"), tmp_path)[0].q, plates(0).q) < 0.1
    assert fit_steady(plates(1), tmp_path, steps=1, target="u,q")[1]["mirror"] is None


def test_the_published_pipeline_learns(tmp_path):
    faster = ("--set", "field.rate=1e-3", "--set", "field.hyper_rate=1e-3", "--set", "field.batch=16")
    model, summary = fit_steady(bump_cases(40, 0), tmp_path, *SMALL_PAPER, *faster, steps=400)
    assert summary["method"]["u"] == "marble"
    train, test = bump_cases(40, 0), bump_cases(8, 1)
    of_the_mean = relative_error(np.tile(train.u.mean("run"), (8, 1)), test.u)
    assert relative_error(solve(model, test, tmp_path)[0].u, test.u) < 0.5 * of_the_mean


@pytest.mark.parametrize("remesh", [False, True])
def test_the_order_of_the_training_points_does_not_change_the_model(tmp_path, remesh):
    data, test = bump_cases(20, 0, remesh=remesh), bump_cases(3, 1)
    order = np.random.default_rng(0).permutation(data.sizes["point"])
    first, second = (
        solve(fit_steady(one, tmp_path, *NETWORK)[0], test, tmp_path)[0].u for one in (data, data.isel(point=order))
    )
    np.testing.assert_allclose(first, second, rtol=1e-5)


@pytest.mark.parametrize(
    "kind",
    [{"length": 40}, {"size": 0.02}, {"across": np.r_[0, np.geomspace(1e-7, 1, 19)]}],
    ids=["stretched cells", "slight moves", "boundary layer"],
)
def test_a_moving_mesh_is_recognised_in_any_order(tmp_path, kind):
    data = channels(24, 0, **kind)
    if "across" not in kind:
        data = shuffled(data, 0)[0]
    model, summary = fit_steady(data, tmp_path, steps=1)
    assert summary["meshing"] == "morphing"
    test = shuffled(channels(10, 1, **kind), 1)[0]
    np.testing.assert_allclose(solve(model, test, tmp_path)[0].u, test.u, atol=1e-3)


def test_walls_that_move_less_than_a_free_meshs_spacing_count_as_a_shape(tmp_path):
    def remeshed(count, seed):
        data = channels(count, seed, size=0.03)
        kept = np.random.default_rng(seed).random(data.u.shape) > 0.03
        return data.where(kept | (data.y < 0.05))

    model, summary = fit_steady(remeshed(30, 0), tmp_path, steps=1)
    assert summary["meshing"] == "free"
    test = remeshed(8, 1)
    assert relative_error(solve(model, test, tmp_path)[0].u, test.u) < 0.01


def test_two_nodes_at_one_place_keep_their_own_values(tmp_path):
    def baffled(loads):
        x = np.r_[np.linspace(0, 1, 8), np.linspace(1, 2, 8)]
        u = np.outer(loads, x + 5 * (np.arange(16) > 7))
        return xr.Dataset({"u": (POINTS, u), "x": (POINTS, x + 0 * u), "load": ("run", loads)})

    model, _ = fit_steady(baffled(np.linspace(1, 2, 10)), tmp_path, steps=1)
    np.testing.assert_allclose(solve(model, baffled([1.25]), tmp_path)[0].u, baffled([1.25]).u, atol=1e-4)


def test_a_factorial_design_is_not_trusted_between_its_levels(tmp_path):
    def cases(a, b):
        x = np.linspace(0, 1, 30)
        u = 2 + np.sin(2 * np.outer(a, x)) * np.array(b)[:, None]
        return xr.Dataset({"u": (("run", "x"), u), "a": ("run", a), "b": ("run", b)}, {"x": x})

    model, _ = fit_steady(cases(np.repeat([1, 1.5, 2], 10), np.tile(np.linspace(1, 2, 10), 3)), tmp_path, steps=1)
    test = cases([1.5, 1.25], [1.5, 1.5])
    predicted, notes = solve(model, test, tmp_path)
    assert predicted.outside_range.values.tolist() == [0, 1]
    assert "between the only 3 values" in notes
    assert predicted.u_error[1] > 0.3 * relative_error(predicted.u[1:], test.u[1:])


def test_a_budget_too_short_for_the_network_saves_the_classical_methods(tmp_path):
    bump_cases(10, 0).to_netcdf(tmp_path / "train.nc")
    result = run("fit", "steady", tmp_path / "train.nc", "--target", "u", "-o", tmp_path / "m", "--minutes", 0.01)
    assert "only the classical methods" in result.stderr
    assert "marble" not in result.stdout


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (lambda data: data, ("--target", "v"), "no field v"),
        (lambda data: data.assign(v=data.u), (), "--target"),
        (lambda data: data.isel(run=slice(3)), ("--target", "u"), "4 at least"),
        (lambda data: data.assign(load=data["load"].where(data.run != 2)), ("--target", "u"), "load"),
        (lambda data: data.assign(u=data.u.where(data.run != 2, np.inf)), ("--target", "u"), "inf"),
        (lambda data: data.assign(y=data.y[0] + 0 * data.y).drop_vars("load"), ("--target", "u"), "nothing tells them"),
        (lambda data: data, ("--target", "u", "--history", "2"), "about time"),
        (lambda data: data, ("--target", "u", "--preset", "paper:epa"), "no preset"),
    ],
)
def test_bad_input_is_named(tmp_path, change, flags, message):
    change(bump_cases(8, 0)).transpose("run", ...).to_netcdf(tmp_path / "train.nc")
    assert message in rejected("fit", "steady", tmp_path / "train.nc", "-o", tmp_path / "m", "--steps", 1, *flags)
    assert not (tmp_path / "m").exists()


def test_airfoils_have_the_lift_of_thin_airfoil_theory(tmp_path):
    run("simulate", "airfoils", "--runs", 40, "--resolution", 400, "-o", tmp_path / "a.nc")
    wall = xr.load_dataset(tmp_path / "a.nc").isel(ring=0)
    dx, dy = ((wall[axis].roll(ray=-1) - wall[axis].roll(ray=1)) / 2 for axis in "xy")
    up, back, angle = (wall.pressure * dx).sum("ray"), -(wall.pressure * dy).sum("ray"), np.radians(wall.angle)
    # No drag, and a lift slope of 2 pi that thickness raises by a tenth or so.
    assert abs(back * np.cos(angle) + up * np.sin(angle)).max() < 5e-3
    camber = wall.y.mean("ray")
    slope = np.linalg.lstsq(np.c_[angle, camber], up * np.cos(angle) - back * np.sin(angle))[0][0]
    assert 2 * np.pi < slope < 2.5 * np.pi
    assert run_json("inspect", tmp_path / "a.nc")["cases"] == 40


def test_the_documented_options_are_the_declared_ones():
    assert run("options", "steady").stdout in (Path(__file__).parents[2] / "docs/options.md").read_text()
