"""Tables of readings as users bring them, seen through `inspect`."""

import gzip
import json

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from conftest import rejected, run, run_json

HEADER = "station,lon,lat,time,variable,value\n"
LONG = HEADER + (
    "007,10.5,50.25,2021-03-04,u,1.5\n"
    "007,10.5,50.25,2021-03-14,u,1002.5\n"
    "007,10.5,50.25,2021-03-14,v,-0.25\n"
    "7,-11,51,2021-03-04,v,4\n"
)
WIDE = "station,lon,lat,time,u,v\n007,10.5,50.25,2021-03-04,1.5,\n007,10.5,50.25,2021-03-14,1002.5,-.25\n"
WIDE += "7,-11,51,2021-03-04,NA,4\n"
UNPLACED = "station,time,u,v\n007,2021-03-04,1.5,\n007,2021-03-14,1002.5,-.25\n7,2021-03-04,,4\n"
STATIONS = "Station ID,Longitude,Latitude,elevation\n7,-11,51,20\n007,10.5,50.25,10\nidle,0,1,30\n"


@pytest.fixture
def files(tmp_path):
    def save(contents):
        contents = contents if isinstance(contents, list) else [contents]
        paths = [tmp_path / f"{index}.csv" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return paths

    return save


@pytest.fixture
def inspect(files):
    """The description without its source, and the notes."""

    def describe(contents, *flags):
        result = run("inspect", *files(contents), "--json", *flags)
        found = json.loads(result.stdout)
        assert "".join(f"note: {note}\n" for note in found.pop("notes")) == result.stderr
        return {key: value for key, value in found.items() if key != "source"}, result.stderr

    return describe


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    path = tmp_path_factory.mktemp("plain") / "long.csv"
    path.write_text(LONG)
    return {key: value for key, value in run_json("inspect", path).items() if key not in ("source", "notes")}


def series(*values, extra=""):
    """One station's daily values, each followed by the cells of the `extra` headings."""
    rows = [f"a,1,2,2021-03-{day:02},u,{value}\n" for day, value in enumerate(values, 1)]
    return HEADER.strip() + extra + "\n" + "".join(rows)


def at_times(headings, *times):
    return f"lon,lat,{headings},u\n" + "".join(f"1,2,{time},{index}\n" for index, time in enumerate(times))


def test_describes_a_plain_table(plain, files):
    assert (plain["readings"], plain["stations"]) == (4, 2)
    assert plain["time"] == {
        "first": "2021-03-04T00:00:00",
        "last": "2021-03-14T00:00:00",
        "count": 2,
        "step": "10 days",
    }
    assert plain["axes"]["lon"] == {"least": -11, "most": 10.5}
    assert [(v["mean"], v["stations"]) for v in plain["variables"].values()] == [(502, 1), (1.875, 2)]
    result = run("inspect", *files(LONG))
    assert "variable v: -0.25 to 4, mean 1.875; 2 reading(s) at 2 station(s)" in result.stdout
    assert result.stderr == ""


FORMS = {
    "wide": (WIDE,),
    "gzip": (gzip.compress(LONG.encode()),),
    "files": ([HEADER + line for line in reversed(LONG.splitlines(True)[1:])] + [HEADER],),
    "overlapping files": ([LONG, WIDE],),
    "joined files": (LONG + "\ufeff" + LONG,),
    "station table": ([UNPLACED, STATIONS],),
    "dated station table": ([UNPLACED, "station,lon,lat,date\n7,-11,51,1990-01-01\n007,10.5,50.25,1991-01-01\n"],),
    "other ids": ([UNPLACED, "id,lon,lat\nB,-11,51\n007_X,10.5,50.25\n"], "--station-ids", "*=*_x,7=B"),
    "windows": ("\ufeff" + LONG.replace("\n", "\r\n").replace("station,lon", "STATION,Longitude (deg)"),),
    "titles": ('Readings, "all"\nDate,2021\n\n' + LONG.replace("\n7", "\n\n,,,,,\n \n7"),),
    "tabs": (LONG.replace(",", "\t"),),
    "decimal commas": (LONG.replace(",", ";").replace(".", ",").replace("1002", "1.002"),),
    "thousands": (LONG.replace("1002.5", '"1,002.5"'),),
    "day first": (LONG.replace("2021-03-04", "04/03/2021").replace("2021-03-14", "14/03/2021"),),
    "longitudes to 360": (LONG.replace("-11", "349"),),
    "utf-16": (LONG.encode("utf-16"), "--encoding", "utf-16"),
    "bad bytes in an unused column": (LONG.replace("\n", ",café\n").encode("latin-1"),),
    "own headings": (LONG.replace("variable,value", "proc,z"), "--columns", "value=z,variable=proc"),
    "degrees named x and y": (LONG.replace("lon,lat", "x,y"), "--columns", "lon=x,lat=y"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_readings(inspect, plain, form):
    assert inspect(*FORMS[form])[0] == plain


@pytest.mark.parametrize(
    ("table", "flags", "first"),
    [
        (at_times("time", "2021-03-04T06:30:00-05:00", "2021-03-04 12:00Z"), (), "2021-03-04T11:30"),
        (at_times("date,time", "2021-02-28,24:00"), (), "2021-03-01T00:00"),
        (at_times("date,time", "3/14/2021,12:15 AM"), (), "2021-03-14T00:15"),
        (at_times("date,hour", "20210304,30", "20210304,100"), (), "2021-03-04T00:30"),
        (at_times("year,month,day,hour,minute", "2021,3,4,6,5"), ("--zone", "+08:00"), "2021-03-03T22:05"),
        (at_times("date,hour", "2021-03-04,1", "2021-03-04,24"), ("--stamps-end", "1h"), "2021-03-04T00:00"),
        (at_times("time", "2021-07-01 12:00"), ("--zone", "Europe/Berlin"), "2021-07-01T10:00"),
        (at_times("time", "2021-07-01"), ("--zone", "Europe/Berlin"), "2021-07-01T00:00"),
        (at_times("time", "1614837600"), ("--zone", "+08:00"), "2021-03-04T06:00"),
        (at_times("time", "1614837600000"), (), "2021-03-04T06:00"),
        (at_times("time", "2021030406"), (), "2021-03-04T06:00"),
        (at_times("time", "4 Mar 2021"), (), "2021-03-04T00:00"),
        (at_times("time", "03/04/2021"), ("--time-format", "dmy"), "2021-04-03T00:00"),
        (at_times("time", "2021|063"), ("--time-format", "%Y|%j"), "2021-03-04T00:00"),
        (at_times("time", "44259.25"), ("--time-format", "days since 1899-12-30"), "2021-03-04T06:00"),
    ],
)
def test_times_land_on_one_utc_axis(inspect, table, flags, first):
    assert inspect(table, *flags)[0]["time"]["first"] == first + ":00"


@pytest.mark.parametrize(
    ("table", "flags", "count", "mean", "note"),
    [
        (series(1, "", "NaN", "n/a", -3), (), 2, -1, "took 3 empty or NA"),
        (series(1, -999, 2, -9999, 3), (), 3, 2, "1 value(s) of -999 in u as missing"),
        (series(-990, -999, -1011), (), 3, -1000, ""),
        (series(1, "99.0", "M"), ("--missing", "99,M"), 1, 1, "2 value(s) with a --missing code"),
        (series("1,V", "3,", "x,bad", extra=",qc"), ("--accept-flags", "V"), 2, 2, "1 value(s) whose flag"),
        (series("1,V", "5,bad", extra=",qc"), (), 2, 3, "whatever their qc (V, bad)"),
        (WIDE.replace(",v", ",u_flag"), ("--accept-flags", "4"), 1, 1.5, "1 value(s) whose flag"),
        (series("<0.5", ">3.75"), ("--censored", "half"), 2, 2, "--censored half to 2"),
        (series("<0.5", 2), ("--censored", "zero"), 2, 1, "--censored zero to 1"),
        (series(1) + 2 * "a,1,2,2021-03-01,u,4\n", (), 1, 2.5, "averaged differing repeats in 1"),
        (series("2,ppm", "4000,ppb", extra=",units"), ("--convert", "ppb=ppm:0.001"), 2, 3, "from ppb to ppm"),
        (series("10,C", "-999,K", "293,K", extra=",unit"), ("--convert", "u:K=C:1:-273"), 2, 15, "from K to C"),
        (series(1) + "b,,2,2021-03-01,u,4\n", (), 1, 1, "1 reading(s) with no position"),
        (series(1) + "b,1,2,,u,4\n", (), 1, 1, "1 reading(s) with no time"),
        (series(1) + "b,0,0,2021-03-01,u,3\n", (), 2, 2, "station b lies at longitude 0 and latitude 0"),
        (series(1) + "a,1.00001,2,2021-03-01,u,1\n", (), 1, 1, "merged positions"),
        (series(1) + "a,1,2,2021-03-01,wind,NNW\n", ("--variables", "u"), 1, 1, ""),
        (series(1, 2, 4, 8), ("--from", "2021-03-02", "--until", "2021-03-03"), 2, 3, "2 value(s) outside"),
        (series(2, 2, 8).replace("-03-0", "-03-01 0"), ("--average", "1d"), 1, 4, "3 reading(s) to 1"),
        (series('"1,234"').replace(",", "\t").replace("1\t234", "1,234"), ("--decimal", "comma"), 1, 1.234, ""),
    ],
)
def test_values_are_kept_or_counted(inspect, table, flags, count, mean, note):
    description, notes = inspect(table, *flags)
    assert description["variables"]["u"]["readings"] == count
    assert description["variables"]["u"]["mean"] == pytest.approx(mean)
    assert note in notes


@pytest.mark.parametrize(
    ("table", "flags", "message"),
    [
        ("", (), "0.csv is empty"),
        (HEADER, (), "no usable readings"),
        ("a,b\n1,2\n", (), "no header that names its columns, and begins 'a,b'"),
        (LONG.replace("time", "when"), (), "no column for time; its columns are station, lon, lat, when"),
        (LONG.replace("value", "z"), (), "--columns value=NAME"),
        (LONG.replace("variable,value", "proc,z").replace("7,-11,51", "007,10.5,50.25"), (), "variable=proc"),
        (LONG.replace("variable", "lat"), (), "two columns for lat"),
        (LONG, ("--columns", "value=z"), "no such column"),
        (LONG, ("--columns", "place=lon"), "--columns takes one of"),
        (LONG, ("--variables", "w"), "no readings of w; it has u, v"),
        (LONG, ("--covariates", "elevation"), "no column for the covariate elevation"),
        (series("1,", "2,", extra=",h"), ("--covariates", "h"), "station a has no value for the covariate h"),
        (series(*(f"1,{h}" for h in range(6)), extra=",h"), ("--covariates", "h"), "h takes 6 values at station a"),
        (UNPLACED, (), "no columns lon and lat"),
        ([UNPLACED, STATIONS.replace("007", "07")], (), "line 2: station '007' is not in"),
        ([UNPLACED, STATIONS + "7,1,1,1\n"], (), "lists station '7' twice"),
        ([LONG, LONG.replace("lon,lat", "x,y")], (), "one system"),
        ("Title\n" + series('1,"a\nb"', "2,c", extra=",remark") + "\n \na,1\n", (), "line 8 has 2 field(s)"),
        (HEADER + "a,1\n", (), "line 2 has 2 field(s)"),
        (series('1,"open', "2,b", "3,c", extra=",remark"), (), "line 2: the quote"),
        (gzip.compress(LONG.encode())[:-20], (), "cannot read"),
        (b"PAR1....", (), "Parquet"),
        (LONG.replace("007", "Zürich").encode("latin-1"), (), "line 2: the text is not UTF-8; name its encoding"),
        (LONG.encode("utf-16"), (), "--encoding"),
        (LONG, ("--encoding", "runic"), "unknown --encoding"),
        (LONG.replace("007", "ü").encode("latin-1"), ("--encoding", "ascii"), "not ascii text"),
        (series(1, "<0.5"), (), "line 3: '<0.5' in column value is a limit"),
        (WIDE.replace("NA", "broken"), (), "line 4: 'broken' in column u is not a number"),
        (series(0.5, '"0,5"'), (), "line 3: '0,5' in column value does not fit"),
        ("lon\tlat\ttime\tu\n1\t2\t2021-03-04\t1,234\n", (), "--decimal"),
        (series("2,ppm", "4,ppb", extra=",units"), (), "--convert 'u:ppb=ppm:FACTOR'"),
        (LONG, ("--convert", "ppb=ppm"), "--convert takes"),
        (series(1) + "a,1,2,2021-03-01,u,4\n", ("--duplicates", "stop"), "differing readings of u at station a"),
        (LONG.replace("-11,51", "51,-111"), (), "line 5: longitude 51 and latitude -111 are not on the globe"),
        (at_times("time", "03/04/2021", "04/04/2021"), (), "line 2: '03/04/2021' in column time can be read"),
        (at_times("time", "13/04/2021", "04/13/2021"), (), "line 3: '04/13/2021' in column time has day and month"),
        (at_times("time", "2021-02-29"), (), "line 2: '2021-02-29' in column time is not a time"),
        (at_times("date,hour", "2021-02-01,25"), (), "not a time of day"),
        (at_times("time", "2021-03-04 06:00+01:00", "2021-03-04 07:00"), (), "line 3: the time has no offset"),
        (at_times("time", "2021-10-31 02:30"), ("--zone", "Europe/Berlin"), "line 2: a clock change"),
        (at_times("time", "2021-03-28 02:30"), ("--zone", "Europe/Berlin"), "line 2: a clock change"),
        (LONG, ("--zone", "Mars"), "unknown --zone"),
    ],
)
def test_faults_name_their_place_and_remedy(files, table, flags, message):
    assert message in rejected("inspect", *files(table), *flags)


def test_a_wide_table_says_what_it_leaves_out(inspect):
    table = "No,lon,lat,time,T (°C),concentration,no,wd,elevation\n1,1,2,2021-03-04,5,6,7,NNW,100\n"
    description, notes = inspect(table.encode("cp1252"), "--encoding", "windows-1252")
    assert {name: v["units"] for name, v in description["variables"].items()} == {
        "T": "°C",
        "concentration": "",
        "no": "",
    }
    assert all(f"left out the column '{name}'" in notes for name in ("No", "wd", "elevation"))


def test_a_key_of_rows_is_no_station(inspect):
    table = "id,lon,lat,time,u\n" + "".join(f"{day},1,2,2021-03-0{day},5\n" for day in (1, 2, 3))
    assert inspect(table)[0]["stations"] == 1
    assert inspect(table, "--columns", "station=id")[0]["stations"] == 3


def test_covariates_come_from_the_station_table(inspect):
    description, _ = inspect([UNPLACED, STATIONS], "--covariates", "elevation")
    assert description["covariates"] == {"elevation": {"least": 10, "most": 20}}


def test_each_variable_keeps_its_own_step(inspect):
    hourly = "".join(f"a,1,2,2021-03-01T{hour:02}:00Z,v,1\n" for hour in (0, 1, 2, 5))
    variables = inspect([series(1, 2, 3), HEADER + hourly])[0]["variables"]
    assert [(v["step"], v["gaps"]) for v in variables.values()] == [("1 day", 0), ("1 hour", 2)]


def test_reads_the_epa_exports_with_no_flags(inspect):
    start = "State Code,County Code,Site Num,Parameter Code,POC,Latitude,Longitude,Datum,Parameter Name,"
    daily = start + "Sample Duration,Pollutant Standard,Date Local,Units of Measure,Event Type,Arithmetic Mean\n"
    for instrument, duration, day, event, value in [
        (1, "1 HOUR", 2, "Included", 10),
        (1, "1 HOUR", 2, "Excluded", 500),
        (1, "1 HOUR", 3, "None", 30),
        (1, "24-HR BLK AVG", 2, "None", 700),
        (2, "24 HOUR", 2, "None", 20),
    ]:
        daily += f'6,1,7,88101,{instrument},37,-122,WGS84,"PM2.5, Local",{duration},,1/{day}/2020,ug,{event},{value}\n'
    hourly = start + "Date Local,Time Local,Date GMT,Time GMT,Sample Measurement,Units of Measure,Qualifier\n"
    hourly += "06,001,0007,44201,1,37,-122,WGS84,Ozone,2020-01-03,20:00,2020-01-04,04:00,0.03,ppm,\n"
    download = "Date,Site ID,POC,Daily Max 8-hour CO Concentration,Units,Daily AQI Value,Site Latitude,Site Longitude\n"
    download += "01/02/2020,60010007,1,0.4,ppm,5,37,-122\n"
    description, notes = inspect([daily, hourly, download])
    assert {name: v["mean"] for name, v in description["variables"].items()} == {
        "CO": 0.4,
        "Ozone": 0.03,
        "PM2.5": 22.5,
    }
    assert description["stations"] == 1
    assert (description["time"]["first"], description["time"]["last"]) == ("2020-01-02T00:00:00", "2020-01-04T04:00:00")
    assert "1 row(s) that exclude exceptional events" in notes
    counties = "State Name,Date,AQI,Category,Defining Parameter,Latitude,Longitude,County Name\n"
    assert inspect(counties + "Ohio,2020-01-02,31,Good,Ozone,40,-83,Knox\n")[0]["variables"]["Ozone"]["mean"] == 31


def test_simulated_sensors_agree_with_their_truth(tmp_path):
    table, grid = tmp_path / "readings.csv", tmp_path / "truth.nc"
    run("simulate", "sensors", "-o", table, "--truth", grid, "--stations", 40, "--frames", 30, "--step", "6h")
    frame = pd.read_csv(table)
    assert list(frame) == ["station", "lon", "lat", "time", "variable", "value", "elevation"]
    assert run_json("inspect", table, "--covariates", "elevation")["readings"] == len(frame)
    assert run_json("inspect", grid)["time"]["step"] == "6 hours"
    rows = frame[frame.variable == "temperature"]
    rows = rows.assign(time=pd.to_datetime(rows.time).dt.tz_localize(None)).to_xarray()
    truth = xr.load_dataset(grid).sel(time=rows.time, lon=rows.lon, lat=rows.lat, method="nearest")
    error = rows.value - truth.temperature + 0.0065 * (rows.elevation - truth.elevation)
    assert np.sqrt((error**2).mean()) < 0.8


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("sensors", "--stations", 0), "needs a station"),
        (("sensors", "--step", "1mo"), "no fixed length"),
        (("sensors", "--runs", 2), "not for sensors"),
        (("sensors", "--frames", 10**6, "--stations", 10**6), "GB of memory"),
        (("navier-stokes", "--stations", 2), "are for `simulate sensors`"),
    ],
)
def test_a_bad_simulation_writes_nothing(tmp_path, words, message):
    assert message in rejected("simulate", *words, "-o", tmp_path / "out.csv")
    assert not list(tmp_path.iterdir())
