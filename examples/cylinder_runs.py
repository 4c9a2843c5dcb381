"""Writes solved cases to try the steady job on: ideal flow round a cylinder, as VTU files and a table of speeds."""

import math
import random
import sys
from pathlib import Path

AROUND, OUTWARD = 40, 12


def write_case(path: Path, radius: float, speed: float) -> None:
    """A ring of cells from the cylinder out to a radius of 1, with the velocity and the pressure over density."""
    points, velocities, pressures, corners = [], [], [], []
    for ring in range(OUTWARD):
        for spoke in range(AROUND):
            angle = 2 * math.pi * spoke / AROUND
            place = radius ** (1 - ring / (OUTWARD - 1)) * complex(math.cos(angle), math.sin(angle))
            velocity = (speed * (1 - (radius / place) ** 2)).conjugate()
            points += [place.real, place.imag, 0]
            velocities += [velocity.real, velocity.imag]
            pressures.append((speed**2 - abs(velocity) ** 2) / 2)
            if ring > 0:
                own, beside = ring * AROUND + spoke, ring * AROUND + (spoke + 1) % AROUND
                corners += [own - AROUND, own, beside, beside - AROUND]
    cells = len(corners) // 4

    def array(name: str, kind: str, values: list[float] | list[int], components: int = 1) -> str:
        head = f'Name="{name}" type="{kind}" NumberOfComponents="{components}" format="ascii"'
        return f"<DataArray {head}>{' '.join(map(str, values))}</DataArray>"

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"""<VTKFile type="UnstructuredGrid" version="1.0"><UnstructuredGrid>
<Piece NumberOfPoints="{len(pressures)}" NumberOfCells="{cells}">
<Points>{array("points", "Float64", points, 3)}</Points>
<PointData>{array("p", "Float64", pressures)}{array("U", "Float64", velocities, 2)}</PointData>
<Cells>{array("connectivity", "Int64", corners)}{array("offsets", "Int64", list(range(4, 4 * cells + 1, 4)))}
{array("types", "UInt8", [9] * cells)}</Cells>
</Piece></UnstructuredGrid></VTKFile>
""")


def main(folder: Path) -> None:
    draw = random.Random(0).uniform
    rows = ["case,speed (m/s)"]
    names = [f"train/run_{n:02d}" for n in range(40)] + [f"test/run_{n}" for n in range(40, 48)] + ["new"]
    for name in names:
        speed = round(draw(1, 3), 3)
        write_case(folder / f"{name}.vtu", draw(0.15, 0.4), speed)
        rows.append(f"{Path(name).name},{speed}")
    (folder / "runs.csv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "."))
