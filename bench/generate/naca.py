"""Geo-FNO's NACA set on SU2: steady Euler flow at Mach 0.8 round a randomly deformed NACA 0012 profile.

Needs SU2_CFD on PATH. An interrupted run resumes from the cases kept in the folder.
"""

import os
import subprocess
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from cases import Array, Case, load, options, random_numbers, save, solve_all, stacked
from scipy.interpolate import RBFInterpolator
from scipy.optimize import brentq

# Of the published nodes: round the profile, and outward.
Stride = tuple[int, int]
GAMMA = 1.4
FAR = 40.0
TRAILING_GAP = 1e-5
CONFIG = {
    "SOLVER": "EULER",
    "MACH_NUMBER": 0.8,
    "AOA": 0,
    "GAMMA_VALUE": GAMMA,
    "REF_DIMENSIONALIZATION": "FREESTREAM_PRESS_EQ_ONE",
    "MARKER_EULER": "(wall)",
    "MARKER_FAR": "(far)",
    "CONV_NUM_METHOD_FLOW": "ROE",
    "ENTROPY_FIX_COEFF": 0.02,
    "MUSCL_FLOW": "YES",
    "SLOPE_LIMITER_FLOW": "VAN_ALBADA_EDGE",
    "NUM_METHOD_GRAD": "GREEN_GAUSS",
    "TIME_DISCRE_FLOW": "EULER_IMPLICIT",
    "LINEAR_SOLVER": "FGMRES",
    "LINEAR_SOLVER_PREC": "ILU",
    "LINEAR_SOLVER_ITER": 5,
    "LINEAR_SOLVER_ERROR": 0.1,
    "CONV_FIELD": "RMS_DENSITY",
    "CONV_STARTITER": 0,
    "MESH_FILENAME": "mesh.su2",
    "SOLUTION_FILENAME": "start",
    "RESTART_FILENAME": "end",
    "OUTPUT_FILES": "(RESTART)",
    "OUTPUT_WRT_FREQ": 1000000,
    "HISTORY_OUTPUT": "(ITER, RMS_RES)",
    "SCREEN_WRT_FREQ_INNER": 1000000,
}
NEWTON = {
    "NEWTON_KRYLOV": "YES",
    "NEWTON_KRYLOV_IPARAM": "(0, 0, 1)",
    "NEWTON_KRYLOV_DPARAM": "(0, 0, 0, 1e-5, 1)",
    "LINEAR_SOLVER_ITER": 20,
}
# Tried in turn until one converges, with whether to start from the flows of similar shapes. Without Newton-Krylov,
# strong shocks oscillate for ever above a CFL number of about 100.
ATTEMPTS: tuple[tuple[bool, dict[str, object]], ...] = (
    (True, {"CFL_NUMBER": 1000, "ITER": 30, **NEWTON}),
    (True, {"CFL_NUMBER": 100, "ITER": 400}),
    (False, {"CFL_NUMBER": 60, "ITER": 800}),
    (False, {"CFL_NUMBER": 15, "ITER": 1500}),
)
# Cases start from earlier batches only, so that results do not depend on the number of workers.
BATCH = 10
NEIGHBOURS = 48
# Open MPI and UCX otherwise spend 0.4 s of every start preparing for networks.
ONE_PROCESS = {"OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self", "UCX_MEM_EVENTS": "n", "UCX_MEM_MMAP_HOOK_MODE": "none"}
RESTART_MAGIC = 535532
RESTART_FIELDS = ("x", "y", "Density", "Momentum_x", "Momentum_y", "Energy")


def stretched(first: float) -> Array:
    """51 positions from 0 to 1: 37 steps that grow by 1.02 from `first`, then 13 at the ratio that reaches the end."""
    near = first * 1.02 ** np.arange(37)
    powers = np.arange(13)
    ratio = brentq(lambda ratio: near.sum() + (1.02 * near[-1] * ratio**powers).sum() - 1, 1, 3)
    return np.cumsum(np.concatenate([[0], near, 1.02 * near[-1] * ratio**powers]))


def half_thickness(x: Array) -> Array:
    return np.asarray(0.6 * (0.2969 * np.sqrt(x) - 0.126 * x - 0.3516 * x**2 + 0.2843 * x**3 - 0.1036 * x**4))


