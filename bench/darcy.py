"""Darcy flow from neuraloperator's small set, beside that package's FNO given the same wall time and threads.

Both learn from 1,000 cases at 16 x 16, and are scored on 50 others at 16 x 16 and at 32 x 32. The folder holds
darcy_{train_16,test_16,test_32}.npz, with the arrays x and y. It needs `pip install neuraloperator`.
"""

import argparse
import importlib
import json
import math
import time
from pathlib import Path

import numpy as np
import torch
import xarray as xr
from program import WORK, fieldcast

PARTS = ("train_16", "test_16", "test_32")
# Fourier modes, channels, learning rate and loss. The second is smaller, and trains on the score itself.
FNO_SETTINGS = ((16, 32, 8e-3, "H1Loss"), (8, 24, 8e-3, "LpLoss"))


def ours(folder: Path, seconds: float, threads: int) -> dict[str, list[float]]:
    for part in PARTS:
        data = np.load(folder / f"darcy_{part}.npz")
        # The coarse grid is every second node of the fine one.
        axis = np.arange(data["x"].shape[1]) / data["x"].shape[1]
        fields = {"a": (("run", "x", "y"), data["x"].astype(np.float32)), "u": (("run", "x", "y"), data["y"])}
        xr.Dataset(fields, {"x": axis, "y": axis}).to_netcdf(WORK / f"darcy_{part}.nc")
    model = WORK / "darcy.safetensors"
    budget = ("--minutes", seconds / 60, "--threads", threads)
    fieldcast("fit", "steady", WORK / "darcy_train_16.nc", "--target", "u", "-o", model, *budget)
    reports = [json.loads(fieldcast("evaluate", model, WORK / f"darcy_{part}.nc", "--json")) for part in PARTS[1:]]
    return {
        method: [one["scores"]["u"][method]["relative_l2"] for one in reports] for method in reports[0]["scores"]["u"]
    }


def fno(folder: Path, seconds: float, modes: int, channels: int, rate: float, loss_name: str) -> list[float]:
    """Its clock runs only while it trains, and its rate falls by half a cosine over that time."""
    neuralop = importlib.import_module("neuralop")
    torch.manual_seed(0)
    sets = [np.load(folder / f"darcy_{part}.npz") for part in PARTS]
    (inputs, outputs), *tests = ([torch.tensor(data[name]).float().unsqueeze(1) for name in "xy"] for data in sets)
    mean, deviation = outputs.mean(), outputs.std()
    model = neuralop.models.FNO(n_modes=(modes, modes), in_channels=1, out_channels=1, hidden_channels=channels)
    optimizer = importlib.import_module("neuralop.training").AdamW(model.parameters(), lr=rate, weight_decay=1e-4)
    loss = getattr(neuralop, loss_name)(d=2)
    start = time.monotonic()
    while (spent := (time.monotonic() - start) / seconds) < 1:
        optimizer.param_groups[0]["lr"] = rate * (1 + math.cos(math.pi * spent)) / 2
        batch = torch.randint(len(inputs), (32,))
        optimizer.zero_grad()
        loss(model(inputs[batch]) * deviation + mean, outputs[batch]).backward()
        optimizer.step()
    with torch.no_grad():
        return [
            float(((model(x) * deviation + mean - y).flatten(1).norm(dim=1) / y.flatten(1).norm(dim=1)).mean())
            for x, y in tests
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    rows = ours(args.folder, args.seconds, args.threads)
    for modes, channels, rate, loss in FNO_SETTINGS:
        rows[f"FNO, {modes} modes, {channels} channels, {loss}"] = fno(
            args.folder, args.seconds, modes, channels, rate, loss
        )
    print("| Method | 16 x 16 | 32 x 32 |\n|---|---|---|")
    for method, (coarse, fine) in rows.items():
        print(f"| {method} | {coarse:.4f} | {fine:.4f} |")


if __name__ == "__main__":
    main()
