"""Shrinks failing inputs of 20,000 and 200,000 numbers, and compares time and peak memory."""

import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from harness import CORPUS, REFUTE, ROOT, Row, print_table

PROBLEM = CORPUS / "problems" / "raise_fence"  # for its input: n, then n numbers up to 1e9
# With `int` it fails only on the three large numbers that lie far apart, so 4 tokens are the least.
SUM_OF_THREE_LARGEST = """#include <algorithm>
#include <cstdio>
int main() {
  int n, top[4] = {};
  std::scanf("%d", &n);
  while (n-- && std::scanf("%d", top) == 1) std::sort(top, top + 4);
  std::printf("%lld\\n", (long long)SUM(0LL + top[1] + top[2] + top[3]));
}
"""
KNOWLEDGE = {
    "a validator": ["--validator", str(PROBLEM / "validator.cpp")],
    "a format": ["--format", str(ROOT / "examples" / "raise_fence" / "raise_fence.fmt")],
}


class Cost(NamedTuple):
    tokens: int
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.tokens} tokens in {self.seconds:.2f} s and {self.megabytes:.0f} MB"


def shrink(numbers: int, flags: list[str], scratch: Path) -> Cost:
    dice = random.Random(1)
    file = scratch / "large.in"
    large = dice.sample(range(numbers), 3)
    with file.open("w") as out:
        print(numbers, file=out)
        for i in range(numbers):
            value = dice.randint(8 * 10**8, 10**9) if i in large else dice.randint(1, 10**6)
            print(value, end=" " if i + 1 < numbers else "\n", file=out)
    solution, reference = scratch / "sol.cpp", scratch / "brute.cpp"
    solution.write_text(SUM_OF_THREE_LARGEST.replace("SUM", "int"))
    reference.write_text(SUM_OF_THREE_LARGEST.replace("SUM", "long"))
    command = [str(REFUTE), "shrink", str(solution), str(file), "--json", "--seed", "1",
               "--brute", str(reference), "--out", str(scratch / f"out-{numbers}"), *flags]
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    tokens = len(report["counterexample"]["input"].split())
    return Cost(tokens, time.monotonic() - start, usage.ru_maxrss / 1024)


def measure() -> list[Row]:
    rows = []
    for way, flags in KNOWLEDGE.items():
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            for _ in range(2):
                shrink(100, flags, scratch)  # fills the compile cache
            small, large = shrink(20_000, flags, scratch), shrink(200_000, flags, scratch)
        rows.append(Row(f"Shrinking 200,000 numbers with {way}", str(large), f"20,000: {small}",
                        f"{large.seconds / small.seconds:.1f} times the time, "
                        f"{large.megabytes / small.megabytes:.1f} times the memory"))
    return rows


if __name__ == "__main__":
    print_table(measure())