def profile(shifts: Array) -> Array:
    """x and y of 121 nodes, from the trailing edge over the upper side and back, moved by the seven box shifts."""
    upper = np.concatenate([np.arange(59, 0, -1) / 59, [1 / 236, 0]])
    x = np.concatenate([upper, upper[-2::-1]])
    y = np.concatenate([half_thickness(upper), -half_thickness(upper[-2::-1])])
    knots = np.linspace(-0.25, 1.25, 4)
    low, high = (np.polyval(np.polyfit(knots, row, 3), x) for row in np.concatenate([[0], shifts]).reshape(2, 4))
    return np.array([x, y + low * (0.5 - y / 0.2) + high * (0.5 + y / 0.2)])


def c_mesh(shifts: Array, every: Stride) -> Array:
    """x and y of every `every`-th node of the published 221 x 51."""
    wall = profile(shifts)
    along = stretched(float(np.hypot(1 / 59, half_thickness(np.array(58 / 59)))) / (FAR - 1))[1:]
    wake = wall[:, :1] * (1 - along) + np.array([[FAR], [0]]) * along
    inner = np.hstack([wake[:, ::-1], wall, wake])
    angle = np.linspace(np.pi / 2, 3 * np.pi / 2, 121)
    side = np.linspace(1, FAR, 51)[1:]
    outer = np.hstack(
        [[side[::-1], np.full(50, FAR)], [1 + FAR * np.cos(angle), FAR * np.sin(angle)], [side, np.full(50, -FAR)]]
    )
    outward = stretched(1 / 2400)
    return np.asarray(inner[..., None] * (1 - outward) + outer[..., None] * outward)[:, :: every[0], :: every[1]]


