#!/usr/bin/env bash
# Builds every fuzz target into $OUT. Runs at the top of the source tree, with CC, CXX, CXXFLAGS,
# LIB_FUZZING_ENGINE, WORK and OUT set by ClusterFuzzLite.
set -euo pipefail

# The distribution's libraries are built against libstdc++.
export CXXFLAGS="${CXXFLAGS//-stdlib=libc++/} -stdlib=libstdc++"
# shellcheck disable=SC2016  # $ORIGIN is for the loader
cmake -S . -B "$WORK/build" -DCMAKE_BUILD_TYPE=None -DREFUTE_FUZZERS=ON -DBUILD_TESTING=OFF \
  -DCMAKE_BUILD_RPATH='$ORIGIN/lib'
cmake --build "$WORK/build" -j "$(nproc)" --target fuzzers

mkdir -p "$OUT/lib"
for source in fuzz/*_fuzzer.cpp; do
  target=$(basename "$source" .cpp)
  cp "$WORK/build/fuzz/$target" "$OUT/"
  # The image that runs the targets has only the C and C++ runtimes.
  ldd "$WORK/build/fuzz/$target" |
    awk '/=>/ && $1 !~ /^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so/ { print $3 }' |
    xargs -r cp -t "$OUT/lib"
  zip -qj "$OUT/${target}_seed_corpus.zip" "fuzz/corpus/${target%_fuzzer}"/*
done
cp fuzz/*.dict fuzz/*.options "$OUT/"
