"""Predictions as the kind of object that was given, and with its labels."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import torch
import xarray as xr

from . import _arrays, _core, _tables
from ._sources import Data, Source, items_of, tensors_in


def times_in(data: Data) -> list[xr.Variable]:
    """The decoded times, without single ones that only describe the data, such as when it was made."""
    return [
        own
        for item in items_of(data)
        if isinstance(item, xr.Dataset)
        for name, own in item.variables.items()
        if (own.ndim > 0 or _core.role_of_name(str(name)) == "time") and _arrays.holds_times(own)
    ]


def fields_like(result: "_core.Arrays", given: Data, where: Any, reading: Mapping[str, Any]) -> Any:
    """The runs are labelled as in `given`, and the places as in `where`, which is `at`, `grid` or None."""
    first, *others = items_of(given)
    if not isinstance(first, xr.Dataset | pd.DataFrame | str | os.PathLike):
        return _arrays.to_mapping(result, bool(tensors_in(given)))
    times = times_in(given)
    decode = bool(times) or isinstance(first, str | os.PathLike)
    fields = _arrays.to_xarray(result, decode=decode, use_cftime=any(map(_arrays.is_cftime, times)) or None)
    # A selection or new names for the axes would put the labels in other places.
    origin = first if isinstance(first, xr.Dataset) and not {"select", "axes"} & set(reading) else None
    if origin is not None and not others:
        fields = _arrays.with_runs(fields, origin)
    if isinstance(where, pd.DataFrame):
        origin = xr.Dataset(coords={"point": where.index.to_flat_index().to_numpy()})
    elif where is not None:
        origin = items_of(where)[0] if isinstance(where, xr.Dataset | xr.DataArray) else None
    elif others:
        origin = None
    return fields if origin is None else _arrays.with_coordinates(fields, origin, set(fields.dims) - {"run", "time"})


def rows_like(columns: "_core.Columns", at: Any, asked: Source, units: dict[str, str]) -> Any:
    """`columns` are those of `asked`, which was made from `at`, and then the answers."""
    own = len(asked.tables[0].columns) if asked.tables else 0
    cells = _tables.to_cells(columns[own:])
    if isinstance(at, Mapping):
        arrays = {name: np.asarray(column) for name, column in cells.items()}
        as_torch = bool(tensors_in(at))
        return {name: torch.from_numpy(a) if as_torch and a.dtype.kind == "f" else a for name, a in arrays.items()}
    rows = at.assign(**cells) if asked.tables else pd.DataFrame(cells, copy=False)
    rows.attrs["units"] = units
    return rows
