#!/usr/bin/env python3
"""Runs the benchmarks, or the named ones, and prints the table of docs/benchmarks.md."""

import importlib
import sys

from harness import print_table

BENCHMARKS = ("speed latency watch memory bugs clean problems hard strategies scaling slow "
              "solvers").split()

if __name__ == "__main__":
    names = sys.argv[1:] or BENCHMARKS
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"the benchmarks are: {' '.join(BENCHMARKS)}")
    rows = []
    for name in names:
        print(f"Measuring {name}", file=sys.stderr)
        rows += importlib.import_module(name).measure()
    print_table(rows)
