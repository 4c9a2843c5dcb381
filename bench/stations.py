"""The stations job on real networks, beside the classical yardstick.

Every fifth station from the third is never seen, and the test period follows the training period. With --development
the same is done inside the training data, which is where settings are chosen.
"""

import argparse
import dataclasses
import importlib.util
import json
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
from program import BUILD, fieldcast

# The first test day, and the first of development.
SPLITS = {
    "noaa_daily_us": ("1993-01-01", "1992-03-01"),
    "epa_michigan_2023": ("2023-10-01", "2023-08-01"),
    "beijing_air_quality": ("2016-03-01", "2015-06-01"),
}


def read_network(folder: Path) -> pd.DataFrame:
    if folder.name == "noaa_daily_us":
        names = {"id": "station", "date": "time", "proc": "variable", "z": "value"}
        return pd.read_csv(folder / "NOAA_df_1990.csv.gz").rename(columns=names)
    parts = []
    for path in sorted(folder.glob("*.csv.gz")):
        table = pd.read_csv(path)
        if folder.name == "epa_michigan_2023":
            names = {"Site ID": "station", "Date": "time", "Site Longitude": "lon", "Site Latitude": "lat"}
            table = table.rename(columns=names | {table.columns[4]: "value"})
            parts.append(table.assign(variable=path.name.split("_")[1].split(".")[0]))
        else:
            sites = pd.read_csv(folder / "Beijing_AirQuality_Stations.csv", index_col=0)
            site = sites.loc[table.station[0].lower().replace("changping", "pingchang") + "_aq"]
            table["time"] = pd.to_datetime(table[["year", "month", "day"]])
            long = table.melt(["station", "time"], ["PM2.5", "PM10", "SO2", "NO2", "CO", "O3"]).dropna()
            parts.append(long.assign(lon=site.longitude, lat=site.latitude))
    return pd.concat(parts)


