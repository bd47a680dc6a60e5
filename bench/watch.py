"""Under --watch, the time from saving a bits/stdc++.h file to the verdict, beside one compile."""

import os
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import IO

from harness import CORPUS, REFUTE, Row, print_table

ROUNDS = 7
RIGHT = (CORPUS / "speed/sol.cpp").read_text()
WRONG = RIGHT.replace("best = LLONG_MIN", "best = 0")


def read_until(output: IO[str], start: str) -> None:
    if not any(line.startswith(start) for line in output):
        raise RuntimeError(f"refute ended before it printed {start!r}")


def seconds_to(verdict: str, source: str, folder: Path, output: IO[str]) -> float:
    """Saves a source that was never compiled before, and waits until refute is idle again."""
    (folder / "draft").write_text(f"{source}// {time.time_ns()}\n")
    began = time.perf_counter()
    (folder / "draft").rename(folder / "sol.cpp")
    read_until(output, verdict)
    seconds = time.perf_counter() - began
    read_until(output, "Watching")
    return seconds


def one_round(folder: Path, output: IO[str]) -> list[float]:
    """Still wrong, fixed, wrong again, one compile."""
    times = [
        seconds_to("Wrong answer", WRONG, folder, output),
        seconds_to("The last failing input passes", RIGHT, folder, output),
        seconds_to("Wrong answer", WRONG, folder, output),
    ]
    began = time.perf_counter()
    subprocess.run(["g++", "-O2", "sol.cpp"], cwd=folder, check=True)
    return [*times, time.perf_counter() - began]


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for helper in ("gen.cpp", "brute.cpp"):
            shutil.copy(CORPUS / "speed" / helper, folder)
        (folder / "sol.cpp").write_text(WRONG)
        with subprocess.Popen(
            [REFUTE, "sol.cpp", "--watch", "--seed", "1", "--cases", "200"], cwd=folder, text=True,
            env={**os.environ, "XDG_CACHE_HOME": str(folder / "cache")},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        ) as watching:
            assert watching.stdout
            try:
                read_until(watching.stdout, "Watching")
                rounds = [one_round(folder, watching.stdout) for _ in range(ROUNDS)]
            finally:
                watching.send_signal(signal.SIGINT)
    *medians, one = (statistics.median(column) for column in zip(*rounds))
    edits = ["the last failure remains", "the last failure is fixed", "a fixed bug is back"]
    return [
        Row(f"Save to verdict: {edit}", f"{seconds:.2f} s", f"{one:.2f} s (one `g++ -O2`)",
            f"{seconds / one:.2f}")
        for edit, seconds in zip(edits, medians)
    ]


if __name__ == "__main__":
    print_table(measure())
