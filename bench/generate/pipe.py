"""Geo-FNO's Pipe set on scikit-fem: steady incompressible flow in a pipe with a random centre line, by Q2-Q1 elements.

    u . grad u - viscosity * Laplacian u + grad p = 0,  div u = 0

The outlet is free: viscosity * du/dn = p n. An interrupted run resumes from the cases kept in the folder.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import skfem
from cases import Array, Case, options, random_numbers, save, solve_all, stacked
from scipy import sparse
from scipy.interpolate import CubicHermiteSpline
from scipy.linalg import lapack

VISCOSITY = 0.005
LENGTH = 10.0
TOLERANCE = 1e-6


def centre_line(seed: int, index: int) -> Any:
    random = random_numbers("pipe", seed, index)
    heights = np.concatenate([[0], random.uniform(-2, 2, 4)])
    return CubicHermiteSpline(np.linspace(0, LENGTH, 5), heights, random.uniform(-1, 1, 5))


class Pipe:
    """The discrete equations. A state holds u, v and p in scikit-fem's order."""

    def __init__(self, centre: Any, along: int, across: int) -> None:
        edges = np.linspace(0, LENGTH, along + 1), np.linspace(-0.5, 0.5, across + 1)
        straight = skfem.MeshQuad2.from_mesh(skfem.MeshQuad.init_tensor(*edges))
        x, y = straight.doflocs
        mesh = skfem.MeshQuad2(np.array([x, y + centre(x)]), straight.t)
        self.basis = skfem.Basis(mesh, skfem.ElementQuad2(), intorder=4)
        pressure = self.basis.with_element(skfem.ElementQuad1())
        self.laplacian = skfem.BilinearForm(lambda u, v, _: (u.grad * v.grad).sum(0)).assemble(self.basis)
        self.gradient = [
            skfem.BilinearForm(lambda p, v, _, k=k: -p * v.grad[k]).assemble(pressure, self.basis) for k in (0, 1)
        ]
        i, j = np.rint([x / LENGTH * 2 * along, (y + 0.5) * 2 * across]).astype(int)
        self.grid = np.empty((2 * along + 1, 2 * across + 1), int)
        self.grid[i, j] = np.arange(len(x))
        self.nodes = mesh.doflocs[:, self.grid]
        # Poiseuille flow along the centre line is free of divergence, and holds the boundary values.
        u = 1 - 4 * y**2
        self.start = np.concatenate([u, u * centre(x, 1) * (i > 0), pressure.zeros()])
        # Unknowns in order along the pipe give a narrow band.
        inside = (i > 0) & (j > 0) & (j < 2 * across)
        free = np.flatnonzero(np.concatenate([inside, inside, np.ones(pressure.N, bool)]))
        place = i * (2 * across + 1) + j
        self.free = free[np.argsort(np.concatenate([place, place, place[: pressure.N]])[free], kind="stable")]

    def split(self, state: Array) -> list[Array]:
        return np.split(state, [self.basis.N, 2 * self.basis.N])

    def residual(self, state: Array, viscosity: float) -> Array:
        *velocity, p = self.split(state)
        u, v = (self.basis.interpolate(part) for part in velocity)
        source = skfem.LinearForm(lambda test, w: w.f * test)
        momentum = [
            source.assemble(self.basis, f=u * field.grad[0] + v * field.grad[1])
            + viscosity * (self.laplacian @ part)
            + gradient @ p
            for field, part, gradient in zip((u, v), velocity, self.gradient, strict=True)
        ]
        mass = self.gradient[0].T @ velocity[0] + self.gradient[1].T @ velocity[1]
        return np.asarray(np.concatenate([*momentum, mass])[self.free])

    def jacobian(self, state: Array, viscosity: float) -> Any:
        u, v = (self.basis.interpolate(part) for part in self.split(state)[:2])
        carried = skfem.BilinearForm(lambda trial, test, _: (u * trial.grad[0] + v * trial.grad[1]) * test)
        transport = carried.assemble(self.basis) + viscosity * self.laplacian
        weighted = skfem.BilinearForm(lambda trial, test, w: w.f * trial * test)
        ux, uy, vx, vy = (weighted.assemble(self.basis, f=slope) for slope in (*u.grad, *v.grad))
        gx, gy = self.gradient
        matrix = sparse.bmat([[transport + ux, uy, gx], [vx, transport + vy, gy], [gx.T, gy.T, None]], "csr")
        return matrix[self.free][:, self.free].tocoo()

    def on_grid(self, state: Array) -> Array:
        u, v, p = self.split(state)
        return np.array([u[self.grid], v[self.grid], doubled(doubled(p[self.grid[::2, ::2]]).T).T])