def load_module(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(path.stem, path)
    if spec is None or spec.loader is None:
        raise SystemExit(f"{path} is not a Python module")
    sys.modules[path.stem] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def as_table(net: Any, values: np.ndarray) -> pd.DataFrame:
    """The values (day, station, variable) that are not NaN."""
    day, station, variable = np.nonzero(~np.isnan(values))
    table = net.sites.iloc[station].reset_index()
    return table.assign(
        time=net.days[day], variable=np.array(net.variables)[variable], value=values[day, station, variable]
    )


def blanked(values: np.ndarray, *parts: Any) -> np.ndarray:
    values = values.copy()
    for part in parts:
        values[part] = np.nan
    return values


class Benchmark:
    def __init__(self, net: Any, work: Path, threads: int) -> None:
        self.net, self.work, self.threads = net, work, threads
        self.model = work / "model.safetensors"
        self.known = blanked(net.values, np.s_[:, net.unseen])
        self.unseen_truth = blanked(net.values, np.s_[: net.first_test_day], np.s_[:, ~net.unseen])
        self.later_truth = blanked(self.known, np.s_[: net.first_test_day])

    def write(self, name: str, values: np.ndarray) -> Path:
        as_table(self.net, values).to_csv(self.work / name, index=False)
        return self.work / name

    def fit(self, flags: list[str]) -> Any:
        train = self.write("train.csv", blanked(self.known, np.s_[self.net.first_test_day :]))
        return json.loads(
            fieldcast("fit", "stations", train, "-o", self.model, "--json", "--threads", self.threads, *flags)
        )

    def score(self, given: np.ndarray, truth: np.ndarray, lead: str) -> pd.DataFrame:
        """RMSE and the coverage of the 90% interval, by variable."""
        files = ["--given", self.write("given.csv", given), "--at", self.write("at.csv", truth)]
        fieldcast("predict", self.model, *files, "--lead", lead, "--threads", self.threads, "-o", self.work / "out.csv")
        rows = pd.read_csv(self.work / "out.csv")
        rows = rows.assign(rmse=(rows["mean"] - rows.value) ** 2, coverage=rows.value.between(rows.q05, rows.q95))
        scores = rows.groupby("variable")[["rmse", "coverage"]].mean().reindex(self.net.variables)
        return scores.assign(rmse=np.sqrt(scores.rmse))


def kriged(net: Any, yardstick: ModuleType) -> np.ndarray:
    """The yardstick's kriging; NaN for a variable that never has the five stations it needs to choose a covariance."""
    columns = []
    for v, name in enumerate(net.variables):
        try:
            columns.append(yardstick.kriging(dataclasses.replace(net, values=net.values[..., [v]], variables=[name])))
        except ValueError:
            columns.append(np.full_like(net.values[net.first_test_day :, net.unseen, :1], np.nan))
    return np.concatenate(columns, 2)


def regression_on_kriged(net: Any, yardstick: ModuleType, target: int) -> float:
    """RMSE at unseen stations of a variable's regression on the others, which are kriged there."""
    others = [v for v in range(len(net.variables)) if v != target]
    rows = net.values[: net.first_test_day, ~net.unseen].reshape(-1, len(net.variables))
    rows = rows[~np.isnan(rows).any(1)]
    weights = np.linalg.lstsq(np.c_[rows[:, others], np.ones(len(rows))], rows[:, target], rcond=None)[0]
    predicted = kriged(net, yardstick)[..., others] @ weights[:-1] + weights[-1]
    return float(np.sqrt(np.nanmean((predicted - net.values[net.first_test_day :, net.unseen, target]) ** 2)))


def robustness(bench: Benchmark, yardstick: ModuleType, clean: dict[str, pd.DataFrame]) -> None:
    net = bench.net
    if "TDP" in net.variables:
        target = net.variables.index("TDP")
        ours = bench.score(blanked(bench.known, np.s_[..., target]), bench.unseen_truth, "0").rmse["TDP"]
        print(f"TDP with none given: {ours:.3f}; regression: {regression_on_kriged(net, yardstick, target):.3f}")
    rises = {}
    for v, name in enumerate(net.variables):
        noisy = bench.known.copy()
        noisy[..., v] += np.random.default_rng(v).normal(0, np.nanstd(noisy[..., v]), noisy.shape[:2])
        for lead, truth in ("0", bench.unseen_truth), ("1d", bench.later_truth):
            ratios = (bench.score(noisy, truth, lead).rmse / clean[lead].rmse).drop(name)
            rises[name, lead] = {"mean": 100 * (ratios.mean() - 1), "worst": 100 * (ratios.max() - 1)}
    print("Rise of the other variables' RMSE in %, by noisy variable and lead:")
    print(pd.DataFrame(rises).round(1).to_string())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help=f"one of {', '.join(SPLITS)}")
    parser.add_argument("--yardstick", type=Path, required=True, help="station_baselines.py")
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--robustness", action="store_true", help="also score with a variable absent or noisy")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--work", type=Path, default=BUILD / "bench/stations")
    args, fit_flags = parser.parse_known_args()
    yardstick = load_module(args.yardstick)
    test_from, development_from = SPLITS[args.folder.name]
    net = yardstick.from_table(read_network(args.folder), test_from)
    if args.development:
        training = blanked(net.values, np.s_[:, net.unseen], np.s_[net.first_test_day :])
        net = yardstick.from_table(as_table(net, training), development_from)
    args.work.mkdir(parents=True, exist_ok=True)
    bench = Benchmark(net, args.work, args.threads)
    summary = bench.fit(["--set", "fallback=false", *(fit_flags or ["--minutes", "10"])])

    split = net.first_test_day
    clean = {
        "0": bench.score(bench.known, bench.unseen_truth, "0"),
        "1d": bench.score(bench.known, bench.later_truth, "1d"),
    }
    peers = {
        "0": ("kriging", yardstick.rmse(kriged(net, yardstick), net.values[split:, net.unseen])),
        "1d": ("ridge", yardstick.rmse(yardstick.ridge(net), net.values[split:, ~net.unseen])),
    }
    for lead, (peer, errors) in peers.items():
        table = clean[lead].assign(**{peer: errors}, ratio=clean[lead].rmse / errors)
        print(f"Lead {lead}: mean ratio to {peer} {table.ratio.mean():.3f}")
        print(table.T.to_string(float_format="{:.4g}".format))
    print(f"{summary['members']} member(s)")
    if args.robustness:
        robustness(bench, yardstick, clean)


if __name__ == "__main__":
    main()
