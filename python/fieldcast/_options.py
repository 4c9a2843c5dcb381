"""Keywords' values as the texts and the JSON that the compiled part takes."""

import datetime
import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import torch
import xarray as xr

from . import _arrays
from ._calls import InputError

Duration: TypeAlias = str | float | datetime.timedelta | np.timedelta64
Time: TypeAlias = str | datetime.date | np.datetime64


def word(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, datetime.timedelta | np.timedelta64):
        length = pd.Timedelta(value)
        unit = next(unit for unit in ("D", "h", "min", "s", "ms", "us", "ns") if not length % pd.Timedelta(1, unit))
        return f"{length // pd.Timedelta(1, unit)}{unit.lower()}"
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, slice):
        ends = (value.start, value.stop) if value.step is None else (value.start, value.stop, value.step)
        return ":".join("" if end is None else str(end) for end in ends)
    if isinstance(value, tuple):
        return ":".join(map(word, value))
    return str(value)


def words(values: Any) -> list[str]:
    """Those of a list, of one value, or of a text with commas."""
    if isinstance(values, str):
        return [part.strip() for part in values.split(",")]
    if isinstance(values, xr.DataArray | torch.Tensor):
        values = _arrays.as_numpy(values)
    if isinstance(values, np.ndarray):
        values = values.ravel()
    return [word(value) for value in values] if np.iterable(values) else [word(values)]


def flag(value: object) -> str | list[str]:
    if isinstance(value, Mapping):
        return [f"{name}={word(entry)}" for name, entry in value.items()]
    return words(value) if np.iterable(value) and not isinstance(value, str) else word(value)


def options_json(**options: object) -> str:
    """Leaves out what is None."""

    def plain(value: object) -> object:
        if isinstance(value, np.generic | np.ndarray | torch.Tensor):
            return value.tolist()
        if isinstance(value, Mapping):
            return dict(value)
        raise TypeError(f"an option cannot be a {type(value).__name__}")

    return json.dumps(
        {key: value for key, value in options.items() if value is not None}, default=plain, allow_nan=False
    )


def whole(name: str, value: Any) -> int | None:
    if value is not None and not isinstance(value, int | np.integer):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    return None if value is None else int(value)


def spread(quantiles: Sequence[float] | float | None, exceed: Mapping[str, float] | None = None) -> dict[str, Any]:
    levels = None if quantiles is None else [float(level) for level in words(quantiles)]
    thresholds = {name: float(value) for name, value in (exceed or {}).items()}
    if not all(map(math.isfinite, [*(levels or []), *thresholds.values()])):
        raise InputError("quantiles and thresholds must be finite numbers")
    return {"quantiles": levels, "exceed": thresholds}
