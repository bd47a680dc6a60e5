"""A search that has only a reference and samples to start from."""

import unittest

from support import CliTest, c_sum

# Its limits keep the probes small, and the sum within an int.
READING = """words = map(int, open(0).read().split())
n = next(words)
a = [next(words) for _ in range(n)]
assert n <= 50 and max(a) <= 100000
"""
REFERENCE = READING + "print(sum(a))\n"
VALIDATOR = """import sys
n, *a = map(int, sys.stdin.read().split())
assert 2 <= n <= 50 and len(a) == n and all(5 <= x <= 700 for x in a)
"""


class FromSamples(CliTest):
    def setUp(self):
        super().setUp()
        self.write("brute.py", REFERENCE)
        self.write("1.in", "3\n5 8 5\n")
        self.write("1.out", "18\n")
        self.write("2.in", "4\n9 7 8 6\n")
        self.write("2.out", "30\n")

    def search(self, mistake, cases=2000):
        self.write("sol.c", c_sum(mistake))
        return self.report(f"sol.c --cases {cases} --without tracing", 0)

    def codes(self, report):
        return [warning["code"] for warning in report["warnings"]]


class WithNoValidator(FromSamples):
    def test_it_goes_beyond_the_samples_both_ways(self):
        for mistake, is_cause in (("sum += n == 1;", lambda n, a: n == 1),
                                  ("sum += n > 20;", lambda n, a: n == 21),
                                  ("sum += a > 5000;", lambda n, a: a[-1] == 5001)):
            with self.subTest(mistake):
                report = self.search(mistake)
                self.assertNotIn("counterexample", report)
                n, *a = map(int, report["guess"]["input"].split())
                self.assertTrue(len(a) == n and is_cause(n, a), (n, a))

    def test_it_says_what_to_check_in_the_statement(self):
        for mistake, said in (("sum += n > 20;", "allows n = 21 (the samples have 3..4)."),
                              ("sum += a == 0;", "allows a = 0 (the samples have 5..9).")):
            with self.subTest(mistake):
                self.assertEqual(self.search(mistake, cases=5000)["guess"]["notes"],
                                 ["Check first that the statement " + said])
        self.assertEqual(self.search("sum += n == 4 && a == 9;")["guess"]["notes"], [])

    def test_the_format_that_it_shows_can_be_kept(self):
        self.write("sol.c", c_sum("sum += n == 7;"))
        shown = self.refute("sol.c --cases 2000 --without tracing --strict", 4).stdout
        self.assertRegex(shown, r"^A possible counterexample")
        self.assertRegex(shown, r"format +n in 3\.\.10\n +n of a in 1\.\.10")
        self.assertIn(".fmt", shown)
        self.write("input.fmt", self.search("sum += n == 7;")["assumed_format"])
        self.assertEqual(self.found("sol.c --cases 2000")["valid_by"], "format")

    def test_a_guess_that_is_shrunk_by_name_is_still_not_replayed(self):
        guess = self.search("sum += n == 7;")["guess"]
        self.found("shrink sol.c " + guess["path"])
        self.report("test sol.c", 0)

    def test_the_note_names_an_order_and_not_the_range_that_it_implies(self):
        self.write("1.in", "9 2\n3 7\n1 9\n")
        self.write("2.in", "9 2\n4 5\n2 8\n")
        reading = "n, m, *ends = map(int, open(0).read().split())\nassert m < 50\n"
        self.write("brute.py", reading + "print(18 if ends[0] == 3 else 30)\n")
        self.write("sol.py", reading + "print(18 if ends[0] == 3 else 30 + (ends[:2] == [1, 1]))\n")
        [note] = self.report("sol.py --cases 3000 --without tracing", 0)["guess"]["notes"]
        self.assertIn("breaks `l < r`", note)

    def test_a_right_solution_passes_with_a_warning(self):
        report = self.search("", cases=500)
        self.assertEqual((report["result"], report["cases"]), ("passed", 500))
        self.assertNotIn("guess", report)
        self.assertIn("assumed_format", self.codes(report))

    def test_says_when_the_assumed_format_has_no_other_input(self):
        for number, formula in enumerate(("55-50+40", "10+20-3"), start=1):
            self.write(f"{number}.in", formula + "\n")
            self.write(f"{number}.out", "7\n")
        for name in ("brute.py", "same.py"):
            self.write(name, "input()\nprint(7)\n")
        report = self.report("same.py --budget 5", 0)
        self.assertIn("allows no other input", report["coverage"]["next_step"])

    def test_the_reference_says_what_is_invalid(self):
        for sign in ("1 / 0", "exit(77)", "exit()", "exit(print(999999))", "a.extend(words)"):
            with self.subTest(sign):
                self.write("brute.py", f"{READING}if n == 1:\n    {sign}\nprint(sum(a))\n")
                self.assertNotIn("guess", self.search("sum += n == 1;", cases=500))

    def test_it_says_if_the_widest_format_was_not_reached(self):
        self.assertIn("formats_not_reached", self.codes(self.search("", cases=60)))
        self.assertNotIn("formats_not_reached", self.codes(self.search("", cases=5000)))

    def test_it_goes_on_if_the_reference_refuses_the_whole_first_format(self):
        self.write("1.in", "2\nAntonia\nBertram\n")
        self.write("1.out", "3\n")
        self.write("2.in", "3\nBertram\nClara\nClara\n")
        self.write("2.out", "8\n")
        reading = "n, *names = open(0).read().split()\nage = dict(Antonia=1, Bertram=2, Clara=3)\n"
        self.write("brute.py", reading + "print(sum(age[name] for name in names))\n")
        self.write("sol.py", reading + "print(sum(age[name] for name in names[:4]))\n")
        guess = self.report("sol.py --cases 500", 0)["guess"]
        self.assertEqual(guess["input"].split()[0], "5")

    def test_an_infinity_later_in_the_answer_is_compared(self):
        for name in ("1.out", "2.out"):
            self.write(name, "0 " + (self.folder / name).read_text())
        self.write("brute.py", f"{READING}print(0, 1000000000 if n == 1 else sum(a))\n")
        notes = self.search('printf("0 ");', cases=500)["guess"]["notes"]
        self.assertIn("has 1000000000, a constant of the reference", " ".join(notes))

    def test_a_guess_has_no_zero_that_it_does_not_need(self):
        self.write("1.in", "3 7\n5 8 5\n")
        self.write("2.in", "4 9\n9 7 8 6\n")
        reading = "n, k, *a = map(int, open(0).read().split())\nassert n <= 50\n"
        self.write("brute.py", reading + "print(sum(a))\n")
        self.write("sol.py", reading + "print(sum(a) + (k == 0))\n")
        guess = self.report("sol.py --cases 3000 --without tracing", 0)["guess"]
        self.assertEqual(guess["input"], "1 0\n1\n")

    def test_a_reference_that_reads_by_lines_keeps_its_fast_engine(self):
        self.write("brute.py", "input()\nprint(sum(map(int, input().split())) % 10**9)\n")
        self.write("sol.py", "input()\nprint(sum(map(int, input().split())) % 1000000000)\n")
        self.assertNotIn("engine_fallback", self.warnings("sol.py --cases 300 --without tracing"))

    def test_a_read_past_the_end_counts_even_if_it_changes_no_answer(self):
        for name, extra in (("brute.c", 'if (n == 1) scanf("%*d");'), ("other.c", "")):
            self.write(name, c_sum(extra))
            self.write("sol.c", c_sum("sum += n == 1;"))
            report = self.report(f"sol.c --brute {name} --cases 500 --without tracing", 0)
            self.assertEqual("guess" in report, not extra)

    def test_it_takes_the_layout_that_the_reference_reads(self):
        for name in ("2.in", "2.out"):
            (self.folder / name).unlink()
        self.write("1.in", "3 2\n10 70\n50 20\n30 90\n")
        self.write("1.out", "150\n")
        reading = ("n, k = map(int, input().split())\n"
                   "a = [max(map(int, input().split())) for _ in range(n)]\n")
        self.write("sol.py", reading + "print(sum(a) - 60 + (k == 5))\n")
        self.write("pairs.c", """#include <stdio.h>
            int main() {
              int n, a, b, sum = 0;
              for (scanf("%d %*d", &n); n--; sum += a > b ? a : b) scanf("%d %d", &a, &b);
              printf("%d\\n", sum - 60);
            }""")
        guess = self.report("sol.py --brute pairs.c --cases 1000 --without tracing", 0)["guess"]
        (_, k), *rows = (line.split() for line in guess["input"].splitlines())
        self.assertEqual((k, {len(row) for row in rows}), ("5", {2}))

    def test_shrinking_keeps_to_what_the_reference_takes(self):
        self.write("brute.py", f"{READING}print(999999 if a == [1] else sum(a))\n")
        guess = self.search("sum += a > 5000;")["guess"]
        self.assertEqual(guess["input"], "1\n5001\n")

    def test_it_goes_on_past_an_answer_from_unset_memory(self):
        self.write("other.c", c_sum("int unset[2]; unset[n > 1] = 0; sum += unset[1];"))
        self.write("sol.c", c_sum("sum += n == 1 || a > 5000;"))
        report = self.report("sol.c --brute other.c --cases 2000 --without tracing", 0)
        self.assertTrue(report["guess"]["input"].endswith(" 5001\n"))

    def test_a_crash_beyond_the_samples_is_only_a_warning(self):
        report = self.search("assert(n <= 20);", cases=500)
        self.assertNotIn("guess", report)
        self.assertIn("fails_beyond_samples", self.codes(report))
        self.assertEqual(self.search("assert(n != 2);")["guess"]["verdict"], "RE")

    def test_a_crash_at_a_zero_that_no_sample_has_is_only_a_warning(self):
        report = self.search("assert(n > 5 || sum > 0);")
        self.assertNotIn("guess", report)
        self.assertIn("fails_beyond_samples", self.codes(report))

    def test_an_infinity_beyond_the_samples_is_only_a_warning(self):
        report = self.search("if (n > 20) sum = 1000000000;", cases=500)
        self.assertNotIn("guess", report)
        self.assertIn("fails_beyond_samples", self.codes(report))
        for mistake in (1000, 1000000007):
            self.assertIn("guess", self.search(f"if (n > 20) sum = {mistake};"))

    def test_two_solutions_need_no_reference(self):
        (self.folder / "brute.py").rename(self.folder / "other.py")
        self.write("sol.c", c_sum("sum += n == 7;"))
        guess = self.report("sol.c other.py --cases 2000 --without tracing", 0)["guess"]
        self.assertEqual((guess["verdict"], guess["input"].split()[0]), ("DIFFER", "7"))

    def test_it_repeats_for_any_number_of_jobs(self):
        self.write("sol.c", c_sum("sum += n >= 13 && n <= 20 && a > 500;"))
        line = "sol.c --cases 4000 --without tracing --no-shrink --jobs "
        guesses = [self.report(line + jobs, 0)["guess"] for jobs in "13"]
        self.assertEqual(*[(guess["case"], guess["input"]) for guess in guesses])

    def test_a_sample_that_the_format_ignores_is_named(self):
        for name, text in (("3", "2\n4 6\n"), ("4", "2\n4 6 1 7 7\n")):
            self.write(name + ".in", text)
            self.write(name + ".out", "10\n")
        warnings = {w["code"]: w["message"] for w in self.search("", 100)["warnings"]}
        self.assertIn("4.in", warnings["odd_input"])

    def test_random_search_judges_only_the_files(self):
        self.write("sol.c", c_sum("sum += n == 1;"))
        self.assertEqual(self.warnings("sol.c --search random"), ["no_search"])


