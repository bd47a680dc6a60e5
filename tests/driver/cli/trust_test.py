"""Checkers, references, generators and saved cases are not trusted untested."""

import unittest

from support import FORMAT, GENERATOR, REFERENCE, CliTest, c_sum

READS_ANSWERS = "import sys\nmine, right = (int(open(path).read()) for path in sys.argv[2:4])\n"


class Checkers(CliTest):
    def setUp(self):
        super().setUp()
        self.write_sum_problem("sum += n == 2;")
        self.write("right.c", c_sum())
        self.write("two.in", "2\n1 1\n")

    def test_that_accepts_anything_is_named(self):
        self.write("checker.py", "print(42)\n")
        for command in ("sol.c --cases 5", "test sol.c two.in"):
            self.assertIn("checker_accepts_anything", self.warnings(command))
        self.write("checker.py", READS_ANSWERS + "sys.exit(mine != right)\n")
        self.assertNotIn("checker_accepts_anything", self.warnings("right.c --cases 5"))

    def test_rejects_by_an_assertion(self):
        self.write("checker.py", READS_ANSWERS + "assert mine == right, 'not the sum'\n")
        self.assertIn("not the sum", self.found("test sol.c two.in")["reason"])
        self.write("asserts.c", """#include <assert.h>
#include <stdio.h>
int main(int count, char** files) {
  int mine = 0, right = 0;
  fscanf(fopen(files[2], "r"), "%d", &mine), fscanf(fopen(files[3], "r"), "%d", &right);
  assert(mine == right);
}""")
        example = self.found("test sol.c two.in --checker asserts.c")
        self.assertIn("mine == right", example["reason"])

    def test_whose_assertion_always_fails_is_at_fault(self):
        self.write("checker.py", "assert False\n")
        self.assertIn("reference's own answer", self.blamed("test right.c two.in", "checker"))

    def test_gives_points_as_testlib_does(self):
        self.write("checker.py", READS_ANSWERS + "print('points', 2.5 if mine == right else 1, "
                   "'score', file=sys.stderr)\nsys.exit(7)\n")
        self.refute("test right.c two.in", 0)
        self.assertIn("expected answer gets 2.5", self.found("test sol.c two.in")["reason"])

    def test_of_an_icpc_package_need_not_accept_the_answer_file(self):
        self.write("p/problem.yaml", "name: t\nvalidation: custom\n")
        self.write("p/output_validators/v/v.py",
                   "import sys\nsys.exit(42 if sys.stdin.read().split() == ['2'] else 43)\n")
        self.write("p/data/secret/1.in", "2\n1 1\n")
        self.write("p/data/secret/1.ans", "")
        self.found("test sol.c --problem p")


