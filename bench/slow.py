"""`refute slow` on classic slow programs, each beside its mended version."""

from pathlib import Path
from typing import Any

from harness import CORPUS, Row, print_table, refute

SEEDS = (1, 2, 3)


def search(program: Path, seed: int) -> dict[str, Any]:
    report = refute("slow", program, "--format", program.with_name("input.fmt"), "--seed", seed)
    if report["result"] == "error":
        raise RuntimeError(f"{program}: {report['error']['message']}")
    return report


def count_tles(reports: list[dict[str, Any]]) -> str:
    found = sum(report["result"] == "counterexample" for report in reports)
    return f"TLE on {found} of {len(reports)} seeds"


def measure() -> list[Row]:
    rows = []
    for folder in sorted((CORPUS / "slow").iterdir()):
        mended = [search(folder / "mended.cpp", seed) for seed in SEEDS]
        baseline = max(report["slowest"]["seconds"] for report in mended)
        for program in sorted(folder.glob("slow*.cpp")):
            reports = [search(program, seed) for seed in SEEDS]
            worst = min(report["slowest"]["seconds"] for report in reports)
            tried = max(report["cases"] for report in reports)
            rows.append(Row(f"`refute slow` on {folder.name}/{program.name}",
                            f"{count_tles(reports)}, within {tried} inputs",
                            f"mended: {count_tles(mended)}, {baseline:.2f} s at most",
                            f"{worst / baseline:.0f}x"))
    return rows


if __name__ == "__main__":
    print_table(measure())
