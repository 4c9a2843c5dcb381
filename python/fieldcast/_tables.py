"""pandas frames as the library's tables, and back."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core

EPOCH = np.datetime64(0, "s")
SECOND = np.timedelta64(1, "s")


class Column(NamedTuple):
    name: str
    values: NDArray[Any]  # numbers, or codes into `texts`
    texts: list[str] | None = None
    times: str = ""  # "local" or "utc" where the numbers are seconds since 1970


class Table(NamedTuple):
    source: str
    columns: list[Column]


def column_of(name: str, cells: Any) -> Column:
    """Of a series or an index."""
    kind = cells.dtype.kind
    if kind == "M":
        times = pd.DatetimeIndex(cells)
        if times.tz is None:
            return Column(name, (times.to_numpy() - EPOCH) / SECOND, times="local")
        return Column(name, (times.tz_convert(None).to_numpy() - EPOCH) / SECOND, times="utc")
    if kind == "f":
        numbers = cells.to_numpy(np.float32 if cells.dtype == np.float32 else np.float64, na_value=np.nan)
        return Column(name, np.require(numbers, requirements=["C", "A"]))
    if kind == "b":
        return Column(name, cells.to_numpy(np.float64, na_value=np.nan))
    if kind in "iu" and not cells.hasnans and (len(cells) == 0 or cells.max() < 2**63):
        return Column(name, np.require(cells.to_numpy(np.int64), requirements=["C", "A"]))
    try:
        codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    except TypeError:  # lists and the like
        codes, distinct = pd.factorize(cells.map(str), use_na_sentinel=False)
    texts = [cell.decode() if isinstance(cell, bytes) else str(cell) for cell in distinct]
    for missing in np.flatnonzero(pd.isna(distinct)):
        texts[missing] = ""
    return Column(name, codes.astype(np.int32), texts)


def from_pandas(frame: pd.DataFrame, source: str, *, keyed: bool = False) -> Table:
    """The columns, and then the levels of the index that have names or hold times.

    If `keyed`, any other index but the default follows with no heading, as `to_csv` writes it, and may name the runs.
    """
    if isinstance(frame.columns, pd.MultiIndex):
        raise TypeError(f"{source} has several levels of headings; flatten them, or stack() it")
    columns = [column_of(str(name), cells) for name, cells in frame.items()]
    for level, name in enumerate(frame.index.names):
        cells = frame.index.get_level_values(level)
        if name is None and cells.dtype.kind == "M" and not any(column.times for column in columns):
            name = "time"
        if name is not None and name not in frame.columns:
            columns.append(column_of(str(name), cells))
        elif name is None and keyed and not frame.index.equals(pd.RangeIndex(len(frame))):
            columns.append(column_of("", frame.index.to_flat_index()))
    return Table(source, columns)


def to_cells(columns: "_core.Columns") -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for name, values, texts, is_time in columns:
        if texts is not None:
            cells[name] = pd.Index(texts).take(values).array
        else:
            cells[name] = pd.to_datetime(values, unit="s", utc=True).array if is_time else values
    return cells
