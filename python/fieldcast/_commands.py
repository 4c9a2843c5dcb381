"""The commands that need no model."""

import dataclasses
import os
import time
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

import pandas as pd

from . import _arrays, _core, _tables
from ._calls import InputError, Result, Watcher, calling
from ._models import DynamicsModel, Model, StationsModel, SteadyModel
from ._options import Duration, options_json, whole, word, words
from ._sources import Data, File, source_of

Job: TypeAlias = Literal["dynamics", "steady", "stations"]
MODELS: dict[str, Any] = {model.job: model for model in (DynamicsModel, SteadyModel, StationsModel)}


def model_type(job: str) -> Any:
    if job not in MODELS:
        raise InputError(f"this fieldcast has no job {job!r}; it has {', '.join(MODELS)}")
    return MODELS[job]


def settings_in(config: File) -> dict[str, Any]:
    try:
        return tomllib.loads(Path(config).read_text(encoding="utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{os.fspath(config)}: {error}") from None


def fit(
    job: Job,
    data: Data,
    *,
    output: File | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    target: str | Sequence[str] | None = None,
    history: int | None = None,
    horizon: Duration | None = None,
    targets: Data | None = None,
    from_model: Model[Any] | File | None = None,
    preset: str = "default",
    config: File | None = None,
    set: Mapping[str, Any] | None = None,
    seed: int = 0,
    resume: bool = False,
    device: str = "cpu",
    threads: int | None = None,
    progress: Watcher = None,
    **reading: Any,
) -> Any:
    """Learns a model, and scores it beside the baselines on data that it holds back.

    Args:
        job: `"dynamics"` for runs of a field that evolves, `"steady"` for solved cases, `"stations"` for readings.
        data: A data set, a frame, a dict of arrays, an array or a path, or a list of several.
        output: A file to save the model to. The fit keeps a checkpoint beside it, as it goes and at Ctrl-C.
        minutes: A bound on the wall time of the call. By default 5.
        steps: In place of `minutes`, the steps of each stage, for a result that repeats exactly.
        target: For steady, the fields to learn. All else is an input.
        history: For dynamics, the frames that a forecast starts from.
        horizon: For stations, the longest lead, such as `"7d"`.
        targets: For stations with the preset `"paper"`, whole fields to learn.
        from_model: A model of the same job, or its file, to fine-tune. It brings its settings and its variables.
        preset: `"default"`, `"paper"` or `"paper:NAME"`.
        config: A TOML file of settings.
        set: Settings by key, which override those of `config`. `options(job)` lists them.
        seed: Of every random draw.
        resume: Whether to go on from the checkpoint of `output`, if there is one.
        device: `"cpu"` or `"cuda"`.
        threads: By default, as many as torch uses.
        progress: Whether to show a bar, by default only in a terminal or a notebook; or a function of a `Progress`.
        **reading: The command line's reading flags, such as `covariates=["elevation"]` or `periodic={"x": 1}`.

    Returns:
        A `DynamicsModel`, a `SteadyModel` or a `StationsModel`.

    Raises:
        InputError: For a fault in the data or the options.
    """
    started = time.monotonic()
    kind = model_type(job)
    for name, value, owner in (
        ("target", target, "steady"),
        ("history", history, "dynamics"),
        ("horizon", horizon, "stations"),
        ("targets", targets, "stations"),
    ):
        if value is not None and job != owner:
            raise TypeError(f"`{name}` is for {owner}, not for {job}")
    if resume and output is None:
        raise InputError("`resume` needs `output`, the model's file, beside which the checkpoint is")
    if isinstance(from_model, str | os.PathLike) and output and Path(output).resolve() == Path(from_model).resolve():
        raise InputError(f"the output {os.fspath(output)} is also the model to start from; choose another name")
    earlier = load(from_model, threads=threads) if isinstance(from_model, str | os.PathLike) else from_model
    if earlier is not None and (earlier.job != job or preset != "default" or target is not None):
        raise InputError(f"`from_model` is a {earlier.job} model; name that job, and no `preset` or `target`")
    if not 0 <= seed < 2**64:
        raise InputError(f"the seed must be from 0 to 2**64 - 1, not {seed}")
    changes = [{} if config is None else settings_in(config), set or {}]
    changes += [{"history": history}] if history is not None else []
    changes += [{"horizon": word(horizon)}] if horizon is not None else []
    with calling(threads, progress) as call:
        source = source_of(data, "data", reading, as_table=job == "stations")
        fields = None
        if targets is not None:
            fields = dataclasses.replace(source_of(targets, "targets", {}), flags=source.flags, table_flags=True)
        plan = options_json(
            minutes=None if minutes is None else float(minutes),
            steps=whole("steps", steps),
            seconds_spent=time.monotonic() - started,
            target=[] if target is None else words(target),
            preset=preset,
            changes=changes,
            seed=whole("seed", seed),
            resume=bool(resume),
            device=str(device),
        )
        recipe = _core.Recipe(source, fields, plan, os.fsencode(output or ""))
        return kind(kind._kind.fit(call, recipe, earlier and earlier._core), Path(output or "").name)


def load(path: File, *, device: str = "cpu", threads: int | None = None) -> Any:
    """The `DynamicsModel`, `SteadyModel` or `StationsModel` in a file from `save` or from the command line."""
    return model_type(_core.job_of(os.fsencode(path)))._load(path, str(device), Path(path).name, threads)


def inspect(data: Data, *, job: Job | None = None, **reading: Any) -> Result:
    """What is understood of some data: variables, units, axes, extent, times and gaps.

    By default frames are read for stations, and arrays for the job that they suit.
    """
    if job is not None:
        model_type(job)
    with calling() as call:
        source = source_of(data, "data", reading, as_table=job == "stations")
        source.table_flags |= job is None
        return Result(*_core.inspect(call, source, job or ""))


def options(job: Job = "dynamics") -> Result:
    """A job's settings with their defaults. It prints as a table with their ranges and meanings."""
    return Result(*model_type(job)._kind.options())


def simulate(
    kind: Literal["navier-stokes", "shallow-water", "airfoils", "sensors"],
    *,
    runs: int | None = None,
    frames: int | None = None,
    resolution: int | None = None,
    viscosity: float | tuple[float, float] | None = None,
    burn_in: float | None = None,
    stations: int | None = None,
    step: Duration | None = None,
    truth: bool = False,
    seed: int = 0,
    threads: int | None = None,
    progress: Watcher = None,
) -> Any:
    """Makes data: a data set, or for sensors a frame of readings. What is left out is as in `fieldcast simulate`.

    Args:
        kind: What to simulate.
        runs: Runs, or cases of airfoils.
        frames: Frames in each run, or times of the sensors.
        resolution: Nodes along each side.
        viscosity: For navier-stokes. A pair gives each run its own from that range.
        burn_in: For navier-stokes, the time before the first frame.
        stations: For sensors.
        step: For sensors, the time between frames, such as `"1h"`.
        truth: For sensors, gives the true fields on a grid in place of the readings.
        seed: Of every random draw.
        threads: By default, as many as torch uses.
        progress: As for `fit`.
    """
    if truth and kind != "sensors":
        raise TypeError(f"`truth` is for sensors, not for {kind}")
    counts = {"runs": runs, "frames": frames, "resolution": resolution, "stations": stations, "seed": seed}
    request = options_json(
        kind=kind,
        viscosity="" if viscosity is None else word(viscosity),
        burn_in=burn_in,
        step="" if step is None else word(step),
        truth=bool(truth),
        **{name: whole(name, count) for name, count in counts.items()},
    )
    with calling(threads, progress) as call:
        made = _core.simulate(call, request)
    if kind != "sensors" or truth:
        return _arrays.to_xarray(made, decode=truth)
    readings = pd.DataFrame(_tables.to_cells(made), copy=False)
    return readings.assign(time=pd.to_datetime(readings["time"], utc=True))
