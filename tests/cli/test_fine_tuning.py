"""`fit --from` on released models. tests/unit/tuning_test.cpp checks what fine-tuning gains."""

import shutil
from pathlib import Path

import pytest
from conftest import rejected, run_json, waves
from sensor_data import ripples
from steady_data import bump_cases, channels

MODELS = Path(__file__).parents[1] / "models"


def shifted_data(name, folder):
    if name.startswith("stations"):
        readings = ripples(seed=1)
        readings.assign(value=readings.value * 1.5 + 1).to_csv(folder / "new.csv", index=False)
        return folder / "new.csv"
    data = waves(3) if name.startswith("dynamics") else channels(12, 3) if "mirrored" in name else bump_cases(12, 3)
    data.assign(u=data.u + 0.5).to_netcdf(folder / "new.nc")
    return folder / "new.nc"


@pytest.mark.parametrize("name", ["dynamics-1-paper", "steady-1-mirrored", "steady-1-paper", "stations-1-paper"])
def test_a_released_model_is_fine_tuned_and_scores_no_worse(name, tmp_path):
    start, tuned = MODELS / f"{name}.safetensors", tmp_path / "tuned.safetensors"
    data = shifted_data(name, tmp_path)
    flags = ("--from", start, "-o", tuned, "--steps", 4, "--set", "fallback=true")
    summary = run_json("fit", name.split("-")[0], data, *flags)
    verdict = summary["fine_tuning"]
    assert not verdict["kept_start"]
    assert all(error < verdict["start_error"][variable] for variable, error in verdict["error"].items())
    assert run_json("inspect", tuned)["fine_tuning"] == verdict


def test_the_start_must_be_of_the_job_and_is_never_overwritten(tmp_path):
    start = shutil.copy(MODELS / "dynamics-2-default.safetensors", tmp_path)
    data = shifted_data("dynamics", tmp_path)
    assert "also an input" in rejected("fit", "dynamics", data, "--from", start, "-o", start)
    assert "not a steady model" in rejected("fit", "steady", data, "--from-model", start, "-o", tmp_path / "m")
