"""Geo-FNO's Elasticity set on scikit-fem: von Mises stress in a unit square with a random hole, pulled at the top.

Strains are of order 1e-4, so the incompressible Rivlin-Saunders solid is linear plane stress with E = 6 (C1 + C2) and
Poisson ratio 1/2. The points are the 3 x 3 Gauss points of nine-node quadrilaterals in rings round the hole.
"""

from functools import partial
from pathlib import Path
from typing import Any

import netCDF4
import numpy as np
import skfem
from cases import Array, Case, options, random_numbers, replacing, save, solve_all, stacked
from scipy import sparse
from scipy.sparse.linalg import splu

YOUNG = 6 * (1.863e5 + 9.79e3)
POISSON = 0.5
TRACTION = 100.0
WAVES = np.arange(1, 6)
# Of a nine-node quadrilateral, in scikit-fem's order.
NODE_OFFSETS = ((0, 0), (2, 0), (2, 2), (0, 2), (1, 0), (2, 1), (1, 2), (0, 1), (1, 1))


def radius(modes: Array, angle: Array) -> Array:
    """0.2 + 0.2 / (1 + exp(g)), for g with covariance 4^2 (-Laplacian + 3^2)^-1 on the circle.

    The ten eigenfunctions are orthonormal on [0, 2 pi): cos(k angle) / sqrt(pi) and sin(k angle) / sqrt(pi), k = 1..5.
    """
    phase = np.outer(angle, WAVES)
    deviation = 4 / np.sqrt(np.pi * (WAVES**2 + 9))
    field = np.cos(phase) @ (deviation * modes[::2]) + np.sin(phase) @ (deviation * modes[1::2])
    return np.asarray(0.2 + 0.2 / (1 + np.exp(field)))


def with_midpoints(edges: Array) -> Array:
    return np.interp(np.arange(2 * len(edges) - 1) / 2, np.arange(len(edges)), edges)


def ring_mesh(modes: Array, around: Array, outward: Array) -> Any:
    """Element edges lie at `around` (0 to 4, whole at the square's corners) and `outward` (0 at the hole to 1)."""
    angle = (with_midpoints(around)[:-1] - 0.5) * np.pi / 2
    ray = np.array([np.cos(angle), np.sin(angle)])
    inner, outer = radius(modes, angle), 0.5 / np.abs(ray).max(0)
    nodes = 0.5 + ray[:, None] * (inner + np.outer(with_midpoints(outward), outer - inner))
    _, rings, rays = nodes.shape
    ring, spoke = np.mgrid[0 : rings - 1 : 2, 0:rays:2].reshape(2, -1)
    elements = np.array([(ring + i) * rays + (spoke + j) % rays for i, j in NODE_OFFSETS])
    return skfem.MeshQuad2(nodes.reshape(2, -1), elements)


def displacement(mesh: Any, degree: int) -> tuple[Any, Array]:
    """The element, and the coefficients of both components."""
    element = skfem.ElementQuad2() if degree == 2 else skfem.ElementQuadP(degree)
    basis = skfem.Basis(mesh, element, intorder=2 * degree)
    # The integral of stress(u) : strain(v), by components, which assembles several times faster than a vector form.
    xx = skfem.BilinearForm(lambda u, v, _: u.grad[0] * v.grad[0]).assemble(basis)
    yy = skfem.BilinearForm(lambda u, v, _: u.grad[1] * v.grad[1]).assemble(basis)
    xy = skfem.BilinearForm(lambda u, v, _: u.grad[1] * v.grad[0]).assemble(basis)
    shear = (1 - POISSON) / 2
    mixed = POISSON * xy + shear * xy.T
    stiffness = YOUNG / (1 - POISSON**2) * sparse.bmat([[xx + shear * yy, mixed], [mixed.T, yy + shear * xx]], "csc")
    top = skfem.FacetBasis(mesh, element, facets=mesh.facets_satisfying(lambda x: x[1] > 1 - 1e-9), dofs=basis.dofs)
    load = np.concatenate([basis.zeros(), skfem.LinearForm(lambda v, _: TRACTION * v).assemble(top)])
    free = basis.complement_dofs(basis.get_dofs(lambda x: x[1] < 1e-9))
    free = np.concatenate([free, free + basis.N])
    solution = np.zeros_like(load)
    solution[free] = splu(stiffness[free][:, free], "MMD_AT_PLUS_A", diag_pivot_thresh=0).solve(load[free])
    return element, solution.reshape(2, -1)


