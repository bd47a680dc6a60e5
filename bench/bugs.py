"""Finds and shrinks each planted bug of the built-in problems, on one core and three seeds."""

import csv
import sys
from statistics import geometric_mean

from harness import CORPUS, Row, print_table, refute

BUGS = CORPUS / "bugs"
SEEDS = (1, 2, 3)
WHOLE_FILES = {"py": "heater.py", "java": "Main.java"}


def size_over_best(bug: dict[str, str], seed: int) -> float | None:
    """The counterexample's tokens over the fewest known, or None if the bug was not found."""
    problem, number = bug["problem"], bug["bug"]
    file = BUGS / WHOLE_FILES.get(number, f"{problem}.cpp")
    flags = [] if number in WHOLE_FILES else [f"--cxxflags=-DBUG={number}"]
    report = refute(file, "--problem", problem, "--seed", seed, *flags, one_core=True)
    found = report.get("counterexample")
    tokens = len(found["input"].split()) if found else None
    best = int(bug["best_known_tokens"])
    print(f"{problem} {number}, seed {seed}: {tokens} tokens, best {best}", file=sys.stderr)
    return None if tokens is None else tokens / best


def summarize(what: str, bugs: list[dict[str, str]]) -> Row:
    by_seed = [[size_over_best(bug, seed) for bug in bugs] for seed in SEEDS]
    found = [[ratio for ratio in ratios if ratio is not None] for ratios in by_seed]
    counts = ", ".join(str(len(ratios)) for ratios in found)
    means = ", ".join(f"{geometric_mean(ratios):.2f}" if ratios else "-" for ratios in found)
    return Row(f"{what}, three seeds", f"{counts} of {len(bugs)} found",
               "fewest tokens known", f"{means} times as many")


def measure() -> list[Row]:
    with (BUGS / "bugs.tsv").open() as table:
        bugs = list(csv.DictReader(table, delimiter="\t"))
    return [summarize("Planted bugs in C++ and Python", [b for b in bugs if b["bug"] != "java"]),
            summarize("Planted bug in Java", [b for b in bugs if b["bug"] == "java"])]


if __name__ == "__main__":
    print_table(measure())
