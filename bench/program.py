"""What the benchmarks share: the built program, and a folder to work in."""

import subprocess
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
WORK = BUILD / "bench"
WORK.mkdir(parents=True, exist_ok=True)


def output_of(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE, text=True).stdout


def fieldcast(*words: object) -> str:
    return output_of(BUILD / "bin" / "fieldcast", *words)