def stress(basis: Any, moved: Array) -> Array:
    """The xx, yy and xy components at the quadrature points."""
    (ux, uy), (vx, vy) = (basis.interpolate(component).grad for component in moved)
    return YOUNG / (1 - POISSON**2) * np.array([ux + POISSON * vy, vy + POISSON * ux, (1 - POISSON) / 2 * (uy + vx)])


def solve(mesh: Any, degree: int) -> Case:
    element, moved = displacement(mesh, degree)
    gauss = skfem.Basis(mesh, element, intorder=4)
    xx, yy, xy = stress(gauss, moved).reshape(3, -1)
    points = np.asarray(gauss.global_coordinates()).reshape(2, -1).T
    return {"XY": points, "sigma": np.sqrt(xx**2 - xx * yy + yy**2 + 3 * xy**2)}


def hole(seed: int, index: int) -> Array:
    return random_numbers("elasticity", seed, index).standard_normal(2 * len(WAVES))


def shared_case(seed: int, per_side: int, layers: int, index: int) -> Case:
    modes = hole(seed, index)
    mesh = ring_mesh(modes, np.linspace(0, 4, 4 * per_side + 1), np.linspace(0, 1, layers + 1))
    return solve(mesh, 2) | {"theta": modes, "rr": radius(modes, np.linspace(0, 2 * np.pi, 42))}


def random_edges(random: np.random.Generator, elements: int) -> tuple[Array, Array]:
    """The edges for `ring_mesh`, uneven, with the number of elements within about a fifth of `elements`."""

    def uneven(count: int) -> Array:
        widths = np.cumsum(random.uniform(0.75, 1.25, count))
        return np.asarray(widths / widths[-1])

    # Rings of at least 28 elements per 108 keep the hole's outline resolved.
    layers = round(np.sqrt(elements / 12)) + int(random.random() < 0.3)
    fewest = max(0.825 * elements / layers, 28 * np.sqrt(elements / 108))
    total = int(random.integers(np.ceil(fewest), max(np.ceil(fewest), 1.235 * elements // layers), endpoint=True))
    sides = total // 4 + (random.permutation(4) < total % 4)
    around = np.concatenate([[0], *(side + uneven(count) for side, count in enumerate(sides))])
    return around, np.concatenate([[0], uneven(layers)])


def remeshed_case(seed: int, elements: int, degree: int, index: int) -> Case:
    random = random_numbers("elasticity mesh", seed, index)
    case = solve(ring_mesh(hole(seed, index), *random_edges(random, elements)), degree)
    order = random.permutation(len(case["sigma"]))
    return {"x": case["XY"][order, 0], "y": case["XY"][order, 1], "sigma": case["sigma"][order]}


def save_padded(path: Path, cases: list[Case], points: int) -> None:
    with replacing(path) as partial_path, netCDF4.Dataset(partial_path, "w") as file:
        file.createDimension("run", len(cases))
        file.createDimension("point", points)
        for name in ("x", "y", "sigma"):
            values = np.full((len(cases), points), np.nan)
            for row, case in zip(values, cases, strict=True):
                row[: len(case[name])] = case[name]
            file.createVariable(name, "f8", ("run", "point"), fill_value=np.nan)[:] = values


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--per-side", type=int, default=9, help="elements along each side of the square")
    parser.add_argument("--layers", type=int, default=3, help="rings of elements")
    parser.add_argument("--remesh", action="store_true", help="give each case its own mesh, and write NetCDF")
    parser.add_argument("--degree", type=int, default=4, help="of the displacement with --remesh; otherwise it is 2")
    args = parser.parse_args()
    count = args.train + args.test
    if args.remesh:
        elements = 4 * args.per_side * args.layers
        cases = solve_all(partial(remeshed_case, args.seed, elements, args.degree), count, args.workers)
        points = max(len(case["sigma"]) for case in cases)
        save_padded(args.folder / "remeshed_train.nc", cases[: args.train], points)
        save_padded(args.folder / "remeshed_test.nc", cases[args.train :], points)
    else:
        cases = solve_all(partial(shared_case, args.seed, args.per_side, args.layers), count, args.workers)
        for name, axis in (("XY", -1), ("sigma", -1), ("rr", -1), ("theta", 0)):
            save(args.folder / f"Random_UnitCell_{name}_10.npy", stacked(cases, name, axis))


if __name__ == "__main__":
    main()
