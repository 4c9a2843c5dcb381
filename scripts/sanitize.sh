#!/usr/bin/env bash
# Builds with AddressSanitizer and UBSan in build/sanitize. Then `test` runs the tests, and `fuzz SECONDS` each fuzzer.
set -euo pipefail
cd "$(dirname "$0")/.."
env=$PWD/build/env clang=$PWD/build/lint-env/bin out=$PWD/build/sanitize

# Clang, with the standard library that LibTorch was built for.
flags="--no-default-config --gcc-install-dir=$(echo "$env"/lib/gcc/*/*) --sysroot=$(echo "$env"/*/sysroot) -isystem $env/include"
links="-L$env/lib -Wl,-rpath,$env/lib -Wl,--allow-shlib-undefined"
[ -e "$out/cmake/build.ninja" ] || CFLAGS=$flags CXXFLAGS=$flags LDFLAGS=$links \
  cmake -S . -B "$out/cmake" -G Ninja -DFIELDCAST_SANITIZE=ON -DFIELDCAST_OUTPUT="$out" --log-level=WARNING \
  -DCMAKE_PREFIX_PATH="$env;$env/lib/python3.12/site-packages/torch" \
  -DCMAKE_C_COMPILER="$clang/clang" -DCMAKE_CXX_COMPILER="$clang/clang++"
cmake --build "$out/cmake" -j "$(nproc)" --target fieldcast_program unit_tests fuzz
# AddressSanitizer takes over dlopen, so modules are looked for beside the program.
ln -sf "$out"/lib/*.so "$out/bin"

# LibTorch and the file libraries keep memory until the process ends.
export ASAN_OPTIONS=detect_leaks=0:allow_addr2line=1:exitcode=99 UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
if [ "$1" = test ]; then
  "$out/bin/unit_tests" --gtest_brief=1
  OMP_WAIT_POLICY=passive FIELDCAST_SANITIZED="$out/bin/fieldcast" python -m pytest -q -n "$(nproc)" --dist loadfile tests/cli
else
  for seed in tests/fuzz/seeds/*; do
    name=${seed##*/}
    mkdir -p "$out/corpus/$name"
    cp "$seed" "$out/corpus/$name"
    FIELDCAST_FUZZ=$name "$out/bin/fuzz" -max_total_time="$2" -timeout=20 -verbosity=0 -print_final_stats=1 \
      -artifact_prefix="$out/$name-" "$out/corpus/$name"
  done
fi
