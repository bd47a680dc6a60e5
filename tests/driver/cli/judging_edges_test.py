"""Judging where something is missing: an answer, a full score, an output or time."""

import unittest
from pathlib import Path

from support import FORMAT, GENERATOR, REFERENCE, CliTest, c_sum

READS_ANSWERS = "import sys\nmine, right = (open(path).read().split() for path in sys.argv[2:4])\n"
SCORES = "print('points 1 of 2', file=sys.stderr)\nsys.exit(7)\n"


class NoReference(CliTest):
    def setUp(self):
        super().setUp()
        self.write("input.fmt", FORMAT)
        self.write("right.c", c_sum())
        self.write("sol.c", c_sum("sum += n == 2;"))

    def test_a_checker_that_needs_the_answer_blames_no_solution(self):
        self.write("sample-1.in", "2\n5 6\n")
        self.write("sample-1.out", "11\n")
        for check in ("assert mine == right", "sys.exit(mine != right)", "right[0]"):
            with self.subTest(check):
                self.write("checker.py", READS_ANSWERS + check)
                self.assertIn("--brute", self.blamed("right.c --cases 5 --jobs 1", "checker"))
        self.write("checker.py", READS_ANSWERS + "assert mine == right")
        self.assertEqual(self.found("sol.c")["input"], "2\n5 6\n")

    def test_a_checker_that_needs_none_still_rejects(self):
        self.write("checker.py", READS_ANSWERS +
                   "n, *a = map(int, open(sys.argv[1]).read().split())\n"
                   "assert mine == [str(sum(a))]")
        self.assertEqual(self.found("sol.c --jobs 1")["input"], "2\n1 1\n")


class Scores(CliTest):
    def setUp(self):
        super().setUp()
        self.write_sum_problem("sum += n == 2;")
        self.write("two.in", "2\n1 1\n")

    def test_a_checker_that_fails_on_the_expected_answer_is_at_fault(self):
        for failure in ("sys.exit(1)", "1 / 0"):
            self.write("checker.py", READS_ANSWERS + f"if mine == right: {failure}\n" + SCORES)
            self.assertIn("expected answer", self.blamed("test sol.c two.in", "checker"))

    def test_an_interactor_s_score_is_no_pass(self):
        self.write("interactor.py",
                   "import sys\nprint(open(sys.argv[1]).read(), flush=True)\ninput()\n" + SCORES)
        self.assertIn("full score", self.blamed("test sol.c two.in", "interactor"))


class SavedCases(CliTest):
    def test_one_with_no_answer_is_checked_by_the_reference(self):
        self.write_sum_problem("sum += n == 2;")
        path = self.found("sol.c --no-shrink --jobs 1")["path"]
        (self.folder / Path(path).with_suffix(".out")).unlink()
        self.found("test sol.c")

    def test_those_of_a_changed_generator_are_counted(self):
        for n in (2, 3):
            self.write_sum_problem(f"sum += n == {n};")
            self.found("sol.c --no-shrink --jobs 1")
        self.write_sum_problem("sum += n > 1;")
        self.write("gen.py", GENERATOR + "# edited\n")
        self.assertIn("were not judged: 1.", str(self.report("test sol.c", 0)["warnings"]))


class TooLargeForTheReference(CliTest):
    def shrink(self, promise):
        self.write("input.fmt", "n in 1..1000\n")
        self.write("large.in", "1000\n")
        self.write("brute.py", "n = int(input())\nwhile n > 900: pass\n"
                   f"if not {promise}: exit(77)\nprint(n)\n")
        self.write("sol.py", "exit(int(input()) >= 5)\n")
        return self.found("shrink sol.py large.in --helper-time-limit 0.2", "RE")

    def test_the_shrunk_input_gets_its_answer(self):
        example = self.shrink("n > 0")
        self.assertEqual((example["input"], example["expected"]), ("5\n", "5\n"))

    def test_a_shrunk_input_that_breaks_a_promise_is_not_reported(self):
        self.assertEqual(self.shrink("n > 5")["input"], "1000\n")


class UnsetMemory(CliTest):
    def test_a_slow_saved_case_gets_every_fill(self):
        self.write("brute.py", "print(0)\n")
        self.write("sol.c", """#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
  int* volatile unset = malloc(sizeof(int));
  const clock_t start = clock();
  while (*unset == 0x01010101 && clock() - start < 0.3 * CLOCKS_PER_SEC) continue;
  printf("%d\\n", *unset == 0x47474747);
}""")
        self.found("test sol.c " + self.write("ub-1.in", "1\n"), "UB")


class Files(CliTest):
    def test_an_empty_answer_makes_no_file_the_output(self):
        self.write("input.fmt", FORMAT)
        self.write("brute.py", "input()\n")
        self.write("sol.py", 'print(input(), file=open("trace.txt", "w"))\n')
        self.write("sol.c", """#include <stdio.h>
int main(void) {
  if (fopen("a.inp", "r")) freopen("a.inp", "r", stdin), freopen("a.out", "w", stdout);
  getchar();
}""")
        for solution in ("sol.py", "sol.c"):
            self.assertNotIn("reopens_stream", self.warnings(solution + " --cases 5 --jobs 1"))

    def test_a_debug_file_does_not_stand_in_for_a_missing_output(self):
        self.write("input.fmt", "n in 1..9\n")
        self.write("brute.py", "n = int(input())\nif n % 2: print(n)\n")
        self.write("sol.py", 'n = int(input())\nprint(n, file=open("debug.txt", "w"))\n'
                   'if n % 2: print(n, file=open("output.txt", "w"))\n')
        self.assertIn("reopens_stream", self.warnings("sol.py --cases 20 --jobs 1"))

    def test_a_c_generator_s_file_is_the_input(self):
        self.write("brute.py", REFERENCE)
        self.write("sol.c", c_sum("sum += n == 2;"))
        self.write("gen.c", '#include <stdio.h>\n'
                   'int main(void) { fputs("2\\n3 4\\n", fopen("test.txt", "w")); }')
        self.assertEqual(self.found("sol.c --no-shrink --jobs 1")["input"], "2\n3 4\n")


class Passes(CliTest):
    def test_the_length_of_a_word_is_reported(self):
        self.write("input.fmt", "s in [a-z]{1..3}\n")
        for name in ("sol.py", "brute.py"):
            self.write(name, "print(input())\n")
        fields = self.report("sol.py --cases 60 --jobs 1", 0)["coverage"]["fields"]
        self.assertEqual([(field["name"], field["most"]) for field in fields], [("|s|", 3)])


if __name__ == "__main__":
    unittest.main()
