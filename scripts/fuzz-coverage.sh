#!/usr/bin/env bash
# Replays the corpora of the built-in problems' targets, and measures what they cover of solvers/.
# Fails below 98% of the lines or 95% of the branches.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/deps.sh
source "$root/scripts/deps.sh"
need_build_packages clang-19 libclang-rt-19-dev llvm-19

build=$(realpath -m "${REFUTE_COVERAGE_BUILD:-$root/build-coverage}")
targets=(heater_parser cheese_parser heater_walls heater_solver cheese_solver)

# Highway includes the heater solver again from a system header, which makes it one too.
flags="-fprofile-instr-generate -fcoverage-mapping -mllvm -system-headers-coverage"
# Naming the engine turns off the sanitizers, which are not needed to count.
CC=clang-19 CXX=clang++-19 CXXFLAGS=$flags \
  LIB_FUZZING_ENGINE=-fsanitize=fuzzer cmake -S "$root" -B "$build" -DCMAKE_BUILD_TYPE=None \
  -DREFUTE_FUZZERS=ON -DBUILD_TESTING=OFF >&2
cmake --build "$build" -j "$(nproc)" --target "${targets[@]/%/_fuzzer}" >&2

cd "$build"
objects=()
for target in "${targets[@]}"; do
  LLVM_PROFILE_FILE=$target.profraw "fuzz/${target}_fuzzer" "$root/fuzz/corpus/$target"/* \
    2>"$target.log" || { cat "$target.log" >&2 && exit 1; }
  objects+=(-object "fuzz/${target}_fuzzer")
done
llvm-profdata-19 merge -o corpus.profdata "${targets[@]/%/.profraw}"

coverage() { llvm-cov-19 "$@" -instr-profile corpus.profdata "${objects[@]}" -sources "$root/solvers"; }
coverage show -show-branches=count -show-instantiations=false >lines.txt
coverage report -show-region-summary=false | tee summary.txt
echo "Each line's count is in $build/lines.txt"
awk '$1 == "TOTAL" { enough = $7 + 0 >= 98 && $10 + 0 >= 95 } END { exit !enough }' summary.txt
