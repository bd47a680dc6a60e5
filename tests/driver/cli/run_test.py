"""The search, its verdicts and its promises."""

import json
import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import FORMAT, GENERATOR, REFERENCE, REFUTE, ROOT, CliTest, c_sum


class Counterexamples(CliTest):
    def test_heater_is_shrunk_saved_and_replayed(self):
        shutil.copy(ROOT / "examples/heater/wrong.cpp", self.folder)
        self.report(f"test wrong.cpp {ROOT}/tests/samples/heater --problem heater", 0)
        example = self.found("wrong.cpp --problem 23289")
        self.assertLessEqual(len(example["input"].split()), 16)
        self.assertEqual((self.folder / example["path"]).read_text(), example["input"])
        naive = self.refute(f"solve {example['path']} --problem heater --naive", 0)
        self.assertEqual(naive.stdout, example["expected"])
        self.replay(example)
        again = self.report("wrong.cpp --problem heater --no-shrink", 1)
        self.assertEqual((again["cases"], again["tests"][0]["path"]), (0, example["path"]))

    def test_the_twins_agree(self):
        for problem in ("heater", "cheese"):
            self.assertEqual(self.report(f"--problem {problem} --cases 500", 0)["cases"], 500)

    def test_every_engine_and_worker_count_gives_one_result(self):
        self.write_sum_problem("sum += n == 7 && a > 80;")
        self.write("gen.c", '#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n'
                   'int main(void) { srand(time(0)); int n = rand() % 9 + 1; printf("%d\\n", n);'
                   'while (n--) printf("%d ", rand() % 99 + 1); }')
        self.write("right.c", c_sum())
        seen = set()
        for engine, jobs in (("snapshot", 1), ("snapshot", 3), ("fork", 2), ("spawn", 2)):
            report = self.report(f"sol.c --gen gen.c --brute right.c --engine {engine} "
                                 f"--jobs {jobs} --no-shrink --out {engine}{jobs}", 1)
            self.assertEqual(report["engine"], engine)
            seen.add((report["counterexample"]["case"], report["counterexample"]["input"]))
        self.assertEqual(len(seen), 1)

    def test_without_rules_the_smaller_input_is_only_a_guess(self):
        self.write_sum_problem("sum += a > 50;")
        self.write("gen.py", GENERATOR.replace("(1, 9)", "(20, 30)"))
        report = self.report("sol.c", 1)
        self.assertEqual(report["counterexample"]["valid_by"], "generator")
        self.assertEqual(len(report["counterexample"]["input"].split()), 21)
        self.assertEqual(report["guess"]["valid_by"], "inferred")
        self.assertLess(len(report["guess"]["input"].split()), 6)

    def test_a_failing_sample_gives_way_to_a_smaller_case(self):
        self.write_sum_problem("sum++;")
        self.write("sample-1.in", "3\n1 2 3\n")
        example = self.found("sol.c")
        self.assertEqual((example["valid_by"], example["input"][:2]), ("generator", "1\n"))
        printed = self.refute(f"gen --seed 1 --case {example['case']}", 0).stdout
        self.assertEqual(printed, example["input"])

    def test_limits_and_crashes(self):
        self.write("input.fmt", FORMAT)
        for verdict, mistake in [
            ("RE", "assert(n < 3);"),
            ("TLE", "for (volatile int i = n; i >= 3;) {}"),
            ("TLE", "if (n >= 3) pause();"),
            ("MLE", "while (n >= 3) { void* volatile p = malloc(9999); memset(p, 1, 9999); }"),
            ("OLE", 'while (n >= 3) printf("%999999d", n);'),
            ("UB", "volatile int small[3]; small[n > 3 ? 3 : n] = 1;"),
        ]:
            with self.subTest(mistake):
                self.write_sum_problem(mistake)
                shutil.rmtree(self.folder / "refute-out", ignore_errors=True)
                limits = f"--time-limit {0.3 if verdict == 'TLE' else 20} --memory-limit 64"
                example = self.found(f"sol.c {limits} --cases 60", verdict)
                self.assertEqual(example["input"], "3\n1 1 1\n")
                self.replay(example)
        self.assertEqual((example["finding"]["file"], example["finding"]["line"]), ("sol.c", 11))

    def test_a_wrong_answer_outranks_a_finding(self):
        self.write_sum_problem("volatile int big = 2147483647; big += n; sum += sum == 300;")
        example = self.found("sol.c --no-shrink")
        self.assertIn("overflow", example["finding"]["summary"])
        self.report("sol.c --sanitize off --cases 1 --out other", 0)

    def test_flaky(self):
        self.write_sum_problem("char coin; getentropy(&coin, 1); sum += coin % 4 == 0;")
        self.assertIn("tries", self.replay(self.found("sol.c", "FLAKY"))["reason"])

    def test_state_that_is_not_reset_is_named(self):
        self.write("input.fmt", "t in 1..9\nrepeat t:\n  x in 1..9\n")
        self.write("brute.py", "for _ in range(int(input())): print(input())")
        self.write("sol.py", "s = 0\nfor _ in range(int(input())): print(s := s + int(input()))")
        example = self.found("sol.py")
        self.assertEqual(example["input"], "2\n1\n1\n")
        self.assertIn("not reset", example["notes"][0])


