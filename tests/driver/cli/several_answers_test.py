"""Several solutions, hints on outputs that may be right, and interactors with their own secret."""

import re
import unittest
from xml.etree import ElementTree

from support import FORMAT, GENERATOR, REFERENCE, ROOT, CliTest, c_sum

READ = "input()\na = list(map(int, input().split()))\n"
QUICK = " --cases 60 -j 1"


class SeveralSolutions(CliTest):
    def setUp(self):
        super().setUp()
        self.write("input.fmt", FORMAT)
        self.write("a.c", c_sum())
        self.write("b.py", REFERENCE)
        self.write("c.py", READ + "print(sum(set(a)))")

    def said(self, example):
        return [(o["solution"], o["output"].strip(), o["verdict"]) for o in example["outputs"]]

    def test_the_smallest_difference_is_shown_and_nobody_is_called_wrong(self):
        example = self.found("a.c b.py c.py" + QUICK, "DIFFER")
        self.assertEqual(example["input"], "2\n1 1\n")
        self.assertIsNone(example["expected"])
        said = [("a.c", "2", "OK"), ("b.py", "2", "OK"), ("c.py", "1", "OK")]
        self.assertEqual(self.said(example), said)
        self.assertEqual(self.said(self.replay(example)), said)
        text = self.refute("a.c b.py c.py --html r.html" + QUICK, 1).stdout
        self.assertRegex(text, r"a\.c, b\.py +c\.py\n")
        self.assertNotRegex(text, "[Ww]rong|expected")
        self.assertIn("a.c, b.py", (self.folder / "r.html").read_text())

    def test_solutions_that_agree_pass(self):
        report = self.report("a.c b.py --strict" + QUICK, 0)
        self.assertEqual(report["warnings"], [])
        self.assertGreater(report["coverage"]["distinct_answers"], 1)

    def test_a_crash_or_a_hang_of_any_of_them_is_named(self):
        self.write("crash.py", READ + "print(sum(a) // (len(a) != 3))")
        self.write("hang.py", READ + "while len(a) == 3: pass\nprint(sum(a))")
        for name, verdict in [("crash.py", "RE"), ("hang.py", "TLE")]:
            example = self.found(f"a.c {name} --time-limit 0.3 --out {verdict}" + QUICK, verdict)
            self.assertEqual(self.said(example)[1], (name, "", verdict))
            self.assertIn(name, example["reason"])
            self.assertEqual(example["input"].split()[0], "3")

    def test_a_sample_says_who_is_wrong(self):
        self.write("sample.in", "2\n5 5\n")
        self.write("sample.out", "10\n")
        example = self.found("a.c c.py" + QUICK)
        self.assertEqual(self.said(example), [("a.c", "10", "OK"), ("c.py", "5", "WA")])

    def test_a_named_solution_is_not_also_the_reference(self):
        self.write("brute.py", REFERENCE)
        self.found("c.py brute.py" + QUICK, "DIFFER")

    def test_with_a_reference_each_is_judged(self):
        self.write("d.py", READ + "print(sum(a[:2]))")
        report = self.report("a.c c.py d.py -b b.py --junit r.xml" + QUICK, 1)
        self.assertEqual(
            [(run["solution"], run["result"]) for run in report["runs"]],
            [("a.c", "passed"), ("c.py", "counterexample"), ("d.py", "counterexample")])
        self.assertEqual(self.said(report["counterexample"]),
                         [("a.c", "2", "OK"), ("c.py", "1", "WA"), ("d.py", "2", "OK")])
        self.assertEqual(len(ElementTree.parse(self.folder / "r.xml").getroot()), 3)

    def test_an_input_is_not_taken_for_a_solution(self):
        self.write("big.in", "4\n7 8 7 9\n")
        self.assertIn("refute test", self.blamed("a.c big.in", "usage", 2))
        self.assertEqual(self.found("shrink a.c c.py big.in", "DIFFER")["input"], "2\n1 1\n")


