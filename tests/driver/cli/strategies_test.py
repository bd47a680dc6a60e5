"""What a plain run finds beyond random cases, and what it says about it."""

import shutil
import unittest

from support import FORMAT, GENERATOR, REFERENCE, CliTest, c_sum


def c_program(body, before=""):
    return f"#include <stdio.h>\n{before}\nint main(void) {{\n{body}\n}}\n"


class SmallFirst(CliTest):
    def test_a_value_that_is_no_count_starts_small(self):
        self.write("in.fmt", "k in 1..1e9\n")
        self.write("brute.py", "print(sum(range(int(input()))))\n")
        self.write("sol.py", "k = int(input())\nprint(k * (k - 1) // 2 + (k == 4))\n")
        example = self.found("sol.py --cases 100 --no-shrink")
        self.assertEqual((example["input"], example["strategy"]), ("4\n", "tiny"))

    def test_the_first_inputs_differ_as_much_as_they_can(self):
        self.write("in.fmt", "n in 1..1e5\nn of a in 1..1e6\n")
        self.write("brute.py", REFERENCE)
        self.write("sol.c", c_sum("sum += n > 1 && sum == n * 1000000;"))
        self.assertLess(self.found("sol.c --cases 100 --no-shrink")["case"], 16)

    def test_a_small_problem_is_covered_completely(self):
        self.write("in.fmt", "a in 1..6, b in 1..6\n")
        self.write("brute.py", "print(eval(input().replace(' ', '*')))\n")
        self.write("sol.c", c_program('int a, b; scanf("%d %d", &a, &b); printf("%d", a * b);'))
        report = self.report("sol.c --budget 100000", 0)
        self.assertEqual((report["distinct"], report["coverage"]["exhaustive"]), (36, True))
        lowered = self.report("sol.c --budget 100000 --max a=2", 0)
        self.assertEqual((lowered["distinct"], lowered["coverage"]["exhaustive"]), (12, False))

    def test_the_sanitizers_see_every_input_of_a_small_problem(self):
        self.write("in.fmt", "a in 1..50, b in 1..50\n")
        self.write("brute.py", "print(0)\n")
        self.write("sol.c", c_program(
            'int a, b; scanf("%d %d", &a, &b);'
            'sink = 1 << 32 / (1 + (a != 37 || b != 23)); puts("0");',
            "volatile int sink;"))
        example = self.found("sol.c --cases 100000 --without mutation --without large", "UB")
        self.assertEqual(example["input"], "37 23\n")

    def test_numbers_that_look_the_same_without_their_spaces(self):
        self.write("in.fmt", "2 of (a in 1..1e9, b in 1..1e9)\n")
        read = "a, b, c, d = input().split()\n"
        self.write("brute.py", read + "print((a, b) == (c, d))\n")
        self.write("sol.py", read + "print(a + b == c + d)\n")
        self.found("sol.py --cases 20000 --no-shrink --without tiny --without mutation")

    def test_max_does_not_make_a_generator_look_unrepeatable(self):
        self.write_sum_problem()
        self.write("in.fmt", FORMAT)
        self.assertNotIn("unrepeatable_generator", self.warnings("sol.c --cases 99 --max a=20"))

    def test_largest_says_when_it_stays_far_below_the_limits(self):
        self.write("in.fmt", "n in 2..5000\nn of a in 1..9, (count a in a) <= 2\n")
        self.assertRegex(self.refute("gen --largest", 0).stderr, r"n is \d\d? of 5000")
        self.write("in.fmt", "n in 2..5000\nn of a in 1..9\n")
        self.assertNotIn("warning", self.refute("gen --largest", 0).stderr)

    def test_max_and_largest(self):
        self.write("in.fmt", "n in 2..5000\ns in [a-z]{1..900}\n")
        self.assertRegex(self.refute("gen --largest --max s=7", 0).stdout, r"^\d+\n[a-z]{7}\n$")
        self.assertIn("n, |s|", self.refute("gen --max m=3", 2).stderr)
        self.assertIn("at least 2", self.refute("gen --max n=1", 2).stderr)
        self.assertIn("NAME=VALUE", self.refute("gen --max n", 2).stderr)
        fields = self.report("--problem cheese --max n=5 --cases 200", 0)["coverage"]["fields"]
        self.assertEqual(fields[0]["most"], 5)


