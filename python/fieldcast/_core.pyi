# The compiled part, from python/binding. Options are JSON texts, and paths are bytes.
from collections.abc import Callable
from typing import Any, Self, TypeAlias

from numpy.typing import NDArray
from torch import Tensor

from ._sources import Source

# Each array's name, dimensions, values and attributes; and the attributes of them all.
Arrays: TypeAlias = tuple[list[tuple[str, list[str], NDArray[Any], dict[str, Any]]], dict[str, Any]]
# Each column's name, its numbers or codes, the texts that codes stand for, and whether its numbers are times.
Columns: TypeAlias = list[tuple[str, NDArray[Any], list[str] | None, bool]]
# What the command line prints with `--json`, and without.
Printed: TypeAlias = tuple[dict[str, Any], str]

class Call:
    def __init__(
        self,
        threads: int,
        note: Callable[[str], object],
        progress: Callable[[str, int, float, float, float | None], object],
        /,
    ) -> None: ...

class Recipe:
    def __init__(self, data: Source, targets: Source | None, options: str, output: bytes, /) -> None: ...

class Question:
    def __init__(self, given: Source, where: Source | None, forcing: Source | None, options: str, /) -> None: ...

class _Model:
    @classmethod
    def fit(cls, call: Call, recipe: Recipe, start: Self | None, /) -> Self: ...
    @classmethod
    def load(cls, call: Call, path: bytes, device: str, /) -> Self: ...
    @staticmethod
    def options() -> Printed: ...
    def save(self, call: Call, path: bytes, /) -> None: ...
    def summary(self) -> Printed: ...
    def signature(self) -> dict[str, list[str]]: ...
    def mean(
        self,
        call: Call,
        question: Question,
        points: Tensor | None,
        parameters: dict[str, Tensor],
        shape: Tensor | None,
        /,
    ) -> Tensor: ...
    def evaluate(self, call: Call, question: Question, report: bytes, /) -> Printed: ...

class Dynamics(_Model):
    def predict(self, call: Call, question: Question, /) -> Arrays: ...

class Steady(_Model):
    def predict(self, call: Call, question: Question, /) -> Arrays: ...

class Stations(_Model):
    def predict(self, call: Call, question: Question, /) -> Columns: ...
    def map(self, call: Call, question: Question, /) -> Arrays: ...

def inspect(call: Call, data: Source, job: str, /) -> Printed: ...
def simulate(call: Call, options: str, /) -> Any: ...
def job_of(path: bytes, /) -> str: ...
def role_of_name(name: str, /) -> str: ...
def printable(text: str, /) -> str: ...
