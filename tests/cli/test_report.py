"""`evaluate --report`: the numbers in the page, and the page in a browser."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import xarray as xr
from browser import CHROMIUM, Browser
from conftest import fit, predict, rejected, run, run_json, waves
from sensor_data import ask, fit_stations, ripples
from steady_data import bump_cases, fit_steady

HOSTILE = '</script><b id="in">{{report}}&amp;<!--'
IN_NETCDF = "u<b id='in'>&amp;<!--<script>"  # its names, like those of files, have no slash
DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"
OLD_MODEL = Path(__file__).parents[1] / "models/dynamics-1-default.safetensors"


def reported(model, data, *flags):
    page = data.with_suffix(".html")
    result = run("evaluate", model, data, "--report", page, "--json", *flags)
    held = json.loads(re.search(r'type="application/json">(.*?)</script>', page.read_text(), re.DOTALL)[1])
    return SimpleNamespace(model=model, data=data, page=page, printed=json.loads(result.stdout), held=held)


def unpacked(packed):
    digits = np.array([DIGITS.index(digit) for digit in packed["text"]]).reshape(-1, packed["digits"])
    levels = digits @ 64 ** np.arange(packed["digits"])[::-1]
    return np.where(levels == 64 ** packed["digits"] - 1, np.nan, packed["least"] + levels * packed["step"])


def assert_holds(packed, expected):
    np.testing.assert_allclose(unpacked(packed), np.ravel(expected), rtol=1e-5, atol=packed["step"] + 1e-4)


def coastal(seed, runs):
    """Two noisy variables, of which one has land."""
    data = waves(seed, runs, frames=8)
    data["u"] += np.random.default_rng(seed).normal(0, 0.02, data.u.shape)
    return data.assign({IN_NETCDF: (2 * data.u).where(data.x + data.y > 0.4).assign_attrs(units=HOSTILE)})


@pytest.fixture(scope="module")
def dynamics(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dynamics")
    model, _ = fit(coastal(0, 12), folder, "--threads", 1, steps=10)
    coastal(1, 3).to_netcdf(folder / "<i id=in>.nc")
    return reported(model, folder / "<i id=in>.nc")


@pytest.fixture(scope="module")
def steady(tmp_path_factory):
    """Three of its ten cases were in the fit."""
    folder = tmp_path_factory.mktemp("steady")
    cases = bump_cases(27, 0)
    model, _ = fit_steady(cases.isel(run=slice(20)), folder, "--threads", 1, steps=2)
    cases.isel(run=slice(17, None)).to_netcdf(folder / "test.nc")
    return reported(model, folder / "test.nc")


def network():
    """The readings, and which of them are of the stations that the fit lacks."""
    table = ripples(14, 50).replace({"003": HOSTILE})
    # A direction that swings to either side of north.
    table.loc[table.variable == "wet", "value"] = (20 * table.value[table.variable == "heat"].to_numpy() - 40) % 360
    table = table.replace({"wet": "wind"})
    return table, table.station.isin([HOSTILE, "007", "011"])


@pytest.fixture(scope="module")
def stations(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stations")
    table, new = network()
    model, _ = fit_stations(table[~new & (table.time < "2021-04-10")], folder, "--circular", "wind", steps=2)
    table.to_csv(folder / "test.csv", index=False)
    return reported(model, folder / "test.csv")


@pytest.fixture(scope="module")
def old_line(tmp_path_factory):
    """A line through the square, for a model with no spread, curves or fingerprints."""
    path = tmp_path_factory.mktemp("old") / "test.nc"
    waves(1, 1).isel(y=[5]).to_netcdf(path)
    return reported(OLD_MODEL, path)


@pytest.fixture(scope="module")
def solid(tmp_path_factory):
    """Scattered points in a cube, scored on the fit's own data."""
    folder = tmp_path_factory.mktemp("solid")
    x, y, z = np.random.default_rng(0).uniform(0, 1, (3, 300))
    values = np.sin(3 * x + y * z + 0.4 * np.arange(16)[:, None])
    data = xr.Dataset({"u": (("time", "point"), values)}, {"x": ("point", x), "y": ("point", y), "z": ("point", z)})
    model, _ = fit(data, folder, "--threads", 1, steps=1)
    return reported(model, folder / "train.nc")


