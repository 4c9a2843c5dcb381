"""What a call into the library says: notes, progress, results and errors."""

import logging
import math
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

from . import _core

log = logging.getLogger("fieldcast")


class InputError(ValueError):
    """A fault in the data or the options. The message names the place, the cause and the remedy."""

    __module__ = "fieldcast"


class Result(dict[str, Any]):
    """What the command line gives with `--json`. It prints as the command line's table does."""

    def __init__(self, values: dict[str, Any], text: str) -> None:
        super().__init__(values)
        self._text = text

    def __repr__(self) -> str:
        return self._text.rstrip("\n")


class Progress(NamedTuple):
    """Where a stage of training stands. `fraction` is 1 in its last report, and `validation` is mostly None."""

    stage: str
    step: int
    fraction: float
    loss: float
    validation: float | None


Watcher: TypeAlias = bool | Callable[[Progress], object] | None


class Bar:
    """One line for each stage, rewritten after a carriage return, which terminals and notebooks both obey."""

    def __init__(self) -> None:
        self.started = time.monotonic()
        self.width = 0
        self.best = math.inf

    def __call__(self, progress: Progress) -> None:
        if progress.validation is not None:
            self.best = min(self.best, progress.validation)
        line = f"{progress.stage} [{'=' * int(10 * progress.fraction):10}] {time.monotonic() - self.started:.0f} s"
        if math.isfinite(progress.loss):
            line += f", step {progress.step}, loss {progress.loss:.2e}"
        if math.isfinite(self.best):
            line += f", validation {self.best:.2e}"
        print(f"\r{line:{self.width}}", end="", file=sys.stderr, flush=True)
        self.width = len(line)
        if progress.fraction >= 1:
            self.end_line()
            self.best = math.inf

    def end_line(self) -> None:
        if self.width:
            print(file=sys.stderr, flush=True)
        self.width = 0


def is_watched() -> bool:
    """Whether standard error is a terminal or a notebook's cell."""
    return type(sys.stderr).__module__.startswith("ipykernel") or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def calling(threads: int | None = None, progress: Watcher = False) -> Iterator[_core.Call]:
    if threads is not None and not 1 <= threads <= 4096:
        raise InputError(f"threads must be from 1 to 4096, not {threads}")
    bar = Bar()
    if progress is None:
        progress = is_watched()
    watcher = bar if progress is True else progress

    def note(text: str) -> None:
        bar.end_line()
        log.warning("%s", _core.printable(text))

    try:
        yield _core.Call(threads or 0, note, lambda *state: watcher and watcher(Progress(*state)))
    except InputError as error:
        if flag := re.search(r"(?<!\S)--([a-z]+(?:-[a-z]+)*)", str(error)):
            keyword = "from_" if flag[1] == "from" else flag[1].replace("-", "_")
            error.add_note(f"In Python, {flag[0]} is the keyword `{keyword}`.")
        raise
    finally:
        bar.end_line()
