"""refute against the loop that contestants write, on programs with unset or stray memory."""

import random
import shutil
import subprocess
import unittest

from memory_mistakes import MISTAKES, RIGHT, program
from support import CliTest

CASES = 200
ANSWERS = {"sum": sum, "max": max, "min": min}


class MemoryDifferential(CliTest):
    def setUp(self):
        super().setUp()
        self.write("input.fmt", "n in 1..100\nn of a in 1..1000\n")
        for goal, body in RIGHT.items():
            self.write(f"{goal}.c", program(body))
        # Without valgrind, which would only name the lines and take most of the time.
        (self.folder / "bin").mkdir()
        for tool in ("gcc", "g++", "as", "ld", "ld.gold"):
            if path := shutil.which(tool):
                (self.folder / "bin" / tool).symlink_to(path)
        self.environment["PATH"] = str(self.folder / "bin")

    def plain_loop_fails(self, name, goal):
        compiler = "gcc" if name.endswith(".c") else "g++"
        subprocess.run([compiler, "-O2", "-w", name, "-o", "plain"], cwd=self.folder, check=True)
        chance = random.Random(1)
        for _ in range(CASES):
            numbers = [chance.randint(1, 1000) for _ in range(chance.randint(1, 100))]
            done = subprocess.run(
                [self.folder / "plain"], capture_output=True, text=True, timeout=60,
                input=f"{len(numbers)}\n{' '.join(map(str, numbers))}\n")
            if done.returncode != 0 or done.stdout != f"{ANSWERS[goal](numbers)}\n":
                return True
        return False

    def test_refute_fails_all_that_the_loop_fails_and_more(self):
        failed_by_loop = []
        for name, goal, *parts in MISTAKES:
            with self.subTest(name):
                if self.plain_loop_fails(self.write(name, program(*parts)), goal):
                    failed_by_loop.append(name)
                report = self.report(f"{name} --brute {goal}.c --cases {CASES} --jobs 1", 1)
                self.assertIn(report["counterexample"]["verdict"], ("UB", "WA", "RE", "FLAKY"))
        print(f"The plain loop fails {len(failed_by_loop)} of {len(MISTAKES)}: {failed_by_loop}")
        self.assertGreaterEqual(len(MISTAKES), 40)
        self.assertGreater(len(failed_by_loop), 5)

    def test_the_fixed_twins_pass(self):
        for name, goal, *parts in MISTAKES:
            with self.subTest(name):
                self.write(name, program(*parts, fixed=True))
                self.assertEqual(self.warnings(f"{name} --brute {goal}.c --cases 40 --jobs 1"), [])


if __name__ == "__main__":
    unittest.main()