def doubled(values: Array) -> Array:
    """With the mean of each two rows between them."""
    return np.insert(values, np.arange(1, len(values)), (values[1:] + values[:-1]) / 2, axis=0)


def factorised(matrix: Any) -> Callable[[Array], Array]:
    """Banded LU. Single precision is enough, since it only proposes steps and the residual is in double."""
    width = int(np.abs(matrix.row - matrix.col).max())
    band = np.zeros((3 * width + 1, matrix.shape[0]), np.float32, order="F")
    band[2 * width + matrix.row - matrix.col, matrix.col] = matrix.data
    band, pivots, _ = lapack.sgbtrf(band, width, width, overwrite_ab=True)
    return lambda right: lapack.sgbtrs(band, width, width, right, pivots)[0].astype(float)


def newton(pipe: Pipe, start: Array, viscosity: float, tolerance: float) -> Array | None:
    """Damped Newton that keeps its factors while steps shrink fast. None if it stalls."""
    state = start.copy()
    scale = np.linalg.norm(pipe.start)
    residual = pipe.residual(state, viscosity)
    for _ in range(12):
        inverse = factorised(pipe.jacobian(state, viscosity))
        step = inverse(residual)
        for damping in (1, 0.5, 0.25, 0.125):
            trial = state.copy()
            trial[pipe.free] -= damping * step
            residual = pipe.residual(trial, viscosity)
            following = inverse(residual)
            if np.linalg.norm(following) < (1 - damping / 4) * np.linalg.norm(step):
                break
        else:
            return None
        state = trial
        while np.linalg.norm(following) < 0.5 * np.linalg.norm(step) and damping == 1:
            step = following
            state[pipe.free] -= step
            if np.linalg.norm(step) < tolerance * scale:
                return state
            residual = pipe.residual(state, viscosity)
            following = inverse(residual)
        if np.linalg.norm(following) < tolerance * scale:
            return state
    return None


def continued(pipe: Pipe) -> tuple[Array, int]:
    """Raises the Reynolds number from 0 in as few stages as converge. Also gives the number of stages that failed."""
    state, reached, stride, failures = pipe.start, 0.0, 1.0, 0
    while reached < 1:
        share = min(1, reached + stride)
        solved = newton(pipe, state, VISCOSITY / share, TOLERANCE if share == 1 else 1e-3)
        if solved is not None:
            state, reached = solved, share
        else:
            stride, failures = (share - reached) / 2, failures + 1
            if stride < 1e-3:
                raise RuntimeError(f"no convergence below viscosity {VISCOSITY / share:g}")
    return state, failures


def solve(seed: int, along: int, across: int, index: int) -> Case:
    pipe = Pipe(centre_line(seed, index), along, across)
    state, failures = continued(pipe)
    return {"X": pipe.nodes[0], "Y": pipe.nodes[1], "Q": pipe.on_grid(state), "failures": np.array(failures)}


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--along", type=int, default=64, help="elements along the pipe")
    parser.add_argument("--across", type=int, default=16, help="elements across it; the published set has 64")
    args = parser.parse_args()
    kept = args.folder / f"cases-{args.seed}-{args.along}x{args.across}"
    cases = solve_all(partial(solve, args.seed, args.along, args.across), args.train + args.test, args.workers, kept)
    for name in "XYQ":
        save(args.folder / f"Pipe_{name}.npy", stacked(cases, name))
    print("cases that needed continuation:", np.count_nonzero(stacked(cases, "failures")))


if __name__ == "__main__":
    main()
