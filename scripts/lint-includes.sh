#!/usr/bin/env bash
# Usage: lint-includes.sh [FOLDER]
# The usual build compiles a folder as one unit, which hides missing #include lines. This builds
# refute (or one folder) file by file, and checks that every header compiles alone.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"
cd "$root"
build=$build/file-by-file
if (($#)); then folders=("$1"); else folders=(solvers brute gen driver); fi

# The build type None does not optimise, which saves most of the time.
configure -G "Unix Makefiles" -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=OFF -DBUILD_TESTING=OFF \
  -DREFUTE_WERROR=ON
quietly make -s -k -C "$build/${1:-}" -j "$(nproc)"

# The build has already checked each header that is the first #include of a source file.
first_includes=$(git grep -h -m 1 '^#include' -- "${folders[@]/%//*.c}" "${folders[@]/%//*.cpp}" |
  cut -d '"' -f 2)
git ls-files -- "${folders[@]/%//*.h}" | while read -r header; do
  grep -qxF "$header" <<<"$first_includes" && continue
  case $header in
    driver/run/runtime/*) echo "-x c -std=gnu11 -D_GNU_SOURCE -include $header" ;;
    driver/problem/testlib/proxy/*) echo "-x c++ -std=c++17 -include $header" ;;
    *) echo "-x c++ -std=c++20 -include $header" ;;
  esac
done | xargs -r -L 1 -P "$(nproc)" bash -c 'gcc -fsyntax-only -I . "$@" /dev/null' gcc