@pytest.mark.parametrize("job", ["dynamics", "steady", "stations"])
def test_the_page_has_the_scores_of_a_plain_evaluation(job, request):
    report = request.getfixturevalue(job)
    assert report.held["result"] == report.printed == run_json("evaluate", report.model, report.data)
    assert any(stage["loss"] for stage in report.held["fit"]["training"])
    for finding in report.held["findings"]:
        scores, items, name = report.printed["scores"][finding["variable"]], finding["items"], finding["variable"]
        errors = np.array(items["model"])
        assert list(errors) == sorted(errors, reverse=True)
        if job == "dynamics":
            pooled, expected = np.mean(errors**2), np.mean(scores["model"]["mse"][1:])
            coverage = np.mean(scores["model"]["coverage"][1:])
            assert finding["scores"]["model"]["rmse"] ** 2 == pytest.approx(expected)
        elif job == "steady":
            pooled, expected = errors.mean(), scores[finding["model"]]["relative_l2"]
            coverage = report.printed["coverage_90"][name]
        else:
            own = scores[finding["task"]][finding["model"]]
            pooled, expected = np.average(errors**2, weights=items["columns"]["readings"]), own["rmse"] ** 2
            coverage = own["coverage"]
        assert pooled == pytest.approx(expected, rel=1e-3)
        calibration = dict(zip(*finding["calibration"].values(), strict=True))
        assert calibration[0.9] == pytest.approx(coverage)
        assert calibration[0.1] < calibration[0.99]


def test_the_maps_of_a_forecast_are_what_predict_gives(dynamics, tmp_path):
    data = coastal(1, 3)
    forecast = predict(dynamics.model, data.isel(time=[0]), tmp_path, "--steps", 7)
    for finding in dynamics.held["findings"]:
        name = finding["variable"]
        assert len(finding["exhibits"]) == 3
        for exhibit in finding["exhibits"]:
            at = {"run": int(re.match(r"run (\d+)", exhibit["title"])[1]), "time": 5}
            truth, prediction, spread = data[name][at], forecast[name][at], forecast[f"{name}_std"][at]
            layers = {"truth": truth, "prediction": prediction, "error": prediction - truth, "spread": spread}
            for layer, values in layers.items():
                assert_holds(exhibit["field"]["layers"][layer][5], values)


def test_a_hidden_station_is_predicted_without_its_readings(stations, tmp_path):
    table, new = network()
    asked = table[(table.station == HOSTILE) & (table.variable == "heat") & (table.time >= "2021-04-10")]
    answers = ask(stations.model, table[~new], asked, tmp_path)
    finding = stations.held["findings"][0]
    assert (finding["variable"], finding["task"]) == ("heat", "interpolation")
    (trace,) = [trace for trace in finding["traces"] if trace["title"].startswith(HOSTILE)]
    for key, column in {"truth": "value", "prediction": "mean", "low": "q05", "high": "q95"}.items():
        assert_holds(trace[key], answers[column])

    table.assign(value=table.value / (1 + new)).to_csv(tmp_path / "changed.csv", index=False)
    changed = reported(stations.model, tmp_path / "changed.csv").held["findings"][0]["exhibits"][0]
    (exhibit,) = finding["exhibits"]
    assert changed["field"] == exhibit["field"]
    for layer, frames in exhibit["stations"]["layers"].items():
        assert (changed["stations"]["layers"][layer] == frames) == (layer not in ("truth", "error"))


def test_overlap_with_the_fit_is_counted(dynamics, steady, stations, solid, old_line):
    assert [report.printed["seen_in_fit"] for report in (dynamics, steady, solid, old_line)] == [0, 3, 15, None]
    assert any("3 case(s)" in note for note in steady.held["notes"])
    assert (stations.printed["after_fit"], stations.printed["hidden_sites_in_fit"]) == (True, 0)


