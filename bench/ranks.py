"""The speed of the Navier-Stokes benchmark's fit on one rank and on several, each with one thread.

Further arguments go to `fieldcast fit`.
"""

import argparse
import json
import shlex
import time

from program import BUILD, WORK, output_of
from protocol import simulated


def timed_fit(launcher: list[object], ranks: int, words: list[object]) -> dict[str, float]:
    """The seconds of each stage after the first report, of the rest, and of the whole command."""
    model = WORK / "ranks.safetensors"
    log = model.with_name(model.name + ".log.jsonl")
    log.unlink(missing_ok=True)
    began = time.monotonic()
    output_of(*launcher, "-n", ranks, BUILD / "bin" / "fieldcast", *words, "-o", model)
    whole = time.monotonic() - began
    moments: dict[str, list[float]] = {}
    for event in map(json.loads, log.read_text().splitlines()):
        if event["event"] == "progress":
            moments.setdefault(event["stage"], []).append(event["seconds"])
    seconds = {"dynamics stages": 0.0, "field stages": 0.0}
    for stage, reports in moments.items():
        seconds[stage.split("-")[0] + " stages"] += reports[-1] - reports[0]
    training = sum(seconds.values())
    return seconds | {"all training": training, "the rest": whole - training, "the whole command": whole}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--runs", type=int, default=256)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--launcher", type=shlex.split, default=[BUILD / "bin" / "mpirun", "-bind-to", "core"])
    args, flags = parser.parse_known_args()
    train = simulated("navier-stokes", "train" if args.runs == 256 else f"train{args.runs}", args.runs, 20, 1)
    words = ["fit", "dynamics", train, "--steps", args.steps, "--threads", 1, "--set", "fallback=false", *flags]
    one, several = (timed_fit(args.launcher, ranks, words) for ranks in (1, args.ranks))
    print(f"| Part | 1 rank | {args.ranks} ranks | Ratio |\n|---|---|---|---|")
    for part, seconds in one.items():
        print(f"| {part.capitalize()} | {seconds:.1f} s | {several[part]:.1f} s | {seconds / several[part]:.2f} |")


if __name__ == "__main__":
    main()
