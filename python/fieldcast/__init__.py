"""Learns continuous fields from scientific data, and gives them at any point and time.

    model = fieldcast.fit("stations", frame, minutes=5)
    model.predict(given=frame, at=queries, lead="1d")

The words are those of the command line: a flag such as `--time-format` is the keyword `time_format`.
"""

from . import _check  # noqa: F401 - must come before anything loads the compiled part
from ._build import VERSION as __version__
from ._calls import InputError, Progress, Result
from ._commands import fit, inspect, load, options, simulate
from ._models import DynamicsModel, Model, Signature, StationsModel, SteadyModel

__all__ = [
    "DynamicsModel",
    "InputError",
    "Model",
    "Progress",
    "Result",
    "Signature",
    "StationsModel",
    "SteadyModel",
    "__version__",
    "fit",
    "inspect",
    "load",
    "options",
    "simulate",
]
