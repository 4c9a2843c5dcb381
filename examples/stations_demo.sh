#!/usr/bin/env bash
# Simulates a sensor network, learns it, scores it on later days, and maps tomorrow's weather.
set -euo pipefail
mkdir -p "${1:-demo}"
cd "${1:-demo}"
set -x

fieldcast simulate sensors --seed 1 -o readings.csv --truth terrain.nc
fieldcast fit stations readings.csv --covariates elevation --until 2021-08-31 --minutes 1.2 -o weather.safetensors >/dev/null
fieldcast evaluate weather.safetensors readings.csv --report weather.html
fieldcast predict weather.safetensors --given readings.csv --grid terrain.nc --lead 1d --exceed rain=1 -o map.nc --png map.png

{ set +x; } 2>/dev/null
echo "Tomorrow's map: $PWD/map.png"
echo "The report, for any browser: $PWD/weather.html"
