"""refute's own peak memory, and the same at ten times the cases."""

import subprocess
import tempfile
import time
from pathlib import Path

from harness import CORPUS, REFUTE, Row, print_table

SPEED = CORPUS / "speed"
RUNS: dict[str, tuple[list[object], int]] = {
    "a C++ generator": ([SPEED / "sol.cpp", "--gen", SPEED / "gen.cpp"], 100_000),
    "cheese": ([CORPUS / "bugs/cheese.cpp", "--problem", "cheese"], 10_000),
}


def peak_megabytes(arguments: list[object], cases: int) -> float:
    """From /proc, since the peak that wait4 gives would include the compiler's."""
    kilobytes = 0
    with tempfile.TemporaryDirectory() as out:
        command = [str(word) for word in (REFUTE, *arguments, "--cases", cases, "--out", out)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
            while run.poll() is None:
                for line in Path(f"/proc/{run.pid}/status").read_text().splitlines():
                    if line.startswith("VmHWM"):
                        kilobytes = int(line.split()[1])
                time.sleep(0.005)
    return kilobytes / 1024


def measure() -> list[Row]:
    rows = []
    for what, (arguments, cases) in RUNS.items():
        few, many = (peak_megabytes(arguments, count) for count in (cases, 10 * cases))
        rows.append(Row(f"Peak memory, {what}, {10 * cases:,} cases", f"{many:.1f} MB",
                        f"{few:.1f} MB ({cases:,} cases)", f"{many / few:.2f}"))
    return rows


if __name__ == "__main__":
    print_table(measure())
