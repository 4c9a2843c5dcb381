"""Geo-FNO's geometry benchmarks: the mean relative L2 error on the last 200 of 1,200 cases, after fitting 1,000.

The folder holds the files from bench/generate/. Further arguments go to `fieldcast fit`.
"""

import argparse
import json
import resource
import time
from pathlib import Path

from program import WORK, fieldcast

SETS = {
    "elasticity": ("sigma", [f"Random_UnitCell_{name}_10.npy" for name in ("XY", "sigma")]),
    "pipe": ("u", [f"Pipe_{name}.npy" for name in "XYQ"]),
    "naca": ("mach", [f"NACA_Cylinder_{name}.npy" for name in "XYQ"]),
}


def parts(name: str, folder: Path) -> tuple[str, list[object], list[object]]:
    """The target, and the arguments for the training and the test cases."""
    if name == "remeshed":
        return "sigma", [folder / "remeshed_train.nc"], [folder / "remeshed_test.nc"]
    target, names = SETS[name]
    files = [folder / file for file in names]
    return target, [*files, "--select", "run=0:1000"], [*files, "--select", "run=1000:1200"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("name", choices=[*SETS, "remeshed"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--paper", action="store_true", help="use the published preset")
    args, more = parser.parse_known_args()
    target, train, test = parts(args.name, args.folder)
    preset = f"paper:{args.name}" if args.paper else "default"
    model = WORK / f"{args.name}-{preset.split(':')[0]}.safetensors"

    start = time.monotonic()
    fieldcast(
        "fit", "steady", *train, "--target", target, "-o", model, "--preset", preset, "--set", "fallback=false", *more
    )
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{args.name}, {preset}: {time.monotonic() - start:.0f} s, {used.ru_utime + used.ru_stime:.0f} CPU s")
    report = json.loads(fieldcast("evaluate", model, *test, "--json"))
    for method, errors in report["scores"][target].items():
        print(f"{method:<18}{errors['relative_l2']:.2e}")
    print(f"coverage of the 90% intervals: {report['coverage_90'][target]:.1%}")
    print(f"cases named as outside the training range: {len(report['outside_range'])}")


if __name__ == "__main__":
    main()
