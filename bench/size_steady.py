"""A steady fit on 200 large cases, as docs/limits.md reports it."""

import argparse
from pathlib import Path

import netCDF4
import numpy as np
from program import WORK
from size import measure

CASES = 200
MESHES = ("fixed", "moving", "free")


def make_ducts(path: Path, mesh: str, points: int) -> None:
    """Two fields in a 3-D duct, which depend on a speed and, unless the mesh is fixed, on three waves in its roof."""
    random = np.random.default_rng(0)
    side = round((points / 4) ** (1 / 3))
    lines = np.linspace(0, 4, points // side**2), np.linspace(0, 1, side), np.linspace(0, 1, side)
    block = np.stack(np.meshgrid(*lines, indexing="ij")).reshape(3, -1).astype("f4")
    with netCDF4.Dataset(path, "w") as file:
        file.createDimension("run", CASES)
        file.createDimension("point", block.shape[1])
        for name in "xyzpu":
            file.createVariable(name, "f4", ("point",) if mesh == "fixed" and name in "xyz" else ("run", "point"))
        file.createVariable("speed", "f8", ("run",))
        for case in range(CASES):
            speed, waves = random.uniform(1, 2), random.uniform(-0.25, 0.25, 3) * (mesh != "fixed")
            x, y, z = random.random(block.shape, "f4") * block.max(1, keepdims=True) if mesh == "free" else block
            roof = 1 + sum(float(size) * np.sin(k * np.pi / 4 * x) for k, size in enumerate(waves, 1))
            fields = np.sin(speed * x) / roof**2 + y * z, speed * y * (1 - y) * z * (1 - z) / roof
            for name, values in zip("xyzpu", (x, y * roof, z, *fields), strict=True):
                file[name][case if file[name].ndim == 2 else ...] = values
            file["speed"][case] = speed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("meshes", nargs="+", choices=MESHES)
    parser.add_argument("--points", type=int, nargs="+", default=[50_000, 500_000])
    args = parser.parse_args()
    path = WORK / "ducts.nc"
    for mesh in args.meshes:
        for points in args.points:
            make_ducts(path, mesh, points)
            flags = ("--target", "p,u", "--steps", 20, "--set", "symmetry=false", "-o", WORK / "size.safetensors")
            measure(f"{mesh} mesh of {points} points", "fit", "steady", path, *flags)
            path.unlink()


if __name__ == "__main__":
    main()
