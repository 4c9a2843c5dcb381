"""xarray, NumPy and torch objects as the library's labelled arrays, and back."""

import json
import math
import re
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
import xarray as xr
from numpy.typing import NDArray

from . import _core

MILLISECONDS = {"day": 86_400_000, "hour": 3_600_000, "minute": 60_000, "second": 1000}
PACKING = ("_FillValue", "missing_value", "scale_factor", "add_offset", "_Unsigned")
VALID_RANGE = ("valid_range", "valid_min", "valid_max")
TIMES_OF_A_RESULT = ("time", "lead", "start", "valid_time")


class Array(NamedTuple):
    name: str
    dimensions: list[str]
    values: NDArray[Any] | list[str]  # texts are the names of runs
    attributes: str
    packed_as: np.dtype[Any] | None = None  # where the attributes are still to be applied


class Dataset(NamedTuple):
    source: str
    arrays: list[Array]
    attributes: str = "{}"
    bare: bool = False


def as_numpy(values: Any) -> NDArray[Any]:
    if isinstance(values, torch.Tensor):
        return (values.float() if values.dtype is torch.bfloat16 else values).numpy(force=True)
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.nan, values.data)
    return np.asarray(values)


def as_floats(name: str, values: NDArray[Any]) -> NDArray[Any]:
    """The same memory, unless it is of another type than float32 or float64, or out of order."""
    if values.dtype.kind not in "biuf":
        raise TypeError(f"{name} holds {values.dtype}; give real numbers, or dates in an xarray data set")
    single = values.dtype.kind == "f" and values.dtype.itemsize <= 4
    return np.require(values, np.float32 if single else np.float64, ["C", "A", "E"])


def as_json(attributes: Mapping[Any, Any]) -> str:
    """The attributes that a NetCDF file would give: texts and finite numbers."""
    kept: dict[str, object] = {}
    for name, value in attributes.items():
        plain = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        entries = plain if isinstance(plain, list | tuple) else [plain]
        if isinstance(plain, str):
            kept[str(name)] = plain.strip()
        elif entries and all(isinstance(entry, int | float) and math.isfinite(entry) for entry in entries):
            kept[str(name)] = entries[0] if len(entries) == 1 else entries
    return json.dumps(kept)


def is_cftime(variable: xr.Variable) -> bool:
    return variable.dtype == object and variable.size > 0 and hasattr(variable.values.flat[0], "calendar")


def holds_times(variable: xr.Variable) -> bool:
    return variable.dtype.kind in "mM" or is_cftime(variable)


def encoded_times(variable: xr.Variable) -> xr.Variable:
    """As `to_netcdf` would write them, in the units of the file that they came from."""
    values = variable.values if isinstance(variable.dtype, np.dtype) else variable.data.tz_convert(None).to_numpy()
    encoding = {key: variable.encoding[key] for key in ("units", "calendar") if key in variable.encoding}
    attributes = {key: value for key, value in variable.attrs.items() if key not in ("units", "calendar")}
    coder = xr.coders.CFTimedeltaCoder() if variable.dtype.kind == "m" else xr.coders.CFDatetimeCoder()
    return coder.encode(xr.Variable(variable.dims, values, attributes, {**encoding, "dtype": np.dtype(float)}))


def from_xarray(data: xr.Dataset, source: str) -> Dataset:
    auxiliary = {str(name): set(data[name].dims) for name in data.coords if name not in data.dims}
    arrays = []
    for key, variable in data.variables.items():
        name, dimensions = str(key), [str(dimension) for dimension in variable.dims]
        if holds_times(variable):
            variable = encoded_times(variable)
        # xarray leaves a valid range unapplied, and in the file's terms. After arithmetic, it is out of date.
        limited = "dtype" in variable.encoding and any(key in variable.attrs for key in VALID_RANGE)
        if limited and any(key in variable.encoding for key in PACKING):
            variable = xr.conventions.encode_cf_variable(variable, name=name)
        packed_as = variable.dtype if limited or any(key in variable.attrs for key in PACKING) else None
        attributes = dict(variable.attrs)
        if key in data.data_vars and auxiliary:
            own = [other for other, spanned in auxiliary.items() if spanned <= set(variable.dims)]
            attributes["coordinates"] = " ".join([*own, attributes.get("coordinates", "")])
        if variable.dtype.kind not in "OSUT":
            arrays.append(Array(name, dimensions, as_floats(name, variable.values), as_json(attributes), packed_as))
        elif dimensions == [name] and _core.role_of_name(name) == "run":
            labels = [label.decode() if isinstance(label, bytes) else str(label) for label in variable.values.tolist()]
            arrays.append(Array(name, dimensions, labels, "{}"))
        elif key in data.data_vars and variable.dtype == object and variable.ndim > 1:
            raise TypeError(f"{source}: {name} holds Python objects; convert it with astype(float), or drop it")
    return Dataset(source, arrays, as_json(data.attrs))


