"""What the benchmarks share: the built program, and a folder to work in."""

import os
import subprocess
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
WORK = BUILD / "bench"
WORK.mkdir(parents=True, exist_ok=True)


def output_of(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE, text=True).stdout


def timed(*words: object) -> tuple[float, float]:
    """A command's seconds and peak gigabytes."""
    began = time.perf_counter()
    with subprocess.Popen([str(word) for word in words], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{words[0]} {words[1]} failed")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e9


def fieldcast(*words: object) -> str:
    return output_of(BUILD / "bin" / "fieldcast", *words)
