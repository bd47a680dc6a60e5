"""Bugs that random cases rarely find, and what each part of the search adds."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import CORPUS, Row, print_table, refute

SEEDS = (1, 2, 3)
PARTS = ("tiny", "biased", "mutation", "tracing", "large")
FORMAT = ("input.fmt",)
GENERATOR = ("gen.py", "validator.cpp")


def problems_of(corpus: str) -> list[Path]:
    return sorted(path.parent for path in (CORPUS / corpus).glob("*/sol.cpp"))


def search(problem: Path, solution: str, files: tuple[str, ...], *flags: object) -> dict[str, Any]:
    """Runs refute in a copy that holds only the solution, the reference, samples and `files`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path in (problem / solution, problem / "brute.cpp", *problem.glob("sample*")):
            shutil.copy(path, folder)
        for file in files:
            shutil.copy(problem / file, folder)
        # The validators share a header, one folder up from their own.
        return refute(solution, "-I", problem, "--jobs", 1, "--no-shrink", *flags,
                      one_core=True, folder=folder)


def missed(corpus: str, files: tuple[str, ...], *flags: object) -> list[str]:
    names = []
    for problem in problems_of(corpus):
        report = search(problem, "sol.cpp", files, *flags)
        found = report.get("counterexample", {})
        print(problem.name, *flags, found.get("verdict", report["result"]), found.get("strategy"),
              f"{report['search_seconds']:.1f} s", file=sys.stderr)
        if not found:
            names.append(problem.name)
    return names


def row(what: str, corpus: str, misses: list[list[str]]) -> Row:
    total = len(problems_of(corpus))
    counts = ", ".join(str(total - len(names)) for names in misses)
    names = sorted({name for names in misses for name in names})
    misses_text = "missed: " + ", ".join(names) if names else ""
    return Row(what, f"{counts} of {total} found", "", misses_text)


def measure() -> list[Row]:
    rows = []
    for corpus in ("hard", "hard-new"):
        misses = [missed(corpus, FORMAT, "--seed", seed) for seed in SEEDS]
        rows.append(row(f"`{corpus}` from formats, three seeds", corpus, misses))
        rows.append(row(f"`{corpus}` from generator and validator", corpus,
                        [missed(corpus, GENERATOR, "--seed", 1)]))
        results = [search(problem, "right.cpp", FORMAT, "--seed", 1)["result"]
                   for problem in problems_of(corpus)]
        rows.append(Row(f"`{corpus}`, the fixed solutions",
                        f"{results.count('passed')} of {len(results)} pass", "", ""))
    return rows


if __name__ == "__main__":
    print_table(measure())
