"""The time from starting refute to its exit with a counterexample, beside plain compiles."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import CORPUS, REFUTE, Row, print_table

ROUNDS = 3


def seconds_of(command: list[str], folder: Path, exit_code: int = 0) -> float:
    shutil.rmtree(folder / "refute-out", ignore_errors=True)
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    if done.returncode != exit_code:
        raise RuntimeError(f"{command} exited with {done.returncode}")
    return time.perf_counter() - began


def one_round() -> list[float]:
    """Cold cache, three compiles, one edit, one compile."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for helper in ("gen.cpp", "brute.cpp"):
            shutil.copy(CORPUS / "speed" / helper, folder)
        wrong = (CORPUS / "speed/sol.cpp").read_text().replace("best = LLONG_MIN", "best = 0")
        (folder / "sol.cpp").write_text(wrong)
        run = [str(REFUTE), "sol.cpp", "--seed", "1"]
        cold = seconds_of(run, folder, 1)
        compiles = [seconds_of(["g++", "-O2", f"{p}.cpp"], folder) for p in ("sol", "gen", "brute")]
        # The next run that compiles leaves the header precompiled.
        for edit in ("first", "second"):
            (folder / "sol.cpp").write_text(f"{wrong}// the {edit} edit\n")
            warm = seconds_of(run, folder, 1)
        return [cold, sum(compiles), warm, compiles[0]]


def measure() -> list[Row]:
    rounds = [one_round() for _ in range(ROUNDS)]
    cold, three, warm, one = (statistics.median(column) for column in zip(*rounds))
    return [
        Row("Counterexample, cold cache", f"{cold:.2f} s", f"{three:.2f} s (three `g++ -O2`)",
            f"{cold / three:.2f}"),
        Row("Counterexample after one edit", f"{warm:.2f} s", f"{one:.2f} s (one `g++ -O2`)",
            f"{warm / one:.2f}"),
    ]


if __name__ == "__main__":
    print_table(measure())
