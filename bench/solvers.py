"""The built-in solvers and parsers against their baselines, and against their naive twins.

Needs a build with -DREFUTE_BENCHMARKS=ON.
"""

import json
import subprocess

from harness import BUILD, Row, on_one_core, print_table, refute

CASES = 1_000_000

# The name in solvers_benchmark.cpp, what is measured, and the baseline.
PAIRS = [
    ("heater_sparse", "heater solver, 20x20, few heaters, 100 rounds", "good scalar code"),
    ("heater_full", "heater solver, 20x20, all heaters, 100 rounds", "good scalar code"),
    ("cheese_solid", "cheese solver, 100x100, solid", "0-1 BFS"),
    ("cheese_dense", "cheese solver, 100x100, 80% cheese", "0-1 BFS"),
    ("cheese_half", "cheese solver, 100x100, 50% cheese", "0-1 BFS"),
    ("cheese_spiral", "cheese solver, 100x100, spiral", "0-1 BFS"),
    ("heater_parser", "heater parser, 20x20, 400 walls", "istream, no checks"),
    ("cheese_parser", "cheese parser, 100x100", "istream, no checks"),
]


def measure_speed() -> list[Row]:
    command = [
        *on_one_core(),
        str(BUILD / "bench" / "solvers_benchmark"),
        "--benchmark_format=json",
        "--benchmark_time_unit=us",
        "--benchmark_min_time=0.1",
        "--benchmark_repetitions=5",
        "--benchmark_enable_random_interleaving=true",
    ]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    medians = {
        run["run_name"]: run["cpu_time"]
        for run in report["benchmarks"]
        if run.get("aggregate_name") == "median"
    }
    rows = []
    for name, what, rival in PAIRS:
        tuned, baseline = medians[f"{name}/tuned"], medians[f"{name}/baseline"]
        ratio = f"{baseline / tuned:.1f}x"
        rows.append(Row(what, f"{tuned:.1f} µs", f"{baseline:.1f} µs ({rival})", ratio))
    return rows


def measure_agreement(problem: str) -> Row:
    report = refute("--problem", problem, "--cases", CASES, "--seed", 1)
    if report["result"] != "passed":
        raise SystemExit(f"the {problem} solver and its twin did not agree: {report}")
    agreed = f"{report['cases']:,} cases agree ({report['distinct']:,} distinct)"
    return Row(f"{problem} solver against its twin", agreed, "the naive twin", "")


def measure() -> list[Row]:
    return [*measure_speed(), measure_agreement("heater"), measure_agreement("cheese")]


if __name__ == "__main__":
    print_table(measure())