def from_mapping(data: Mapping[str, Any], source: str) -> Dataset:
    """Arrays with no names for their axes, as in an .npz file."""
    return Dataset(source, [Array(name, [], as_floats(name, as_numpy(data[name])), "{}") for name in data])


def decoded_times(variable: xr.Variable, use_cftime: bool | None) -> xr.Variable:
    """Dates or durations, unless the units are none of xarray's, as months are not."""
    found = re.fullmatch(r"(\w+?)s?( since -?\d.*)?", variable.attrs.get("units", ""))
    if not found or not (found[1] in MILLISECONDS or found[1].endswith("second")):
        return variable
    exact = variable.copy(deep=False)
    if found[1] in MILLISECONDS and np.abs(variable.values).max() * MILLISECONDS[found[1]] < 2**53:
        # An hour is no exact fraction of a day, and would come out some nanoseconds short.
        milliseconds = variable.values * MILLISECONDS[found[1]]
        if found[2] or np.allclose(milliseconds, np.round(milliseconds), rtol=1e-12, atol=0):
            exact = variable.copy(data=np.round(milliseconds).astype(np.int64))
            exact.attrs["units"] = "milliseconds" + (found[2] or "")
    coder = xr.coders.CFDatetimeCoder(use_cftime) if found[2] else xr.coders.CFTimedeltaCoder(decode_via_units=True)
    decoded = coder.decode(exact).load()
    decoded.encoding.update(units=variable.attrs["units"], dtype=np.dtype(float))
    return decoded


def to_xarray(result: "_core.Arrays", *, decode: bool, use_cftime: bool | None = None) -> xr.Dataset:
    arrays, shared = result
    variables, coordinates = {}, set()
    for name, dimensions, values, attributes in arrays:
        coordinates.update(attributes.pop("coordinates", "").split())
        variables[name] = xr.Variable(dimensions, values, attributes)
        if decode and name in TIMES_OF_A_RESULT:
            variables[name] = decoded_times(variables[name], use_cftime)
    return xr.Dataset(variables, attrs=shared).set_coords(sorted(coordinates & set(variables)))


def with_coordinates(result: xr.Dataset, origin: xr.Dataset, dimensions: set[Hashable]) -> xr.Dataset:
    """Adds the coordinates that `origin` has along these dimensions, such as the names of points or a projection."""

    def carries_over(name: Hashable, own: xr.Variable) -> bool:
        if any(key not in dimensions or result.sizes.get(key) != size for key, size in own.sizes.items()):
            return False
        if name not in result.variables:
            return own.ndim > 0 or not holds_times(own)  # one time of the start is not that of a forecast
        made = result.variables[name]
        return name in result.coords and made.dims == own.dims and np.array_equal(made.values, own.values)

    names = [name for name in origin.coords if carries_over(name, origin.variables[name])]
    kept = origin.drop_vars([name for name in origin.variables if name not in names]).copy()
    for name in set(names) & set(result.variables):
        kept.variables[name].attrs = result.variables[name].attrs | kept.variables[name].attrs
    return result.drop_vars(names, errors="ignore").assign_coords(kept.coords)


def with_runs(result: xr.Dataset, given: xr.Dataset) -> xr.Dataset:
    """Labels the result's runs as the given ones are, whatever their dimension's name or the labels' type."""
    for name, size in given.sizes.items():
        if _core.role_of_name(str(name)) == "run" and size == result.sizes["run"]:
            others = [key for key in given.variables if key not in given.coords or given[key].dims != (name,)]
            labels = given.drop_vars(others)
            if name != "run" and name in labels.dims:
                labels = labels.rename({name: "run"})
            return with_coordinates(result.drop_vars("run") if "run" in labels.coords else result, labels, {"run"})
    return result


def to_mapping(result: "_core.Arrays", as_torch: bool) -> dict[str, Any]:
    return {name: torch.from_numpy(values) if as_torch else values for name, _, values, _ in result[0]}
