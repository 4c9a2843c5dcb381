"""Repeats the first simulation of a `fieldcast simulate shallow-water` file in Dedalus, and prints the differences.

It needs an environment of its own: `micromamba create -p DIR -c conda-forge dedalus xarray netcdf4`.
"""

import argparse
import logging
from pathlib import Path
from typing import Any

import dedalus.public as d3
import numpy as np
import xarray as xr

METRE = 1 / 6.37122e6
SECOND = 1 / 3600
STEPS_PER_HOUR = 6
FIRST_HOUR = 160


def started(longitudes: int, peak: float) -> tuple[Any, Any, Any]:
    """A solver at the disturbed jets, with its height and its vorticity, in Earth radii and hours."""
    sphere = d3.S2Coordinates("phi", "theta")
    grid = d3.Distributor(sphere, dtype=np.float64)
    basis = d3.SphereBasis(sphere, (longitudes, longitudes // 2), radius=1, dealias=3 / 2, dtype=np.float64)
    u, h, constant = grid.VectorField(sphere, bases=basis), grid.Field(bases=basis), grid.Field()
    g, depth = 9.80616 * METRE / SECOND**2, 1e4 * METRE
    nu = 1e5 * METRE**2 / SECOND / (longitudes / 8) ** 2
    coriolis = 2 * 7.292e-5 / SECOND * d3.MulCosine(d3.skew(u))

    phi, theta = grid.local_grids(basis, scales=(1.5, 1.5))
    lon, lat = (phi + np.pi) % (2 * np.pi) - np.pi, np.abs(np.pi / 2 - theta)
    south, north = np.pi / 7, np.pi / 2 - np.pi / 7
    inside = np.maximum((lat - south) * (north - lat), 1e-9)
    u.change_scales(1.5)
    u["g"][0] = peak * METRE / SECOND * np.exp(4 / (north - south) ** 2 - 1 / inside)
    balance = d3.LBVP([h, constant])
    balance.add_equation((g * d3.lap(h) + constant, -d3.div(u @ d3.grad(u) + coriolis)))
    balance.add_equation((d3.ave(h), 0))
    balance.build_solver().solve()
    h.change_scales(1.5)
    ridges = sum(np.exp(-((15 * (np.pi / 4 + side * lat)) ** 2)) for side in (-1, 1))
    h["g"] += 120 * METRE * np.cos(lat) * np.exp(-((3 * lon) ** 2)) * ridges

    flow = d3.IVP([u, h])
    flow.add_equation((d3.dt(u) + coriolis + g * d3.grad(h) + nu * d3.lap(d3.lap(u)), -u @ d3.grad(u)))
    flow.add_equation((d3.dt(h) + depth * d3.div(u) + nu * d3.lap(d3.lap(h)), -d3.div(h * u)))
    return flow.build_solver(d3.RK222), 3000 * h, -2 * d3.div(d3.skew(u))


def as_stored(expression: Any) -> Any:
    """Every second node, as (lat, lon) from the north. Dedalus has (lon, lat) from the south."""
    field = expression.evaluate()
    field.change_scales(1)
    return field["g"].T[::-2, ::2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("runs", type=Path, help="with the default --frames, and a --resolution up to 256")
    ours = xr.open_dataset(parser.parse_args().runs, decode_timedelta=False)
    logging.disable(logging.INFO)
    solver, height, vorticity = started(2 * ours.sizes["lon"], float(ours.jet_speeds.split()[0]))
    print("| Hour | Relative L2 difference, height | Vorticity |\n|---|---|---|")
    for hour in (160, 200, 240, 280, 319):
        while solver.iteration < hour * STEPS_PER_HOUR:
            solver.step(1 / STEPS_PER_HOUR)
        frame = ours.isel(dict(zip(("run", "time"), divmod(hour - FIRST_HOUR, ours.sizes["time"]), strict=True)))
        pairs = (frame.height.values, as_stored(height)), (frame.vorticity.values, as_stored(vorticity))
        differences = (f"{np.linalg.norm(own - theirs) / np.linalg.norm(theirs):.1e}" for own, theirs in pairs)
        print(f"| {hour} | {' | '.join(differences)} |", flush=True)


if __name__ == "__main__":
    main()
