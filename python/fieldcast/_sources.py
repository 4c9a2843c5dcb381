"""What a caller gives as data, in the form that the compiled part takes."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import torch
import xarray as xr
from numpy.typing import NDArray

from . import _arrays, _tables
from ._calls import InputError
from ._options import flag

File: TypeAlias = str | os.PathLike[str]
Labelled: TypeAlias = xr.Dataset | xr.DataArray | pd.DataFrame | File
Plain: TypeAlias = NDArray[Any] | torch.Tensor | Mapping[str, Any]
Data: TypeAlias = Labelled | Plain | Sequence[Labelled | Plain]


@dataclass
class Source:
    """Holds one of paths, data sets, tables or the ranges of a grid."""

    paths: list[bytes] = field(default_factory=list)
    datasets: list[_arrays.Dataset] = field(default_factory=list)
    tables: list[_tables.Table] = field(default_factory=list)
    ranges: str = ""
    parameters: _tables.Table | bytes | None = None
    flags: dict[str, str | list[str]] = field(default_factory=dict)
    table_flags: bool = False


def items_of(data: Data) -> list[Any]:
    """Each file, data set, frame or plain array. A lone labelled array becomes a data set."""
    items = list(data) if isinstance(data, list | tuple) else [data]
    return [item.to_dataset(name=item.name or "u") if isinstance(item, xr.DataArray) else item for item in items]


def add_item(source: Source, item: object, name: str, as_table: bool) -> None:
    if isinstance(item, str | os.PathLike):
        source.paths.append(os.fsencode(item))
    elif isinstance(item, pd.DataFrame):
        source.tables.append(_tables.from_pandas(item, name, keyed=not as_table))
    elif isinstance(item, xr.Dataset):
        source.datasets.append(_arrays.from_xarray(item, name))
    elif isinstance(item, Mapping) and as_table:
        add_item(source, pd.DataFrame({key: _arrays.as_numpy(item[key])[()] for key in item}), name, as_table)
    elif isinstance(item, Mapping):
        source.datasets.append(_arrays.from_mapping(item, name))
    elif isinstance(item, np.ndarray | torch.Tensor) and not as_table:
        source.datasets.append(_arrays.from_mapping({"u": item}, name)._replace(bare=True))
    else:
        wanted = "a pandas frame, an xarray data set" if as_table else "an xarray data set, a dict of arrays, an array"
        raise TypeError(f"{name} must be {wanted} or a file's path, not {type(item).__name__}")


def source_of(data: Data, name: str, reading: Mapping[str, Any], *, as_table: bool = False) -> Source:
    """`name` is for messages, and `reading` has the reading flags. Stations take a dict `as_table`."""
    flags = {key: flag(value) for key, value in reading.items() if value is not None and key != "parameters"}
    source = Source(flags=flags, table_flags=as_table)
    items = items_of(data)
    for index, item in enumerate(items):
        add_item(source, item, name if len(items) == 1 else f"{name}[{index}]", as_table)
    if sum(map(bool, (source.paths, source.datasets, source.tables))) != 1:
        raise InputError(f"{name} must hold one kind of data: files, frames, or arrays and data sets")
    parameters = reading.get("parameters")
    if parameters is None:
        return source
    if as_table or isinstance(parameters, str | os.PathLike) != bool(source.paths):
        raise InputError("parameters are for runs and cases: a frame goes with objects, and a CSV file with files")
    source.parameters = (
        os.fsencode(parameters)
        if source.paths
        else _tables.from_pandas(pd.DataFrame(parameters), "parameters", keyed=True)
    )
    return source


def single(data: Data | None, name: str, *, as_table: bool = False) -> Source | None:
    if isinstance(data, list | tuple):
        raise TypeError(f"{name} must be one frame, data set, array or file, not a {type(data).__name__}")
    return None if data is None else source_of(data, name, {}, as_table=as_table)


def grid_of(grid: Any) -> Source | None:
    """Ranges such as `x=0:1:0.1` or `{"x": (0, 1, 0.1)}`, or else whatever has coordinates."""
    if isinstance(grid, Mapping) and not isinstance(grid, xr.Dataset):
        if all(isinstance(axis, tuple) for axis in grid.values()):
            return Source(ranges=",".join(flag(grid)))
        if any(isinstance(axis, tuple) for axis in grid.values()):
            raise InputError(
                "give every axis of `grid` as a tuple (first, last, step), or every one as a list of nodes"
            )
        return single(xr.Dataset(coords={name: _arrays.as_numpy(axis) for name, axis in grid.items()}), "grid")
    if isinstance(grid, str) and "=" in grid and not Path(grid).exists():
        return Source(ranges=grid)
    return single(grid, "grid")


def places_of(at: Data | None, grid: Any, axes: list[str]) -> Source | None:
    """`axes` name the columns of a plain array."""
    if at is not None and grid is not None:
        raise InputError("give `at` or `grid`, not both")
    if isinstance(at, np.ndarray | torch.Tensor):
        if at.ndim != 2 or at.shape[1] != len(axes):
            raise InputError(f"`at` needs a row of {', '.join(axes)} for each point, not the shape {tuple(at.shape)}")
        at = dict(zip(axes, _arrays.as_numpy(at).T, strict=True))
    if isinstance(at, Mapping) and not isinstance(at, xr.Dataset):
        at = xr.Dataset({name: ("point", _arrays.as_numpy(axis)) for name, axis in at.items()})
    return grid_of(grid) if at is None else single(at, "at")


def tensors_in(data: Any) -> list[torch.Tensor]:
    plain = [item for item in items_of(data) if not isinstance(item, xr.Dataset)]
    arrays = [array for item in plain for array in (item.values() if isinstance(item, Mapping) else [item])]
    return [array for array in arrays if isinstance(array, torch.Tensor)]