def node_numbers(every: Stride) -> Array:
    """SU2's number for each node. The two sides of the wake share theirs, but for the trailing edge."""
    numbers = np.arange((220 // every[0] + 1) * (50 // every[1] + 1)).reshape(220 // every[0] + 1, -1)
    wake = 50 // every[0]
    numbers[-wake:, 0] = numbers[wake - 1 :: -1, 0]
    return np.unique(numbers, return_inverse=True)[1].reshape(numbers.shape)


def rows(pattern: str, values: Array) -> str:
    return (pattern + "\n") * len(values) % tuple(values.ravel().tolist())


def mesh_text(points: Array, numbers: Array) -> str:
    """The mesh in SU2's format, with the trailing edge opened by a sliver of a triangle.

    SU2 removes the velocity along each wall node's mean normal. At one sharp trailing node that is the direction of
    the flow, which would stop there and leave a false wake. With a node for each side, it follows each side.
    """
    wake = (len(numbers) - 1) * 50 // 220
    upper, lower = numbers[wake, 0], numbers[-wake - 1, 0]
    points = points.copy()
    points[[upper, lower], 1] += [TRAILING_GAP / 2, -TRAILING_GAP / 2]
    cells = np.stack([numbers[:-1, :-1], numbers[:-1, 1:], numbers[1:, 1:], numbers[1:, :-1]], -1).reshape(-1, 4)
    text = f"NDIME= 2\nNELEM= {len(cells) + 1}\n{rows('9 %d %d %d %d', cells)}"
    text += f"5 {upper} {lower} {numbers[wake - 1, 0]}\n"
    text += f"NPOIN= {len(points)}\n{rows('%.14g %.14g', points)}NMARK= 2\n"
    far = np.concatenate([numbers[0, :-1], numbers[:, -1], numbers[-1, -2::-1]])
    for name, line in (("wall", np.append(numbers[wake:-wake, 0], upper)), ("far", far)):
        text += f"MARKER_TAG= {name}\nMARKER_ELEMS= {len(line) - 1}\n{rows('3 %d %d', np.c_[line[:-1], line[1:]])}"
    return text


def run_su2(mesh: Array, every: Stride, start: Array | None, settings: dict[str, object]) -> tuple[Array, Array]:
    """Density, momentum and energy at SU2's nodes, and log10 of the density residual at each iteration."""
    numbers = node_numbers(every)
    points = np.empty((numbers.max() + 1, 2))
    points[numbers] = np.moveaxis(mesh, 0, -1)
    config = CONFIG | settings | {"RESTART_SOL": "NO" if start is None else "YES"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "mesh.su2").write_text(mesh_text(points, numbers))
        (folder / "flow.cfg").write_text("".join(f"{key}= {value}\n" for key, value in config.items()))
        if start is not None:
            header = np.array([RESTART_MAGIC, len(RESTART_FIELDS), len(points), 0, 0], np.int32).tobytes()
            names = np.array(RESTART_FIELDS, "S33").tobytes()
            (folder / "start.dat").write_bytes(header + names + np.hstack([points, start]).tobytes())
        result = subprocess.run(
            ["SU2_CFD", "flow.cfg"], cwd=folder, env=ONE_PROCESS | os.environ, capture_output=True, text=True
        )
        if result.returncode:
            raise RuntimeError(f"SU2_CFD failed:\n{result.stdout[-1000:]}{result.stderr[-1000:]}")
        fields = int(np.fromfile(folder / "end.dat", np.int32, 2)[1])
        state = np.fromfile(folder / "end.dat", count=len(points) * fields, offset=20 + 33 * fields)
        state = state.reshape(-1, fields)[:, 2:6]
        return state, np.loadtxt(folder / "history.csv", delimiter=",", skiprows=1, usecols=3, ndmin=1)


def primitive(state: Array) -> Array:
    """Density, both velocities, pressure and Mach number."""
    density, u, v = state[:, 0], state[:, 1] / state[:, 0], state[:, 2] / state[:, 0]
    pressure = (GAMMA - 1) * (state[:, 3] - density * (u**2 + v**2) / 2)
    return np.array([density, u, v, pressure, np.sqrt((u**2 + v**2) * density / (GAMMA * pressure))])


def shape(seed: int, index: int) -> Array:
    return random_numbers("naca", seed, index).uniform(-0.05, 0.05, 7)


def first_guess(shapes: Array, index: int, kept: Path) -> Array | None:
    """The solved flows of the nearest shapes, interpolated to this one. It changes only the number of iterations."""
    nearest = np.argsort(np.linalg.norm(shapes[: index - index % BATCH] - shapes[index], axis=1))[:NEIGHBOURS]
    if len(nearest) == 0:
        return None
    weights = RBFInterpolator(shapes[nearest], np.eye(len(nearest)), kernel="cubic")(shapes[[index]])[0]
    if len(nearest) < 20:  # Too few to interpolate safely in seven dimensions.
        weights = np.eye(len(nearest))[0]
    return np.asarray(np.tensordot(weights, [load(kept, other)["state"] for other in nearest], 1))


def solve(shapes: Array, every: Stride, residual: float, kept: Path, index: int) -> Case:
    mesh, guess = c_mesh(shapes[index], every), first_guess(shapes, index, kept)
    tried: list[Case] = []
    for attempt, (warm, settings) in enumerate(ATTEMPTS):
        if warm and guess is None:
            continue
        limit = {"CONV_RESIDUAL_MINVAL": residual}
        with suppress(RuntimeError):  # SU2 reports divergence as an error.
            state, history = run_su2(mesh, every, guess if warm else None, settings | limit)
            tried.append({"state": state, "attempt": np.array(attempt), "residual": history[-1]})
            if history[-1] <= residual:
                break
    if not tried:
        raise RuntimeError(f"case {index} diverged")
    # The limiter can keep a shock trembling. Leaving such a case out would make the set easier.
    return min(tried, key=lambda case: float(case["residual"]))


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--every-around", type=int, choices=(1, 2, 5), default=2, help="of the published 221 nodes")
    parser.add_argument("--every-outward", type=int, choices=(1, 2, 5), default=2, help="of the published 51 nodes")
    parser.add_argument("--residual", type=float, default=-7.0, help="log10 of the RMS density residual to reach")
    args = parser.parse_args()
    every = (args.every_around, args.every_outward)
    shapes = np.array([shape(args.seed, index) for index in range(args.train + args.test)])
    kept = args.folder / f"cases-{args.seed}-{every[0]}x{every[1]}{args.residual:+g}"
    cases = solve_all(partial(solve, shapes, every, args.residual, kept), len(shapes), args.workers, kept, BATCH)
    meshes = np.array([c_mesh(shifts, every) for shifts in shapes])
    numbers = node_numbers(every)
    save(args.folder / "NACA_Cylinder_X.npy", meshes[:, 0])
    save(args.folder / "NACA_Cylinder_Y.npy", meshes[:, 1])
    flows = np.array([primitive(case["state"])[:, numbers] for case in cases])
    # The published mesh has one node at the trailing edge, and so one value.
    edge = [50 // every[0], -1 - 50 // every[0]]
    flows[:, :, edge, 0] = flows[:, :, edge, 0].mean(-1, keepdims=True)
    save(args.folder / "NACA_Cylinder_Q.npy", flows)
    print("cases that converged at each attempt:", np.bincount(stacked(cases, "attempt"), minlength=len(ATTEMPTS)))
    print(
        "residuals of those that did not:",
        [float(case["residual"]) for case in cases if case["residual"] > args.residual],
    )


if __name__ == "__main__":
    main()
