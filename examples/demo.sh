#!/usr/bin/env bash
# Simulates a turbulent flow, learns it, and forecasts runs that the model has not seen.
set -euo pipefail
mkdir -p "${1:-demo}"
cd "${1:-demo}"
set -x

fieldcast simulate navier-stokes --runs 96 --frames 20 --seed 1 -o train.nc
fieldcast simulate navier-stokes --runs 4 --frames 20 --seed 2 -o test.nc
fieldcast fit dynamics train.nc --minutes 1.2 -o flow.safetensors
fieldcast predict flow.safetensors --given test.nc --select time=0 --steps 19 -o forecast.nc
fieldcast plot forecast.nc --truth test.nc -o forecast.png
fieldcast evaluate flow.safetensors test.nc --report flow.html >/dev/null

{ set +x; } 2>/dev/null
echo "Truth, forecast and error: $PWD/forecast.png"
echo "The report, for any browser: $PWD/flow.html"
