#!/usr/bin/env bash
# Fits a public benchmark and scores its test part; docs/benchmark-files.md lists the names and paths.
# RUNS is the number of runs in a PDEBench file, of which the last tenth is for testing.
set -euo pipefail
name=${1:?usage: public_data.sh NAME PATH [FLAGS FOR FIT]}
path=${2:?name the data}
flags=("${@:3}")
model=$name.safetensors

fit() { fieldcast fit "$@" -o "$model" "${flags[@]}"; }
score() { fieldcast evaluate "$model" "$@"; }
convert() { python "$(dirname "$0")/dino_to_netcdf.py" "$@"; }

geometry() { # TARGET TEST_RUNS FILE...
  fit steady "${@:3}" --target "$1" --select run=0:1000
  score "${@:3}" --select "run=$2"
}

pdebench() { # RUNS JOB [FLAGS]
  local training=$((${RUNS:-$1} * 9 / 10))
  fit "${@:2}" "$path" --select "run=:$training"
  score "$path" --select "run=$training:"
}

dino() { # the first 20 of the 40 frames are for training
  fit dynamics "$name-train.nc" --select time=0:20
  score "$name-test.nc"
}

case $name in
  elasticity) geometry sigma -200: "$path"/Random_UnitCell_{XY,sigma}_10.npy ;;
  naca) geometry mach 1000:1200 "$path"/NACA_Cylinder_{X,Y,Q}.npy ;;
  pipe) geometry u 1000:1200 "$path"/Pipe_{X,Y,Q}.npy ;;
  dino-navier-stokes)
    for part in train test; do
      files=("$path"/navier_1e-3*_"$part".shelve*)
      if [[ ${files[0]##*/} == *_256_* ]]; then every=4; else every=1; fi
      convert navier-stokes "${files[0]%.shelve*}.shelve" --every $every -o "$name-$part.nc"
    done
    dino
    ;;
  dino-shallow-water)
    for part in train test; do
      files=("$path"/shallow_water_*_"$part".h5)
      [[ -e ${files[0]} ]] || files=("$path/shallow_water_$part"/*.h5)
      convert shallow-water "${files[@]}" --every 2 -o "$name-$part.nc"
    done
    dino
    ;;
  fno)
    fit dynamics "$path" --select run=:1000 --history 10
    score "$path" --select run=-200:
    ;;
  pdebench) pdebench 10000 dynamics --history 10 ;;
  pdebench-darcy) pdebench 10000 steady --target tensor ;;
  pdebench-grouped) pdebench 1000 dynamics --history 10 ;;
  well)
    fit dynamics "$path"/train/*.hdf5 --history 4
    score "$path"/test/*.hdf5
    ;;
  *) echo "no benchmark is named $name" >&2 && exit 2 ;;
esac
