"""Shrinks the bug of each problem that is not built in, with three kinds of knowledge of it."""

import csv
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from harness import CORPUS, REFUTE, ROOT, Row, print_table, refute

PROBLEMS = CORPUS / "problems"


def knowledge(name: str) -> dict[str, list[object]]:
    """The flags for each way of running a problem."""
    generator = next((PROBLEMS / name).glob("gen.*"))
    return {
        "generator and validator": [
            "--gen", generator, "--validator", PROBLEMS / name / "validator.cpp"],
        "generator alone (guesses)": ["--gen", generator],
        "format alone": ["--format", ROOT / "examples" / name / f"{name}.fmt"],
    }


def valid_counterexample(name: str, flags: list[object]) -> str | None:
    """The smallest input reported, if the problem's own validator accepts it."""
    folder = PROBLEMS / name
    checker = [word for file in folder.glob("checker.*") for word in ("--checker", file)]
    with tempfile.TemporaryDirectory() as scratch:
        # Alone in its folder, so that refute finds no role but those that the flags name.
        solution = shutil.copy(folder / "sol.cpp", scratch)
        report = refute(solution, "--brute", folder / "brute.cpp", *checker, *flags, "--seed", 1)
        found = report.get("guess") or report.get("counterexample")
        if not found:
            return None
        text: str = found["input"]
        file = Path(scratch) / "found.in"
        file.write_text(text)
        command = [str(REFUTE), "validate", str(file), "--validator", f"{folder}/validator.cpp"]
        is_valid = subprocess.run(command, capture_output=True, check=False).returncode == 0
    return text if is_valid else None


def measure() -> list[Row]:
    with (PROBLEMS / "problems.tsv").open() as table:
        problems = list(csv.DictReader(table, delimiter="\t"))
    ratios: dict[str, list[float]] = {}
    for problem in problems:
        for way, flags in knowledge(problem["name"]).items():
            found = valid_counterexample(problem["name"], flags)
            best = int(problem["best_known_tokens"])
            print(f"{problem['name']}, {way}: {found!r}, best {best} tokens", file=sys.stderr)
            ratios.setdefault(way, []).extend([len(found.split()) / best] if found else [])
    return [Row(f"Other problems, from {way}", f"{len(found)} of {len(problems)} found and valid",
                "fewest tokens known",
                f"{geometric_mean(found):.2f} times as many" if found else "-")
            for way, found in ratios.items()]


if __name__ == "__main__":
    print_table(measure())