class WithAValidator(FromSamples):
    def test_the_result_is_a_counterexample_within_its_limits(self):
        self.write("validator.py", VALIDATOR)
        self.write("sol.c", c_sum("sum += n == 1 || a < 5 || a == 700;"))
        example = self.found("sol.c --cases 2000")
        self.assertEqual((example["input"], example["valid_by"]), ("2\n5 700\n", "validator"))

    def test_short_numbers_grow_to_as_many_digits_as_it_allows(self):
        self.write("validator.py", VALIDATOR.replace("x <= 700", "x < 10**40"))
        self.write("brute.py", "input()\nprint(sum(map(int, input().split())))\n")
        self.write("sol.c", c_sum(""))
        report = self.report("sol.c --brute brute.py --cases 300", 1)
        self.assertIn("5..10^40-1", report["assumed_format"])

    def test_a_rule_that_formats_lack_does_not_keep_the_inputs_tiny(self):
        self.write("1.in", "3\n6 7 6\n")
        self.write("1.out", "19\n")
        self.write("2.in", "4\n9 8 7 8\n")
        self.write("2.out", "32\n")
        single_steps = "assert all(abs(x - y) == 1 for x, y in zip(a, a[1:]))\n"
        self.write("validator.py", VALIDATOR + single_steps)
        self.write("sol.c", c_sum("sum += n >= 25;"))
        example = self.found("sol.c --cases 2000 --without tracing")
        self.assertEqual((example["input"].split()[0], example["valid_by"]), ("25", "validator"))

    def test_one_that_checks_a_single_rule_tells_no_limits(self):
        self.write("validator.py", "assert int(input()) >= 2\n")
        report = self.search("assert(n <= 20);")
        self.assertIn("fails_beyond_samples", self.codes(report))

    def test_a_size_with_no_limit_gets_a_warning(self):
        self.write("validator.py", VALIDATOR.replace(" <= 50", ""))
        self.write("sol.c", c_sum("assert(n <= 20);"))
        self.assertIn("validator_has_no_limit", self.codes(self.report("sol.c --cases 300", 1)))

    def test_a_value_with_the_limits_of_an_int_gets_a_warning(self):
        self.write("validator.py", VALIDATOR.replace("5 <= x <= 700", "-2**31 <= x <= 700"))
        self.assertIn("validator_has_no_limit", self.codes(self.search("", 100)))

    def test_a_count_that_never_changes_gets_a_warning(self):
        (self.folder / "2.in").unlink()
        (self.folder / "2.out").unlink()
        self.write("validator.py", VALIDATOR.replace("2 <= n <= 50", "n == 3"))
        self.assertIn("count_never_changes", self.codes(self.search("", 100)))

    def write_package(self, validator):
        self.write("p/problem.yaml", "name: Sum\nlimits:\n  time_limit: 2\n")
        for name in ("1.in", "2.in"):
            text = (self.folder / name).read_text()
            self.write("p/data/secret/" + name, text)
            self.write("p/data/secret/" + name[0] + ".ans", f"{sum(map(int, text.split()[1:]))}\n")
        self.write("p/input_validators/check.py", validator + "sys.exit(42)\n")
        self.write("p/submissions/accepted/right.py", REFERENCE)

    def test_a_package_with_only_tests_and_a_validator(self):
        self.write_package(VALIDATOR)
        self.write("p/submissions/wrong_answer/wrong.c", c_sum("sum += n == 2;"))
        self.assertIn("tests_miss", self.warnings("--problem p --cases 300"))

    def test_the_submissions_share_the_limits_that_were_found(self):
        log = self.folder / "asked"
        note_the_limit = f"if n == 51: open({str(log)!r}, 'a').write('x')\nassert"
        self.write_package(VALIDATOR.replace("assert", note_the_limit))
        self.report("--problem p --cases 20 --jobs 1", 0)
        alone = len(log.read_text())
        self.write("p/submissions/accepted/second.py", REFERENCE + "# another\n")
        report = self.report("--problem p --cases 20 --jobs 1", 0)
        self.assertEqual(len(log.read_text()), 2 * alone)
        self.assertIn("n in 2..50", report["assumed_format"])


if __name__ == "__main__":
    unittest.main()
