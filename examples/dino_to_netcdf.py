"""Converts DINo's and CORAL's files to NetCDF, prepared as in the papers.

    python dino_to_netcdf.py navier-stokes navier_1e-3_256_train.shelve -o train.nc --every 4
    python dino_to_netcdf.py shallow-water shallow_water_train/*.h5 -o train.nc --every 2

A shelve file holds pickles, and opening one runs its code: convert only files that you trust.
"""

import argparse
import shelve

import h5py
import numpy as np
import xarray as xr

WINDOW = 40
SCALES = {"height": 3000, "vorticity": 2}


def navier_stokes(files: list[str], every: int) -> xr.Dataset:
    runs = []
    for file in files:
        with shelve.open(file, "r") as stored:
            runs += [np.asarray(stored[key]["data"])[0, :, ::every, ::every].copy() for key in sorted(stored, key=int)]
    _, frames, nx, ny = np.shape(runs)
    axes = {name: (name, np.arange(size) / size, {"period": 1.0}) for name, size in (("x", nx), ("y", ny))}
    return xr.Dataset({"vorticity": (("run", "time", "x", "y"), np.stack(runs))}, {"time": np.arange(frames), **axes})


def shallow_water(files: list[str], every: int) -> xr.Dataset:
    windows: dict[str, list[np.ndarray]] = {name: [] for name in SCALES}
    for file in files:
        with h5py.File(file) as stored:
            for name, scale in SCALES.items():
                values = stored.get("tasks", stored)[name]
                longitudes, latitudes = values.shape[-2:]
                if longitudes != 2 * latitudes or values.shape[-3] % WINDOW:
                    raise SystemExit(f"{file}: {name} is {values.shape}, not windows of {WINDOW} by (lon, lat)")
                kept = values[..., ::every, ::every].astype(np.float32) * scale
                windows[name].append(kept.reshape(-1, WINDOW, *kept.shape[-2:]).swapaxes(2, 3))
    axes = {
        "time": ("time", np.arange(WINDOW), {"units": "hours"}),
        "lat": np.degrees(np.arcsin(np.polynomial.legendre.leggauss(latitudes)[0]))[::every],
        "lon": (np.arange(longitudes) * 360 / longitudes)[::every],
    }
    return xr.Dataset({name: (("run", "time", "lat", "lon"), np.concatenate(windows[name])) for name in SCALES}, axes)


def main() -> None:
    readers = {"navier-stokes": navier_stokes, "shallow-water": shallow_water}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=readers)
    parser.add_argument("files", nargs="+", help="a shelve file's name is without .dat or .dir")
    parser.add_argument("-o", "--output", required=True)
    parser.add_argument("--every", type=int, default=1, help="keep every Nth node along each axis")
    args = parser.parse_args()
    readers[args.kind](args.files, args.every).to_netcdf(args.output)


if __name__ == "__main__":
    main()
