#!/usr/bin/env bash
# Installs what is missing, builds, and prints the table of docs/benchmarks.md. Arguments name the
# benchmarks to run; with none, all run. Keep the machine quiet meanwhile.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"

need_build_packages libbenchmark-dev default-jdk-headless
[[ -f $build/CMakeCache.txt ]] || configure -DBUILD_TESTING=OFF
configure -DREFUTE_BENCHMARKS=ON
compile refute
compile solvers_benchmark
REFUTE_BUILD=$build exec python3 -B "$root/bench/run.py" "$@"