class Guidance(CliTest):
    def write_lock(self):
        self.write("in.fmt", "a in 1..1e9, b in 1..1e9, c in 1..1e9\n")
        read = 'long a, b, c; scanf("%ld %ld %ld", &a, &b, &c);\n'
        self.write("brute.c", c_program(read + 'puts("0");'))
        self.write("sol.c", c_program(read + """int wrong = 0;
            if (a + 77777 * 3 == 912345678)
              if (b - a / 2 == 31337)
                if (c + b == 765432109)
                  wrong = 1;
            printf("%d", wrong);"""))

    def test_comparisons_lead_to_the_failing_line(self):
        self.write_lock()
        example = self.found("sol.c --cases 150000")
        self.assertEqual(example["strategy"], "mutation")
        self.assertIn("sol.c:9: wrong = 1;", "\n".join(example["notes"]))

    @unittest.skipUnless(shutil.which("clang-19"), "needs clang-19")
    def test_with_clang_too(self):
        self.write_lock()
        self.found("sol.c --cases 150000 --no-shrink --cc clang-19")

    def test_a_pass_names_the_lines_that_never_ran(self):
        self.write("in.fmt", FORMAT)
        self.write("brute.py", REFERENCE)
        source = c_sum("if (n > 100)\n    sum = 0;\n  if (n == 100)\n    a = 0;")
        self.write("sol.c", source)
        coverage = self.report("sol.c --cases 400", 0)["coverage"]
        lines = source.splitlines()
        self.assertEqual([lines[line - 1] for line in coverage["lines_not_run"]], ["    sum = 0;"])

    def test_lines_are_not_named_if_some_input_leaves_no_trace(self):
        self.write("in.fmt", "n in 1..50\n")
        self.write("brute.py", "print(0)\n")
        self.write("sol.py", "import os\nprint(0, flush=True)\nif input() != '1':\n  os._exit(0)\n")
        self.assertNotIn("lines_not_run", self.report("sol.py --cases 400", 0)["coverage"])

    def test_a_traced_python_program_finds_the_modules_of_the_original(self):
        self.write("in.fmt", "n in 1..1e6\n")
        self.write("brute.py", "print(0)\n")
        self.write("lib/zero.py", "ZERO = 0\n")
        self.write("sol.py", "import os, sys\n"
                   "sys.path.append(os.path.join(os.path.dirname(__file__), 'lib'))\n"
                   "from zero import ZERO\nif ZERO:\n  exit()\nprint(ZERO)\n")
        self.assertEqual(self.report("sol.py --cases 400", 0)["coverage"]["lines_not_run"], [5])


class Limits(CliTest):
    def test_an_overflow_beyond_the_reference(self):
        self.write("in.fmt", "n in 1..100000\nn of a in 1..30000\n")
        self.write("brute.py", REFERENCE)
        self.write("sol.c", c_sum())
        example = self.found("sol.c --cases 300 --no-shrink --time-limit 20", "UB")
        self.assertIn("sum += a", example["finding"]["source_line"])
        self.assertIsNone(example["expected"])
        self.replay(example)

    def test_a_reference_that_overflows_is_not_called_slow(self):
        self.write("gen.py", "import sys\nk = int(sys.argv[1])\nprint(3)\nprint(k % 7 + 1, 9, 2)\n")
        self.write("validator.py", "n, *a = map(int, open(0).read().split())\n"
                   "assert 1 <= n == len(a) <= 9 and 1 <= min(a) <= max(a) <= 10**9\n")
        self.write("brute.c", c_sum())
        self.write("sol.py", REFERENCE)
        report = self.report("sol.py --cases 600 --without tracing", 0)
        (warning,) = [item for item in report["warnings"] if item["code"] == "slow_reference"]
        self.assertIn("The reference has undefined behaviour", warning["message"])

    def test_a_quick_reference_is_compared_at_the_limits_too(self):
        self.write("in.fmt", "n in 1..300000\nn of a in 1..9\n")
        self.write("brute.c", c_sum())
        self.write("sol.c", c_sum("sum += n * 7 > 2000000;"))
        example = self.found("sol.c --budget 20 --no-shrink")
        self.assertEqual(example["strategy"], "large")
        self.assertIn("Check that the reference", "".join(example["notes"]))

    def test_no_reference_at_all(self):
        self.write("in.fmt", "n in 1..50000\nn of a in 1..9\n")
        self.write("sol.py", "n = int(input())\nseen = [0] * 30000\nseen[n] = 1\n")
        example = self.found("sol.py --cases 200 --no-shrink", "RE")
        self.replay(example)
        self.write("ok.py", "input()\n")
        self.assertEqual(self.warnings("ok.py --cases 50 --without large"), ["answers_not_checked"])

    def test_a_crash_needs_only_a_generator(self):
        self.write("gen.py", GENERATOR)
        self.write("sol.py", "print(1 // (int(input()) - 5))\n")
        self.found("sol.py --no-shrink", "RE")