def test_a_bad_name_for_the_report_is_found_before_the_data_is_read(tmp_path):
    assert "absent" in rejected("evaluate", OLD_MODEL, "no.nc", "--report", tmp_path / "absent/report.html")
    (tmp_path / "data.nc").write_text("kept")
    assert ".html" in rejected("evaluate", OLD_MODEL, "no.nc", "--report", tmp_path / "data.nc")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if CHROMIUM is None:
        pytest.skip("there is no chromium on PATH to open the report in")
    opened = Browser(tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


def text_of(browser, section):
    return browser.value(f"document.getElementById('{section}').innerText")


def pictures(browser):
    return browser.value("[...document.querySelectorAll('#maps canvas')].map((canvas) => canvas.toDataURL())")


@pytest.mark.parametrize("kind", ["dynamics", "steady", "stations", "solid", "old_line"])
def test_every_choice_works_offline_on_a_narrow_dark_screen(kind, browser, request):
    browser.open(request.getfixturevalue(kind).page, width=380, scheme="dark")
    assert browser.value("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"
    names = browser.value("[...document.querySelectorAll('select, [type=range]')].map((control) => control.name)")
    assert names
    for name in names:
        before = text_of(browser, "maps"), browser.value("document.querySelector('main').innerHTML"), pictures(browser)
        browser.press(f"[name='{name}']", "Home" if name in ("time", "look along") else "End")
        after = text_of(browser, "maps"), browser.value("document.querySelector('main').innerHTML"), pictures(browser)
        assert after != before, name
        if name in ("time", "cut", "look along", "case") and kind != "old_line":
            assert after[2][0] != before[2][0], name
        assert browser.value(f"document.activeElement.name === '{name}'")
        assert browser.value("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), name
        assert not re.search(r"NaN|undefined|Infinity|\[object", after[1])
    assert browser.faults() == []


def test_names_stay_text(browser, dynamics, stations):
    browser.open(dynamics.page)
    assert "<i id=in>.nc" in browser.value("document.querySelector('h1').innerText")
    assert f"{IN_NETCDF} ({HOSTILE})" in text_of(browser, "verdict")
    browser.press("[name=variable]", "End")
    assert browser.value("document.getElementById('in')") is None
    browser.open(stations.page)
    assert HOSTILE in text_of(browser, "items")
    assert browser.value("document.getElementById('in')") is None
    assert browser.faults() == []


def test_maps_put_values_where_the_axes_say_and_zoom(browser, dynamics):
    browser.open(dynamics.page)
    browser.press("[name=variable]", "End")
    pixel = """((x, y) => { const map = document.querySelector('#maps canvas');
        return [...map.getContext('2d').getImageData(x * map.width, y * map.height, 1, 1).data].slice(0, 3); })"""
    land, sea = browser.value(f"[{pixel}(0.03, 0.97), {pixel}(0.03, 0.03)]")
    assert len(set(land)) == 1 < len(set(sea))
    whole = pictures(browser)
    browser.press("#maps [role=group]", "+")
    assert pictures(browser) != whole
    assert re.match(
        r"x 0\.[45]\d*, y 0\.[45]\d*: truth 5[56]\d",
        browser.value("document.querySelector('#maps .readout').innerText"),
    )


def test_a_mesh_keeps_its_hole_and_a_cloud_of_points_gets_none(browser, steady):
    browser.open(steady.page)
    area = """((points) => { const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
        return trianglesOf(xs, ys).reduce((sum, [a, b, c]) =>
            sum + ((xs[b] - xs[a]) * (ys[c] - ys[a]) - (ys[b] - ys[a]) * (xs[c] - xs[a])) / 2, 0); })"""
    ring = 0.5 + 0.5j + np.outer(np.geomspace(0.2, 0.5, 12), np.exp(2j * np.pi * np.arange(60) / 60)).ravel()
    ring += np.random.default_rng(0).normal(0, 1e-5, ring.shape)
    cloud = np.random.default_rng(0).uniform(0, 1, (2000, 2))
    assert browser.value(f"{area}({np.c_[ring.real, ring.imag].tolist()})") == pytest.approx(np.pi * 0.21, rel=0.01)
    assert browser.value(f"{area}({cloud.tolist()})") > 0.97


def test_the_verdict_says_where_a_baseline_wins_and_what_overlaps(browser, steady, old_line, tmp_path):
    def verdict(model, persistence):
        held = json.loads(json.dumps(old_line.held))
        (finding,) = held["findings"]
        finding["answers"] = ["marble"]
        for method, scores in finding["scores"].items():
            errors = {"model": model, "marble": model, "persistence": persistence}.get(method, [9] * 3)
            scores["rmse"], finding["leads"]["errors"]["rmse"][method] = np.mean(errors), [0, *errors]
        finding["leads"]["steps"] = [0, 1, 2, 3]
        page = re.sub(
            r'(?s)(application/json">).*?(?=</script>)', lambda m: m[1] + json.dumps(held), old_line.page.read_text()
        )
        (tmp_path / "edited.html").write_text(page)
        browser.open(tmp_path / "edited.html")
        return text_of(browser, "verdict")

    assert re.match(r"(?s)A baseline beats the model.*100% higher than.*persistence", verdict([2, 2, 2], [1, 1, 1]))
    assert re.search(r"(?s)not at every lead.*beaten by persistence at leads 1.2\.", verdict([2, 2, 2], [1, 1, 7]))
    assert re.match(
        r"(?s)The model beats every baseline\n.*50% lower.*cannot be ruled out", verdict([1, 1, 1], [2, 2, 2])
    )
    assert "without its training curves" in text_of(browser, "training")
    browser.open(steady.page)
    assert "overlaps the fit's in 3 cases" in text_of(browser, "verdict")
