"""Times fit and predict through Python beside the command line, on the same data.

Python is given objects and returns them, in a process that has already imported the module. The command is timed
whole, with its start and its files. Each time is the least of several rounds, which alternate between the two.
"""

import argparse
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import fieldcast
from program import BUILD, WORK, timed


def flags_of(keywords: dict[str, Any]) -> list[object]:
    return [word for name, value in keywords.items() for word in (f"--{name}", value)]


def compare(name: str, words: list[object], call: Callable[[], object], rounds: int) -> None:
    command, python = [], []
    for _ in range(rounds):
        command.append(timed(BUILD / "bin/fieldcast", *words)[0])
        began = time.perf_counter()
        call()
        python.append(time.perf_counter() - began)
    print(f"| {name} | {min(command):.2f} | {min(python):.2f} | {min(python) / min(command):.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--threads", type=int, default=2)
    given = parser.parse_args()
    logging.getLogger("fieldcast").setLevel(logging.ERROR)
    jobs: dict[Any, tuple[Any, dict[str, Any], dict[str, Any]]] = {
        "dynamics": (
            fieldcast.simulate("navier-stokes", runs=12, frames=20, resolution=32, burn_in=5),
            {},
            {"grid": "x=0:0.99:0.005,y=0:0.99:0.005", "steps": 10},
        ),
        "steady": (
            fieldcast.simulate("airfoils", runs=100, resolution=48),
            {"target": "pressure"},
            {"grid": "x=-2:2:0.04,y=-2:2:0.04"},
        ),
        "stations": (
            fieldcast.simulate("sensors", stations=60, frames=200),
            {},
            {"grid": "lon=-100:-80:0.05,lat=32:46:0.05"},
        ),
    }
    print("| | Command, s | Python, s | Ratio |\n|---|---|---|---|")
    for job, (data, learning, asking) in jobs.items():
        file, model = WORK / f"python-{job}.{'csv' if job == 'stations' else 'nc'}", WORK / "python.safetensors"
        if job == "stations":
            data = data.drop(columns="elevation")
        data.to_csv(file, index=False) if job == "stations" else data.to_netcdf(file)
        learning |= {"steps": given.steps, "threads": given.threads}
        asking |= {"threads": given.threads}
        words = ["fit", job, file, "-o", model, *flags_of(learning)]
        compare(f"fit {job}", words, partial(fieldcast.fit, job, data, progress=False, **learning), given.rounds)
        words = ["predict", model, "--given", file, "-o", WORK / "python-out.nc", *flags_of(asking)]
        compare(f"predict {job}", words, partial(fieldcast.load(model).predict, data, **asking), given.rounds)


if __name__ == "__main__":
    main()
