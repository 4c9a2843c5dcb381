"""The time and memory to read many readings from a CSV file, beside pyarrow's bare parse of it."""

import argparse
import sys
from pathlib import Path

import numpy as np
import numpy.typing as npt
from program import BUILD, WORK, timed

STATIONS = 2000
VARIABLES = ("co", "no", "o3", "pm", "so")
PARSE = """
import sys, time, pyarrow.csv
began = time.perf_counter()
pyarrow.csv.read_csv(sys.argv[1])
open(sys.argv[2], "w").write(str(time.perf_counter() - began))
"""


def as_bytes(lines: list[str]) -> npt.NDArray[np.uint8]:
    """Texts of one length, as a row of bytes each."""
    return np.frombuffer("".join(lines).encode(), np.uint8).reshape(len(lines), -1)


def write_readings(path: Path, readings: int, by_station: bool, decimals: int) -> None:
    """Cells have fixed widths, so that numpy can write them as fast as the disk takes them."""
    rng = np.random.default_rng(0)
    places = rng.uniform([10, 40], [30, 60], (STATIONS, 2))
    sensors = as_bytes([f"{s:05},{x:.4f},{y:.4f},{name}," for s, (x, y) in enumerate(places) for name in VARIABLES])
    hours = np.datetime64("2020-01-01T00:00:00") + np.arange(readings // len(sensors)) * np.timedelta64(1, "h")
    times = as_bytes([f"{hour}Z," for hour in hours])
    with path.open("wb") as file:
        file.write(b"station,lon,lat,variable,time,value\n")
        for first in range(0, readings, 100_000):
            rows = np.arange(first, min(first + 100_000, readings))
            sensor, time = np.divmod(rows, len(times)) if by_station else np.divmod(rows, len(sensors))[::-1]
            values = rng.integers(ord("0"), ord("9") + 1, (len(rows), decimals + 4), np.uint8)
            values[:, 2], values[:, -1] = ord("."), ord("\n")
            file.write(np.hstack([sensors[sensor], times[time], values]).tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--millions", type=int, nargs="+", default=[5, 50])
    parser.add_argument("--by-station", action="store_true", help="order the rows by sensor, and not by time")
    parser.add_argument("--decimals", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=1)
    args = parser.parse_args()
    table, result = WORK / "readings.csv", WORK / "seconds.txt"
    write_readings(table, STATIONS * len(VARIABLES), False, 2)
    start = min(timed(BUILD / "bin/fieldcast", "inspect", table)[0] for _ in range(3))
    print(
        f"A small table takes {start:.2f} s, most of it to load libraries. pyarrow's time leaves its own loading out.\n"
    )
    print("| Readings | GB | pyarrow, s | `inspect`, s | Ratio | Peak GB |\n|---|---|---|---|---|---|")
    for millions in args.millions:
        write_readings(table, millions * 10**6, args.by_station, args.decimals)
        theirs, ours = [], []
        for _ in range(args.rounds):  # in turns, so that a slow spell of the machine slows both
            timed(sys.executable, "-c", PARSE, table, result)
            theirs.append(float(result.read_text()))
            ours.append(timed(BUILD / "bin/fieldcast", "inspect", table))
        (seconds, peak), parse, size = min(ours), min(theirs), table.stat().st_size / 1e9
        print(f"| {millions} million | {size:.1f} | {parse:.2f} | {seconds:.2f} | {seconds / parse:.2f} | {peak:.2f} |")
        table.unlink()


if __name__ == "__main__":
    main()