class NothingLost(CliTest):
    def test_an_unwritable_out_still_reports(self):
        self.write_sum_problem("sum++;")
        report = self.report("sol.c --out /proc/none --html /dev/full", 1)
        self.assertTrue(report["counterexample"]["input"])
        self.assertEqual([warning["code"] for warning in report["warnings"]], ["not_saved"] * 2)

    def test_an_unwritable_cache_still_runs(self):
        self.write_sum_problem()
        self.environment["XDG_CACHE_HOME"] = "/proc/none"
        self.assertEqual(self.warnings("sol.c --cases 30"), ["no_cache"])

    def test_two_runs_share_a_cold_cache(self):
        self.write_sum_problem()
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "cache")
        runs = [self.start("sol.c", "--cases", "30") for _ in range(2)]
        self.assertEqual([self.finish(run)[0] for run in runs], [0, 0])

    def start(self, *arguments):
        return subprocess.Popen([REFUTE, *arguments], cwd=self.folder, env=self.environment,
                                stdout=subprocess.PIPE, text=True)

    def finish(self, run):
        output = run.communicate(timeout=120)[0]
        return run.returncode, output

    def await_that(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def descendants(self):
        def is_marked(process):
            try:
                return f"MARK={self.folder}".encode() in (process / "environ").read_bytes()
            except OSError:
                return False
        return [process for process in Path("/proc").glob("[0-9]*") if is_marked(process)]

    def test_nothing_outlives_refute(self):
        ready = self.folder / "ready"
        self.write_sum_problem(f'if (fork() == 0) {{ setsid(); fopen("{ready}", "w"); }} pause();')
        scratch = self.folder / "tmp"
        scratch.mkdir()
        self.environment.update(MARK=str(self.folder), TMPDIR=str(scratch))
        for sent, code in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
            ready.unlink(missing_ok=True)
            run = self.start("sol.c", "--time-limit", "100")
            self.await_that(ready.exists)
            self.assertTrue(self.descendants())
            run.send_signal(sent)
            self.assertEqual(self.finish(run)[0], code)
            self.await_that(lambda: not self.descendants())
            self.assertEqual(os.listdir(scratch), [])

    def test_ctrl_c_while_shrinking_reports_the_best_so_far(self):
        self.write("input.fmt", "n in 50..100\nn of a in 1..99\n")
        self.write("brute.py", REFERENCE)
        self.write("sol.c", c_sum("usleep(20000); sum += sum % 2;"))
        run = self.start("sol.c", "--shrink-budget", "1000", "--json")
        self.await_that(lambda: list(self.folder.glob("refute-out/sol/*.in")))
        run.send_signal(signal.SIGINT)
        code, output = self.finish(run)
        example = json.loads(output)["counterexample"]
        self.assertEqual((code, example["verdict"], example["shrink_complete"]), (1, "WA", False))
        self.assertEqual((self.folder / example["path"]).read_text(), example["input"])
        self.assertEqual(int(example["expected"]), sum(map(int, example["input"].split()[1:])))


if __name__ == "__main__":
    unittest.main()
