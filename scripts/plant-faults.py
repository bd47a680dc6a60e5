#!/usr/bin/env python3
"""Plants one fault at a time in a scratch copy, and checks that the fuzz job finds each.

Every run starts from an empty corpus. Prints the table of docs/fuzzing.md.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SECONDS = 60


class Fault(NamedTuple):
    what: str
    target: str
    file: str  # in solvers/
    right: str
    wrong: str


FAULTS = [
    Fault("K may be 1001", "heater_parser", "heater_input.cpp",
          '"K", 1, kMaxGoal', '"K", 1, kMaxGoal + 1'),
    Fault("one wall more than R*C is allowed", "heater_parser", "heater_input.cpp",
          'W", 0, room.shape.area()', 'W", 0, room.shape.area() + 1'),
    Fault("the fast path lets a wall stand before a heater", "heater_parser", "heater_input.cpp",
          " || room.is_faced(wall)", ""),
    Fault("the fast path takes a wall in column C+1", "heater_parser", "heater_input.cpp",
          "line->y > shape.columns", "line->y > shape.columns + 1"),
    Fault("m may not be 100", "cheese_parser", "cheese_input.cpp",
          '"m", kMinSide, kMaxSide', '"m", kMinSide, kMaxSide - 1'),
    Fault("the fast path takes a cell of 2", "cheese_parser", "scanner.cpp",
          "0x7fff - high", "0x7ffe - high"),
    Fault("a row is read one byte past the input", "cheese_parser", "scanner.cpp",
          "rest().size() < 2 * cells.size()", "rest().size() + 1 < 2 * cells.size()"),
    Fault("a wall is marked on one side", "heater_walls", "heater_walls.h",
          "&= ~bit_of(opposite(wall.side()))", "&= 0xffff"),
    Fault("the last row is closed above instead of below", "heater_walls", "heater_walls.cpp",
          "column}, Direction::down", "column}, Direction::up"),
    Fault("turning wind tests the wall in the swapped direction", "heater_walls",
          "heater_solver.cpp", "where_open(sides, side, ", "where_open(sides, opposite(side), "),
    Fault("a probe at exactly K is too cold", "heater_solver", "heater_solver.cpp",
          "play_round() < room.goal", "play_round() <= room.goal"),
    Fault("101 is printed as 100", "heater_solver", "heater_solver.cpp",
          "rounds <= kMaxRounds", "rounds < kMaxRounds"),
    Fault("temperatures stop at 4095", "heater_solver", "heater_solver.cpp",
          "store(cooled,", "store(hn::Min(cooled, all(4095)),"),
    Fault("the carry between a row's two words is lost", "cheese_solver", "cheese_solver.cpp",
          " | low >> 63", ""),
    Fault("the flood does not come back down", "cheese_solver", "cheese_solver.cpp",
          "last_settled = row;\n", "{}\n"),
    Fault("a run of holes is filled for only 64 cells", "cheese_solver", "cheese_solver.cpp",
          "shift < kMaxSide", "shift < 64"),
]


def copy_sources(scratch: Path) -> None:
    """Everything but builds, history and the corpora."""
    shutil.copytree(ROOT, scratch, ignore=shutil.ignore_patterns(".*", "build", "build-*"))
    shutil.rmtree(scratch / "fuzz" / "corpus")


def hunt(fault: Fault, scratch: Path) -> list[str] | None:
    """The seconds and runs that the fuzz job took to find the fault, if it did."""
    source = scratch / "solvers" / fault.file
    text = source.read_text()
    if text.count(fault.right) != 1:
        sys.exit(f"solvers/{fault.file} must hold {fault.right!r} exactly once")
    source.write_text(text.replace(fault.right, fault.wrong))
    build = scratch / "build-fuzz"
    shutil.rmtree(build / "corpus", ignore_errors=True)
    job = subprocess.run(
        [str(scratch / "scripts" / "fuzz.sh"), str(SECONDS), fault.target],
        env={**os.environ, "REFUTE_FUZZ_BUILD": str(build)},
        capture_output=True, text=True, errors="replace", check=False)
    source.write_text(text)
    if job.returncode not in (0, 1):
        sys.exit(f"the fuzz job broke on '{fault.what}':\n{job.stderr}")
    row = job.stdout.splitlines()[1].split()
    return row[1:3] if row[-1] == "FINDING" else None


def main() -> int:
    missed = 0
    print("| Fault | Target | Seconds | Runs |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "refute"
        copy_sources(scratch)
        for fault in FAULTS:
            effort = hunt(fault, scratch)
            missed += effort is None
            cells = [fault.what, fault.target, *(effort or ["not found", ""])]
            print("| " + " | ".join(cells) + " |", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
