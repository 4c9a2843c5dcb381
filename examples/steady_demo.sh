#!/usr/bin/env bash
# Learns the pressure round airfoils from their shapes and angles of attack, and gives it for new ones on a grid.
set -euo pipefail
mkdir -p "${1:-demo}"
cd "${1:-demo}"
set -x

fieldcast simulate airfoils --runs 200 --seed 1 -o airfoils.nc
fieldcast simulate airfoils --runs 20 --seed 2 -o new_airfoils.nc
fieldcast fit steady airfoils.nc --target pressure --minutes 0.5 -o airfoils.safetensors
fieldcast evaluate airfoils.safetensors new_airfoils.nc --report airfoils.html
fieldcast predict airfoils.safetensors --given new_airfoils.nc --grid x=-1:1:0.01,y=-0.6:0.6:0.01 -o pressure.nc

{ set +x; } 2>/dev/null
echo "The predicted pressure, with its spread: $PWD/pressure.nc"
echo "The report, for any browser: $PWD/airfoils.html"