class References(CliTest):
    def test_shrinking_stays_where_the_reference_is_sound(self):
        self.write("gen.py", GENERATOR.replace("randint(1, 9)", "randint(5, 9)"))
        self.write("validator.py", "n = int(input())\n"
                   "exit(n < 1 or [0 < int(a) < 100 for a in input().split()] != [True] * n)\n")
        self.write("sol.c", c_sum("sum += n > 1;"))
        self.write("brute.c", c_sum("int* volatile p = malloc(8); if (n == 1) sum += 5 + !p[2];"))
        example = self.found("sol.c --cases 20")
        self.assertEqual(example["input"], "2\n1 1\n")
        self.assertIn("heap-buffer-overflow", example["notes"][0])

    def test_that_overflows_leaves_no_saved_case(self):
        self.write("sol.c", c_sum())
        self.write("brute.c", c_sum("volatile int big = 2147483647; big += n; sum += big < 0;"))
        for inputs in ("--format " + self.write("a.fmt", FORMAT),
                       "--gen " + self.write("gen.py", GENERATOR)):
            self.assertIn("overflow", self.blamed(f"sol.c {inputs} --cases 20", "reference"))
            self.assertEqual(list(self.folder.glob("refute-out/sol/*.in")), [])
        self.blamed("test sol.c " + self.write("1.in", "1\n1\n"), "reference")

    def test_says_with_77_that_an_input_is_invalid(self):
        self.write("input.fmt", FORMAT)
        self.write("sol.c", c_sum("sum++;"))
        self.write("brute.c", c_sum("if (n < 3) return 77;"))
        self.assertEqual(self.found("sol.c --cases 200")["input"], "3\n1 1 1\n")
        self.assertIn("77", self.blamed("test sol.c " + self.write("1.in", "1\n1\n"), "input", 2))

    def test_that_calls_every_input_invalid_gives_no_pass(self):
        self.write("input.fmt", "n in 2..100000\nn of a in 1..1000\n")
        self.write("sol.py", "print(1)\n")
        self.write("brute.py", "exit(77)\n")
        self.assertIn("77", self.blamed("sol.py --budget 3 --seed 2", "reference"))

    def test_that_is_too_slow_does_not_hide_a_crash(self):
        self.write("input.fmt", FORMAT)
        self.write("sol.c", c_sum("assert(n < 3);"))
        self.write("brute.c", c_sum("for (;;) continue;"))
        self.write("big.in", "5\n5 4 3 2 1\n")
        example = self.found("shrink sol.c big.in --helper-time-limit 0.1", "RE")
        self.assertEqual(example["input"], "3\n1 1 1\n")
        self.replay(example)

    def test_is_not_needed_for_a_crash(self):
        self.write("input.fmt", FORMAT)
        self.write("sol.c", c_sum("assert(n < 3);"))
        self.write("big.in", "5\n5 4 3 2 1\n")
        self.assertEqual(self.found("shrink sol.c big.in", "RE")["input"], "3\n1 1 1\n")
        self.assertEqual(self.warnings("test sol.c " + self.write("small.in", "1\n1\n")),
                         ["answers_not_checked"])


class Generators(CliTest):
    def test_a_case_of_a_changed_generator_is_only_a_guess(self):
        self.write_sum_problem("sum += n == 0;")
        self.write("gen.py", GENERATOR.replace("randint(1, 9)", "randint(0, 9)"))
        path = self.found("sol.c --cases 100")["path"]
        self.found("test sol.c")
        self.write("gen.py", GENERATOR)
        for command in ("sol.c --cases 30", "test sol.c"):
            report = self.report(command, 0)
            self.assertEqual(report["guess"]["path"], path)
            self.assertIn("changed_generator", [warning["code"] for warning in report["warnings"]])
        self.found("test sol.c " + path)

    def test_that_lacks_arguments_gets_a_hint(self):
        self.write_sum_problem()
        self.write("gen.py", "import sys\nprint(sys.argv[2])\n")
        self.assertIn("--gen-args", self.blamed("sol.c --cases 5", "generator"))

    def test_that_is_slow_leaves_shrinking_incomplete(self):
        self.write_sum_problem("sum++;")
        self.write("gen.py", "import time\ntime.sleep(0.02)\nprint('1\\n1')\n")
        self.assertFalse(self.found("sol.c --cases 5 --shrink-budget 2")["shrink_complete"])


class SavedCases(CliTest):
    def test_the_last_of_very_many_still_fails(self):
        self.write("brute.py", REFERENCE)
        self.write("sol.c", c_sum("sum += n == 2;"))
        for number in range(1000):
            self.write(f"refute-out/sol/{number}.in", f"1\n{number}\n")
        self.write("refute-out/sol/last.in", "2\n100 100\n")
        report = self.report("test sol.c", 1)
        self.assertEqual(len(report["tests"]), 1001)
        self.assertEqual(report["counterexample"]["input"], "2\n100 100\n")


class Notes(CliTest):
    def test_a_windows_format_is_named(self):
        self.write("brute.py", REFERENCE)
        self.write("sol.c", c_sum('printf("%I64d ", 1LL);'))
        self.assertIn("%lld", self.found("test sol.c " + self.write("1.in", "1\n1\n"))["notes"][0])


if __name__ == "__main__":
    unittest.main()