class Hints(CliTest):
    def follow_hint(self, solution, reference, flags):
        self.write("gen.py", GENERATOR)
        self.write("a.py", READ + solution)
        self.write("brute.py", READ + reference)
        notes = self.found("a.py" + QUICK)["notes"]
        self.assertEqual([note.split(" add ")[1] for note in notes if "--" in note], [flags])
        self.report(f"a.py {flags}" + QUICK, 0)

    def test_digits_of_reals(self):
        self.follow_hint('print("%.9f" % (sum(a) / 7))', "print(sum(a) / 7)", "--tolerance 1e-6")

    def test_letter_case(self):
        self.follow_hint('print(["No", "Yes"][a[0] % 2])', 'print(["NO", "YES"][a[0] % 2])',
                         "--ignore-case")

    def test_any_order(self):
        self.follow_hint("print(*dict.fromkeys(a))", "print(*sorted(set(a)))",
                         "--compare unordered-tokens")

    def test_any_order_of_lines(self):
        self.follow_hint("for x in a: print(x, -x)", "for x in sorted(a): print(x, -x)",
                         "--compare unordered-lines")

    def judge(self, expected, actual, flags, code):
        self.write("a.py", f"print({actual!r})")
        self.write("1.in", "1\n")
        self.write("1.out", expected + "\n")
        return self.report("test a.py 1.in " + flags, code).get("counterexample")

    def test_flags_are_combined_and_a_plain_mistake_gets_no_hint(self):
        [note] = self.judge("YES\n0.5 2.25", "Yes\n2.2500 0.5000", "", 1)["notes"]
        self.assertIn("--ignore-case --tolerance 1e-6 --compare unordered-tokens", note)
        for expected, actual in [("5", "6"), ("YES", "NO"), ("0.5", "0.7"), ("1\n2", "1\n3"),
                                 ("YES\n1 2", "NO"), ("YES\nYES", "YES\nNO"), ("1 2", "-1"),
                                 ("0", "00"), ("32771.", "32768.")]:
            self.assertEqual(self.judge(expected, actual, "", 1)["notes"], [], expected)

    def test_unordered_comparisons_count_repeats_and_keep_lines_whole(self):
        difference = self.judge("1 2 2 4", "4 1 1 2", "--compare unordered-tokens", 1)["difference"]
        self.assertEqual([difference[side]["column"] for side in ("expected", "actual")], [5, 5])
        self.judge("1 2\n3 4", "3 4\n2 1", "--compare unordered-lines", 1)
        self.judge("1 2", "2 1 0", "--compare unordered-tokens", 1)
        self.judge("1 2\r\n\r\n3 4", " 3\t4 \n1 2", "--compare unordered-lines", 0)
        self.judge("1.0000001 5\n1.0 7", "1.0000002 7\n0.9999999 5",
                   "--compare unordered-lines --tolerance 1e-6", 0)

    def test_another_construction_leads_to_the_checker_of_the_manual(self):
        self.write("input.fmt", "n in 2..6, k in 2..8\nn of a in 1..4\n")
        pairs = ("n, k = map(int, input().split())\na = list(map(int, input().split()))\n"
                 "p = [(i + 1, j + 1) for i in range(n) for j in range(i) if a[i] + a[j] == k]\n")
        self.write("brute.py", pairs + "print(*(p[0] if p else [-1]))")
        self.write("a.py", pairs + "print(*(p[-1] if p else [-1]))")
        self.write("b.py", pairs + "print(*((1, 2) if p else [-1]))")
        [page] = re.findall(r"--checker.* (docs/\S+\.md)", str(self.found("a.py" + QUICK)["notes"]))
        [checker] = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        self.assertEqual(len(checker.splitlines()), 10)
        self.write("checker.py", checker)
        self.report("a.py" + QUICK, 0)
        self.assertIn("do not give", self.found("b.py" + QUICK)["reason"])


SEARCH = """low, high = 1, {}
while True:
    print(middle := (low + high) // 2, flush=True)
    reply = input()
    if reply == "=": break
    low, high = (low, middle - 1) if reply == "<" else (middle + 1, high)
"""
PYTHON_JUDGE = """import random, sys
secret = {}
for _ in range(7):
    guess = int(input())
    print("=" if guess == secret else "<" if secret < guess else ">", flush=True)
    if guess == secret: sys.exit(0)
sys.exit(1)
"""
C_JUDGE = r"""#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
  srand(time(0));
  int secret = rand() % 100 + 1, guess = 0;
  for (int i = 0; i < 7 && guess != secret && scanf("%d", &guess) == 1; i++)
    puts(guess == secret ? "=" : secret < guess ? "<" : ">"), fflush(stdout);
  return guess != secret;
}
"""


class OwnSecret(CliTest):
    def setUp(self):
        super().setUp()
        self.write("right.py", SEARCH.format(100))
        self.write("wrong.py", SEARCH.format(80))

    def test_a_failing_dialogue_replays_with_no_generator(self):
        self.write("judge.py", PYTHON_JUDGE.format("random.randint(1, 100)"))
        self.write("judge.c", C_JUDGE)
        for judge in ("judge.py", "judge.c"):
            example = self.found(f"wrong.py --interactor {judge} --out {judge}-out" + QUICK)
            self.assertIn("> 80\n< >\n", example["dialogue"])
            self.assertEqual(self.replay(example)["dialogue"], example["dialogue"])
            self.assertEqual(self.report(f"right.py --interactor {judge}" + QUICK, 0)["cases"], 60)

    def test_an_interactor_that_reads_its_input_is_not_given_a_seed(self):
        self.write("judge.py", PYTHON_JUDGE.format("int(open(sys.argv[1]).read() or 0)"))
        self.assertIn("--gen", self.blamed("right.py --interactor judge.py" + QUICK, "usage", 2))


if __name__ == "__main__":
    unittest.main()
