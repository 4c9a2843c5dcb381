#!/usr/bin/env bash
# Builds the core against python3's PyTorch, runs its tests and prints the speed table. It fetches nothing.
#
#   scripts/gpu.sh [build] [test] [speed]     all three by default
#
#   GOOGLETEST   GoogleTest's sources, unless CMake can find a package of it
#   TESTS        a GoogleTest filter
#   YARDSTICK    a PyTorch script to time beside ours
set -uo pipefail
cd "$(dirname "$0")/.."
folder=build/core

run_build() {
  local torch
  torch=$(python3 -c 'import importlib.util as u; print(u.find_spec("torch").submodule_search_locations[0])') &&
    cmake -S . -B $folder -G Ninja -Wno-dev --log-level=WARNING -DCMAKE_PREFIX_PATH="$torch" \
      -DFIELDCAST_PROGRAM=OFF -DFIELDCAST_GOOGLETEST="${GOOGLETEST:-}" &&
    cmake --build $folder --target unit_tests bench_kernels bench_flow bench_omnifield -- -k 0
}

run_test() { $folder/bin/unit_tests --gtest_brief=1 --gtest_filter="${TESTS:-*}"; }

run_speed() {
  FIELDCAST_KERNELS=${FIELDCAST_KERNELS:-1} python3 bench/speed.py --device cuda --rounds 1 --program $folder/bin/bench_kernels \
    ${YARDSTICK:+--yardstick "$YARDSTICK"}
}

(($#)) || set -- build test speed
status=0
for part; do
  began=$SECONDS
  "run_$part" || status=1
  echo "$part took $((SECONDS - began)) s"
done
exit $status
