#!/usr/bin/env bash
# Usage: lint-includes.sh [--build]
# The usual build compiles a folder as one unit, which hides missing #include lines. This checks
# that every header compiles alone. With --build it first builds refute file by file, which takes
# several minutes more.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"
cd "$root"

if [[ ${1:-} == --build ]]; then
  build=$build/file-by-file
  # The build type None does not optimise, which saves most of the time.
  configure -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=OFF -DBUILD_TESTING=OFF -DREFUTE_WERROR=ON
  compile refute
fi

git ls-files -- {solvers,brute,gen,driver}'/*.h' | while read -r header; do
  case $header in
    driver/run/runtime/*) echo "-x c -std=gnu11 -D_GNU_SOURCE -include $header" ;;
    # This one always comes after the user's testlib.h.
    driver/problem/testlib/proxy/stream.h)
      echo "-x c++ -std=c++17 -include tests/driver/problem/testlib/stand_in/testlib.h -include $header" ;;
    driver/problem/testlib/proxy/*) echo "-x c++ -std=c++17 -include $header" ;;
    *) echo "-x c++ -std=c++20 -include $header" ;;
  esac
done | xargs -r -L 1 -P "$(nproc)" bash -c 'gcc -fsyntax-only -I . "$@" /dev/null' gcc
