"""What the generators share: their options, each case's random numbers, and running and storing the cases."""

import argparse
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Case = dict[str, Array]


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="for the files")
    parser.add_argument("--train", type=int, default=1000, help="number of training cases, which come first")
    parser.add_argument("--test", type=int, default=200, help="number of test cases")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1, help="processes")
    return parser


def random_numbers(purpose: str, seed: int, index: int) -> np.random.Generator:
    """A stream for one case, so that the case depends on neither the mesh nor the order of work."""
    return np.random.default_rng([zlib.crc32(purpose.encode()), seed, index])


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A name to write to, which becomes `path` once complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"partial-{path.name}")
    yield partial
    partial.replace(path)


def save(path: Path, values: Array) -> None:
    with replacing(path) as partial:
        np.save(partial, np.ascontiguousarray(values))


def stacked(cases: list[Case], name: str, axis: int = 0) -> Array:
    return np.stack([case[name] for case in cases], axis)


def load(kept: Path, index: int) -> Case:
    with np.load(kept / f"{index}.npz") as stored:
        return dict(stored)


def solve_all(
    solve: Callable[[int], Case], count: int, workers: int, kept: Path | None = None, batch: int = 100
) -> list[Case]:
    """Cases 0 to `count` - 1, one batch after another. Each is stored in `kept`, and not solved if already there."""
    done = {index: load(kept, index) for index in range(count) if kept and (kept / f"{index}.npz").exists()}
    start = time.monotonic()
    with ProcessPoolExecutor(workers) as pool:
        for first in range(0, count, batch):
            missing = [index for index in range(first, min(first + batch, count)) if index not in done]
            for index, case in zip(
                missing, pool.map(solve, missing) if workers > 1 else map(solve, missing), strict=True
            ):
                done[index] = case
                if kept:
                    with replacing(kept / f"{index}.npz") as partial:
                        np.savez(partial, allow_pickle=False, **case)
            if missing:
                print(f"{len(done)} of {count} cases, {time.monotonic() - start:.0f} s", flush=True)
    return [done[index] for index in range(count)]
