"""What the benchmarks share."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "bench" / "corpus"
BUILD = Path(os.environ.get("REFUTE_BUILD", ROOT / "build"))
REFUTE = Path(os.environ.get("REFUTE", BUILD / "refute"))


class Row(NamedTuple):
    """One line of the table in docs/benchmarks.md."""

    what: str
    measured: str
    baseline: str
    ratio: str


def refute(*arguments: object, one_core: bool = False,
           folder: Path | None = None) -> dict[str, Any]:
    """Runs refute with no saved cases, and returns its JSON report."""
    pinned = on_one_core() if one_core else []
    with tempfile.TemporaryDirectory() as out:
        command = [*pinned, str(REFUTE), *map(str, arguments), "--json", "--out", out]
        finished = subprocess.run(command, stdout=subprocess.PIPE, check=False, cwd=folder)
    report: dict[str, Any] = json.loads(finished.stdout)
    return report


def on_one_core() -> list[str]:
    return ["taskset", "-c", str(max(os.sched_getaffinity(0)))]


def print_table(rows: list[Row]) -> None:
    print("| Benchmark | refute | Baseline | Ratio |\n|---|---|---|---|")
    for row in rows:
        print("| " + " | ".join(row) + " |")
