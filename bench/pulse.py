"""A sharp pulse carried round a periodic domain: the field's reconstruction beside as many principal components.

Runs differ in where the pulse starts and in its height. Further arguments go to `fieldcast fit`.
"""

import argparse
import json

import numpy as np
import xarray as xr
from program import WORK, fieldcast


def pulses(runs: int, axes: int, seed: int) -> xr.Dataset:
    random = np.random.default_rng(seed)
    nodes, width = (512, 0.01) if axes == 1 else (64, 0.03)
    x = np.arange(nodes) / nodes
    centres = random.random((runs, 1, axes)) + np.arange(30)[:, None] * np.array([0.0237, 0.0151][:axes])
    profiles = np.exp(-0.5 * (((x - centres[..., None] + 0.5) % 1 - 0.5) / width) ** 2)
    u = profiles[:, :, 0] if axes == 1 else profiles[:, :, 1, :, None] * profiles[:, :, 0, None]
    u = u * random.uniform(0.5, 1.5, runs).reshape(-1, *[1] * (axes + 1))
    names = ("y", "x")[-axes:]
    return xr.Dataset(
        {"u": (("run", "time", *names), u.astype("f4"))}, {name: (name, x, {"period": 1}) for name in names}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--axes", type=int, choices=(1, 2), default=1)
    parser.add_argument("--runs", type=int, default=40)
    parser.add_argument("--data-seed", type=int, default=1)
    args, flags = parser.parse_known_args()
    train, test = pulses(args.runs, args.axes, args.data_seed), pulses(16, args.axes, args.data_seed + 1)
    train_path, test_path, model = (
        WORK / f"pulse-{args.axes}{end}" for end in ("-train.nc", "-test.nc", ".safetensors")
    )
    train.to_netcdf(train_path)
    test.to_netcdf(test_path)
    fit = fieldcast("fit", "dynamics", train_path, "-o", model, "--set", "fallback=false", "--json", *flags)
    size = json.loads(fit)["settings"]["field.code_size"]
    scores = json.loads(fieldcast("evaluate", model, test_path, "--json"))["scores"]["u"]

    rows, starts = train.u.values.reshape(args.runs * 30, -1), test.u.values[:, 0].reshape(16, -1)
    modes = np.linalg.svd(rows - rows.mean(0), full_matrices=False)[2][:size]
    anomalies = starts - rows.mean(0)
    linear = np.mean((anomalies - anomalies @ modes.T @ modes) ** 2)
    field = scores["marble"]["mse"][0]
    print(
        f"{size} code entries. Reconstruction MSE: field {field:.2e}, components {linear:.2e} ({linear / field:.0f}x)"
    )
    print("Forecast MSE:", ", ".join(f"{method} {np.mean(errors['mse'][1:]):.2e}" for method, errors in scores.items()))


if __name__ == "__main__":
    main()