class Reference(CliTest):
    def test_the_warning_says_what_happened_and_at_which_value(self):
        self.write("in.fmt", "n in 1..3000\nn of a in 1..9\n")
        self.write("brute.py", "assert int(input()) < 200\nprint(sum(map(int, input().split())))\n")
        self.write("sol.c", c_sum())
        report = self.report("sol.c --cases 1500", 0)
        self.assertRegex(report["warnings"][0]["message"], r"^The reference crashes at n = \d+\.")
        self.assertNotIn("never went above", report["coverage"]["next_step"])
        self.assertEqual(report["coverage"]["fields"][0]["most"], 3000)

    def test_a_run_repeats_although_the_reference_crashes_on_large_inputs(self):
        self.write("in.fmt", "n in 1..3000\nn of a in 1..9\n")
        self.write("brute.c", c_sum("assert(n < 60);"))
        self.write("sol.c", c_sum())
        one, four = (self.report(f"sol.c --cases 900 -j {jobs}", 0) for jobs in (1, 4))
        self.assertEqual(one["coverage"]["fields"], four["coverage"]["fields"])
        self.assertEqual(one["distinct"], four["distinct"])

    def test_a_slow_reference_can_still_call_a_large_input_invalid(self):
        self.write("in.fmt", "n in 1..50000\nn of a in 1..9\n")
        self.write("brute.c", c_sum("if (n == 50000) usleep(700000), exit(77);"))
        self.write("sol.c", c_sum("assert(n < 50000);"))
        self.assertNotIn("counterexample", self.report("sol.c --cases 60", 0))

    def test_a_large_saved_wrong_answer_is_always_compared(self):
        self.write("in.fmt", "n in 1..3000\nn of a in 1..9\n")
        self.write("brute.c", c_sum())
        self.write("sol.c", c_sum("sum += n == 3000;"))
        saved = self.folder / self.found("sol.c --cases 200 --no-shrink")["path"]
        self.found(f"shrink sol.c {saved} --shrink-budget 0.1")
        self.found(f"test sol.c {self.write('copy/' + saved.name, saved.read_text())}")

    def test_nearly_all_queries_of_some_large_input_are_pushes(self):
        self.write("in.fmt", 'q in 1..20000\nrepeat q, one of:\n  2, (count 2) < (count 1)\n  1\n')
        self.write("sol.c", c_sum("assert(2 * n - sum < 19900);"))
        self.found("sol.c --cases 100 --no-shrink --sanitize off", "RE")

    def test_it_can_run_under_pypy(self):
        self.need("pypy3")
        self.write("in.fmt", "n in 1..9\n")
        self.write("sol.py", "print('pypy')\n")
        self.write("brute.py", "import sys\nprint(sys.implementation.name)\n")
        self.report("sol.py --cases 3 --brute-lang pypy3", 0)
        self.found("sol.py --cases 3 --no-shrink")
        self.write("sol.py", "print('wrong')\n")
        example = self.found("sol.py --cases 3 --no-shrink --brute-lang pypy3")
        self.assertEqual(self.replay(example)["expected"], "pypy\n")

    def test_there_is_no_pass_if_it_never_answers(self):
        self.write("in.fmt", "n in 1..9\n")
        self.write("sol.py", "print(1)\n")
        self.write("brute.c", c_program("for (;;) {}"))
        self.blamed("sol.py --cases 3 --helper-time-limit 0.2", "reference")

    def test_slow_python_programs_are_pointed_to_pypy(self):
        self.write("in.fmt", "n in 1..9\n")
        self.write("sol.py", "print(1)\n")
        self.write("brute.py", "while True: pass\n")
        self.assertIn("--brute-lang pypy3",
                      self.blamed("sol.py --cases 1 --helper-time-limit 0.2", "reference"))
        self.write("other.py", "while True: pass\n")
        example = self.found("other.py --brute sol.py --no-shrink --time-limit 0.2", "TLE")
        self.assertIn("--lang pypy3", example["notes"][-1])

    def test_a_crash_names_the_generator_of_its_input(self):
        self.write_sum_problem()
        self.write("gen_other.py", "print('another problem')\n")
        self.assertIn("gen_other.py", self.blamed("sol.c --cases 20", "reference"))


class Guesses(CliTest):
    def test_a_mutated_input_that_nothing_validates_is_only_a_guess(self):
        self.write("gen.py", GENERATOR)
        self.write("brute.c", c_sum())
        self.write("sol.c", c_sum("if (n >= 4 && sum == 99 * n) sum++;"))
        report = self.report("sol.c --cases 20000", 0)
        self.assertNotIn("counterexample", report)
        self.assertEqual(report["guess"]["valid_by"], "inferred")
        shown = self.refute("sol.c --cases 20000 --seed 1", 0).stdout
        self.assertTrue(shown.startswith("A possible counterexample"), shown)
        self.assertNotIn("guess", self.report("sol.c --cases 3000 --search random", 0))


if __name__ == "__main__":
    unittest.main()
