"""The fitted models. Each method hands its arguments to the library, and labels what comes back as they were."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np
import torch
import xarray as xr

from . import _arrays, _core
from ._calls import InputError, Result, calling
from ._options import Duration, Time, options_json, spread, whole, word, words
from ._results import fields_like, rows_like, times_in
from ._sources import Data, File, Source, grid_of, items_of, places_of, single, source_of, tensors_in

Core = TypeVar("Core", _core.Dynamics, _core.Steady, _core.Stations)


class Signature(NamedTuple):
    """What a model takes and gives, in the order in which tensors hold them."""

    axes: list[str]
    outputs: list[str]
    inputs: list[str]
    parameters: list[str]  # a stations model's are its covariates
    forcings: list[str]


class Model(Generic[Core]):
    """What `fit` and `load` return. A model never changes, so threads may share it, and it can be pickled.

    Each method that reads data takes the command line's reading flags as further keywords, such as `variables=["u"]`.
    """

    job: ClassVar[str]
    _kind: type[Core]

    def __init__(self, core: Core, name: str = "") -> None:
        self._core: Core = core
        self._name = name.encode(errors="replace").decode()  # of its file, for a report

    @classmethod
    def _load(cls, path: File, device: str, name: str, threads: int | None = None) -> Self:
        with calling(threads) as call:
            return cls(cls._kind.load(call, os.fsencode(path), device), name)

    @classmethod
    def _from_bytes(cls, content: bytes, name: str) -> Self:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "model.safetensors")).write_bytes(content)
            return cls._load(path, "cpu", name)

    def __reduce__(self) -> tuple[object, ...]:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "model.safetensors"))
            return self._from_bytes, (path.read_bytes(), self._name)

    def __repr__(self) -> str:
        summary = self.summary
        methods = ", ".join(f"{_core.printable(name)} by {method}" for name, method in summary["method"].items())
        return f"<fieldcast.{type(self).__name__}: {methods}>\n{summary}"

    @property
    def summary(self) -> Result:
        """The fit's validation scores beside the baselines', the method that answers, and the settings."""
        return Result(*self._core.summary())

    @property
    def signature(self) -> Signature:
        """The names of its axes, variables and parameters."""
        return Signature(**self._core.signature())

    def save(self, path: File) -> None:
        """Writes the file that `load`, the command line, C++ and C all read. A failure harms no earlier file."""
        with calling() as call:
            self._core.save(call, os.fsencode(path))

    def _mean(
        self,
        call: _core.Call,
        question: _core.Question,
        constants: list[Any],
        points: Any,
        parameters: Mapping[str, Any] | None,
        shape: Any = None,
    ) -> torch.Tensor:
        if any(tensor.requires_grad for constant in constants for tensor in tensors_in(constant)):
            raise InputError("derivatives are by `points`, `parameters` and `shape` only; detach the other tensors")

        def tensor(values: Any) -> Any:
            return (
                values if values is None or isinstance(values, torch.Tensor) else torch.tensor(np.array(values, float))
            )

        named = {name: tensor(values) for name, values in (parameters or {}).items()}
        mean = self._core.mean(call, question, tensor(points), named, tensor(shape))
        return mean if torch.is_grad_enabled() else mean.detach()

    def _evaluate(
        self, data: Data, report: File | None, threads: int | None, reading: Mapping[str, Any], **options: object
    ) -> Result:
        with calling(threads) as call:
            source = source_of(data, "data", reading, as_table=self.job == "stations")
            question = _core.Question(source, None, None, options_json(model_name=self._name, **options))
            return Result(*self._core.evaluate(call, question, os.fsencode(report or "")))


class DynamicsModel(Model[_core.Dynamics]):
    """Forecasts a field at any point and time."""

    job = "dynamics"
    _kind = _core.Dynamics

    def predict(
        self,
        given: Data,
        *,
        at: Data | None = None,
        grid: Any = None,
        steps: int | None = None,
        times: Sequence[Duration] | Duration | None = None,
        lead: Duration | None = None,
        forcing: Data | None = None,
        quantiles: Sequence[float] | float | None = None,
        exceed: Mapping[str, float] | None = None,
        threads: int | None = None,
        **reading: Any,
    ) -> Any:
        """Forecasts each run from its last frame.

        Args:
            given: The runs to go on with.
            at: Points, with a column for each axis. By default the forecast is at the given points.
            grid: Ranges such as `"x=0:1:0.1,y=0:1:0.1"`, a dict of each axis's nodes, or a data set whose grid to use.
            steps: Gives `steps + 1` frames, the start's reconstruction first. By default, the validated horizon.
            times: In place of `steps`, times after the start, such as `[0.5, 1]` or `["6h", "2d"]`.
            lead: One such time.
            forcing: The forcing series over the forecast.
            quantiles: By default 0.05 and 0.95.
            exceed: By variable, a value whose chance of being exceeded is wanted.
            threads: By default, as many as torch uses.

        Returns:
            A data set over (run, time, ...) in which `u` has `u_std`, `u_q05` and so on beside it. Where plain arrays
            or tensors were given, a dict of the same.
        """
        with calling(threads) as call:
            options = options_json(**self._leads(given, steps, times, lead), **spread(quantiles, exceed))
            sources = (
                source_of(given, "given", reading),
                places_of(at, grid, self.signature.axes),
                single(forcing, "forcing"),
            )
            result = self._core.predict(call, _core.Question(*sources, options))
        return fields_like(result, given, grid if at is None else at, reading)

    def mean(
        self,
        given: Data,
        *,
        points: torch.Tensor | None = None,
        parameters: Mapping[str, torch.Tensor | float] | None = None,
        steps: int | None = None,
        times: Sequence[Duration] | Duration | None = None,
        lead: Duration | None = None,
        forcing: Data | None = None,
        **reading: Any,
    ) -> torch.Tensor:
        """The forecast as float64 [runs, times, points, outputs], which torch can differentiate.

        `points` are [points, axes], and by default the given ones. Each of `parameters` is one number, or one for each
        run, and takes the place of the given one. The rest is as in `predict`.
        """
        with calling() as call:
            options = options_json(**self._leads(given, steps, times, lead))
            question = _core.Question(source_of(given, "given", reading), None, single(forcing, "forcing"), options)
            return self._mean(call, question, [given, forcing], points, parameters)

    @staticmethod
    def _leads(given: Data, steps: int | None, times: object, lead: object) -> dict[str, object]:
        if times is not None and lead is not None:
            raise InputError("give `lead` or `times`, not both")
        chosen = times if lead is None else lead
        leads = [] if chosen is None else words(chosen)
        if chosen is not None and not leads:
            raise InputError("`times` is empty; give one time at least")
        # A bare number counts the units of a file's times, which dates in memory do not have.
        if any(text[-1:].isdigit() and text.strip("0.") for text in leads) and times_in(given):
            raise InputError(f"the given times are dates or durations, so {', '.join(leads)} needs a unit, as in '6h'")
        return {"steps": whole("steps", steps), "times": leads}

    def evaluate(
        self,
        data: Data,
        *,
        horizon: int | None = None,
        report: File | None = None,
        threads: int | None = None,
        **reading: Any,
    ) -> Result:
        """Errors by lead beside the baselines', up to `horizon` steps, on runs that the model has not seen.

        `report` names an HTML page to write about them.
        """
        return self._evaluate(data, report, threads, reading, horizon=whole("horizon", horizon))


class SteadyModel(Model[_core.Steady]):
    """Gives the solution of a new case from its shape, input fields and parameters."""

    job = "steady"
    _kind = _core.Steady

    def predict(
        self,
        given: Data,
        *,
        at: Data | None = None,
        grid: Any = None,
        quantiles: Sequence[float] | float | None = None,
        threads: int | None = None,
        **reading: Any,
    ) -> Any:
        """Solves each case.

        Args:
            given: The cases. Where they differ only in parameters, a frame with a row for each will do.
            at: Points, with a column for each axis. By default each case's own.
            grid: Ranges such as `"x=0:1:0.1,y=0:1:0.1"`, a dict of each axis's nodes, or a data set whose grid to use.
            quantiles: By default 0.05 and 0.95.
            threads: By default, as many as torch uses.

        Returns:
            A data set over (run, ...) in which a target `u` has `u_std`, `u_q05`, `u_q95` and `u_error` beside it.
            Where plain arrays or tensors were given, a dict of the same.
        """
        with calling(threads) as call:
            sources = source_of(given, "given", reading), places_of(at, grid, self.signature.axes), None
            result = self._core.predict(call, _core.Question(*sources, options_json(**spread(quantiles))))
        return fields_like(result, given, grid if at is None else at, reading)

    def mean(
        self,
        given: Data | None = None,
        *,
        points: torch.Tensor | None = None,
        parameters: Mapping[str, torch.Tensor | float] | None = None,
        shape: torch.Tensor | None = None,
        **reading: Any,
    ) -> torch.Tensor:
        """The targets as float64 [cases, points, outputs], which torch can differentiate.

        `points` are [points, axes], and by default the cases' own. Each of `parameters` is one number, or one for each
        case. `shape` is the cases' own points, as [points, axes] or [cases, points, axes]. They take the place of what
        `given` says, which is needed only for what they leave open.
        """
        with calling() as call:
            question = _core.Question(
                Source() if given is None else source_of(given, "given", reading), None, None, "{}"
            )
            return self._mean(call, question, [given], points, parameters, shape)

    def evaluate(self, data: Data, *, report: File | None = None, threads: int | None = None, **reading: Any) -> Result:
        """Errors beside the classical methods', on cases that the model has not seen.

        `report` names an HTML page to write about them.
        """
        return self._evaluate(data, report, threads, reading)


class StationsModel(Model[_core.Stations]):
    """Predicts any of a sensor network's variables at any place and time."""

    job = "stations"
    _kind = _core.Stations

    def predict(
        self,
        given: Data,
        *,
        at: Data | None = None,
        grid: Any = None,
        times: Sequence[Time] | Time | None = None,
        lead: Duration | None = None,
        quantiles: Sequence[float] | float | None = None,
        exceed: Mapping[str, float] | None = None,
        threads: int | None = None,
        **reading: Any,
    ) -> Any:
        """Predicts the rows of `at`, or a map on `grid`, from the readings up to each time less the lead.

        Args:
            given: The readings.
            at: Rows of lon, lat, time and variable, and of the model's covariates.
            grid: Ranges such as `"lon=-100:-80:0.1,lat=32:46:0.1"`, a dict of each axis's nodes, or a data set whose
                grid and covariates to use.
            times: A map's times, in UTC unless they have a zone. By default the last reading's plus the lead.
            lead: How old the newest reading used must be, such as `"1d"`. By default 0.
            quantiles: By default 0.05 and 0.95.
            exceed: By variable, a value whose chance of being exceeded is wanted.
            threads: By default, as many as torch uses.

        Returns:
            For `at`, its own index, rows and columns, and then `mean`, `std`, `q05` and `q95`; `attrs["units"]` has
            each variable's units. For `grid`, a data set over (time, ...).
        """
        if (at is None) == (grid is None):
            raise InputError("a stations model needs either `at`, a table of what to predict, or `grid`")
        if isinstance(at, xr.Dataset | xr.DataArray):
            raise TypeError("`at` takes rows, as from to_dataframe(); a data set goes in `grid`")
        if at is not None and (times is not None or "variables" in reading):
            raise InputError("`times` and `variables` are for `grid`; the rows of `at` name their own")
        with calling(threads) as call:
            options = options_json(
                lead=None if lead is None else word(lead),
                times=None if times is None else words(times),
                **spread(quantiles, exceed),
            )
            where = grid_of(grid) if at is None else single(at, "at", as_table=True)
            question = _core.Question(source_of(given, "given", reading, as_table=True), where, None, options)
            if at is not None and where is not None:
                return rows_like(self._core.predict(call, question), at, where, self.summary["units"])
            fields = _arrays.to_xarray(self._core.map(call, question), decode=True)
        if isinstance(grid, xr.Dataset | xr.DataArray):
            return _arrays.with_coordinates(fields, items_of(grid)[0], set(fields.dims) - {"time"})
        return fields

    def mean(
        self,
        given: Data,
        *,
        at: Data,
        points: torch.Tensor | None = None,
        parameters: Mapping[str, torch.Tensor | float] | None = None,
        lead: Duration | None = None,
        **reading: Any,
    ) -> torch.Tensor:
        """The column `mean` of `predict` as a float64 tensor, which torch can differentiate.

        `points` are [rows, 2], and `parameters` are covariates. They take the place of those in the rows of `at`.
        """
        with calling() as call:
            sources = source_of(given, "given", reading, as_table=True), single(at, "at", as_table=True), None
            question = _core.Question(*sources, options_json(lead=None if lead is None else word(lead)))
            return self._mean(call, question, [given, at], points, parameters)

    def evaluate(
        self,
        data: Data,
        *,
        lead: Duration | None = None,
        report: File | None = None,
        threads: int | None = None,
        **reading: Any,
    ) -> Result:
        """Errors beside the baselines' after the training period: at unseen stations, and `lead` ahead.

        `report` names an HTML page to write about them.
        """
        return self._evaluate(data, report, threads, reading, lead=None if lead is None else word(lead))
