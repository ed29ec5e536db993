#!/usr/bin/env bash
# Builds the fuzzers with clang, and runs each in turn. What they learn is kept in
# build-fuzz/corpus/, and an input that fails is written to build-fuzz/finds/.
# usage: tests/fuzz/run.sh [SECONDS each, 60] [TARGET...]
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "$0")")/../../tools/common.sh"
cd "$root"

seconds=${1:-60}
targets=("${@:2}")
if ((${#targets[@]} == 0)); then
  mapfile -t targets < <(ls tests/fuzz/corpus)
fi

install_missing "${build_packages[@]}" libcmocka-dev clang libclang-rt-dev
configure build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='-O1 -gline-tables-only' \
  -DVESSELD_SANITIZE=address,undefined,fuzzer-no-link
build build-fuzz "${targets[@]/#/fuzz.}"

# The targets that store saves would spend their time waiting for a disk.
if [[ -z ${TMPDIR:-} && -w /dev/shm ]]; then
  export TMPDIR=/dev/shm
fi

for target in "${targets[@]}"; do
  say "Fuzzing $target"
  mkdir -p "build-fuzz/corpus/$target" build-fuzz/finds
  "build-fuzz/tests/fuzz/fuzz.$target" -max_total_time="$seconds" -timeout=30 \
    -dict="tests/fuzz/dictionaries/$target.dict" -artifact_prefix="build-fuzz/finds/$target-" \
    -entropic_scale_per_exec_time=1 -print_final_stats=1 \
    "build-fuzz/corpus/$target" "tests/fuzz/corpus/$target"
done
