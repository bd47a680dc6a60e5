"""A package is judged by the rules of its own judge."""

import unittest

from support import ROOT, CliTest

NEW_FORMAT = "problem_format_version: 2025-09\n"
LIMIT = "limits: {time_limit: 5}\n"


class PackageTest(CliTest):
    def package(self, files):
        for name, text in files.items():
            self.write("p/" + name, text)

    def verdicts(self, line, code):
        return [test["verdict"] for test in self.report(line + " --problem p", code)["tests"]]


class Icpc(PackageTest):
    def add_test(self, name, given, answer):
        self.package({f"data/secret/{name}.in": given, f"data/secret/{name}.ans": answer})

    def test_tests_are_passed_byte_for_byte(self):
        self.package({"problem.yaml": LIMIT})
        for name, text in enumerate(["abc\n\n", "a  \nb", "a\r\n"]):
            self.add_test(name, text, f"{len(text)}\n")
        self.write("sol.py", "import sys\nprint(len(sys.stdin.buffer.read()))\n")
        self.assertEqual(self.verdicts("test sol.py", 0), ["OK"] * 3)
        self.assertEqual(self.verdicts("test sol.py ./p/data", 0), ["OK"] * 3)

    def test_a_tolerance_covers_integers(self):
        self.write("sol.py", "print(input())\n")
        self.add_test(1, "1000000000\n", "1000000001\n")
        self.add_test(2, "1.0\n", "1\n")
        self.add_test(3, "100\n", "101\n")
        for tolerance, expected in (("1e-6", ["OK", "OK", "WA"]), ("0", ["WA", "OK", "WA"])):
            self.package({"problem.yaml": f"{LIMIT}validator_flags: float_tolerance {tolerance}\n"})
            self.assertEqual(self.verdicts("test sol.py p/data", 1), expected)

    def test_each_group_is_compared_by_its_own_arguments_with_constants(self):
        self.package({
            "problem.yaml": NEW_FORMAT + LIMIT + "constants: {eps: 0.001}\n",
            "data/secret/a/test_group.yaml": "output_validator_args: [float_tolerance, {{eps}}]\n"})
        for name, given in (("a/1", "1.0001\n"), ("a/2", "1.1\n"), ("b/1", "1.0001\n")):
            self.add_test(name, given, "1.0\n")
        self.write("sol.py", "print(input())\n")
        self.assertEqual(self.verdicts("test sol.py", 1), ["OK", "WA", "WA"])

    def test_programs_get_included_files_and_a_test_its_files_and_arguments(self):
        right = ("import sys, lib\n"
                 "print(lib.N, open('words/all').read(), open('own').read(), *sys.argv[1:])\n")
        self.package({
            "problem.yaml": NEW_FORMAT + "constants: {n: 5}\n",
            "include/python3/lib.py": "N = {{n}}\n", "include/python3/words/all": "w",
            "data/secret/test_group.yaml": "args: [group]\n", "data/secret/1.yaml": "args: [a]\n",
            "data/secret/1.files/own": "one", "data/secret/2.files/own": "two",
            "submissions/accepted/a.py": right})
        self.add_test(1, "", "5 w one a\n")
        self.add_test(2, "", "5 w two group\n")
        self.report("--problem p", 0)
        self.write("sol.py", right)
        self.assertEqual(self.verdicts("sol.py", 0), ["OK", "OK"])
        self.write("wrong.py", right.replace("*sys.argv[1:]", "'a'"))
        example = self.found("wrong.py --problem p")
        self.assertEqual(self.replay(example)["actual"], "5 w two a\n")

    def test_a_solution_is_compiled_with_the_included_driver(self):
        self.package({
            "problem.yaml": LIMIT,
            "include/c/main.c": '#include <stdio.h>\nint f();\n'
                                'int main() { printf("%d", f()); }\n'})
        self.add_test(1, "", "7\n")
        self.write("sol.c", "int f() { return 7; }\n")
        self.assertEqual(self.verdicts("test sol.c --sanitize off", 0), ["OK"])

    def test_the_time_limit_comes_from_the_accepted_submissions(self):
        burn = "import time\nstart = time.process_time()\n" \
               "while time.process_time() < start + {}: pass\nprint(1)\n"
        self.package({"problem.yaml": "limits: {time_multiplier: 100}\n",
                      "submissions/accepted/a.py": burn.format(0.05)})
        self.add_test(1, "1\n", "1\n")
        self.write("sol.py", burn.format(2.2))
        self.assertIn("inferred_time_limit", self.warnings("test sol.py --problem p"))
        self.package({"domjudge-problem.ini": "; ours\r\nname='x'\r\ntimelimit = '0.5' \r\n"})
        self.assertEqual(self.verdicts("test sol.py", 1), ["TLE"])

    def test_submissions_yaml_says_what_should_pass_and_where_it_starts(self):
        self.package({
            "problem.yaml": NEW_FORMAT + LIMIT,
            "submissions/submissions.yaml":
                "accepted/two: {entrypoint: b.py}\naccepted/old.py: {language: python2}\n"
                "other/{x,y}*: {required: [WA]}\n",
            "submissions/accepted/two/a.py": "print(2)\n",
            "submissions/accepted/two/b.py": "print(1)\n",
            "submissions/accepted/old.py": "print 1\n",
            "submissions/other/y1.py": "print(2)\n", "submissions/other/z.py": "print(2)\n"})
        self.add_test(1, "1\n", "1\n")
        submissions = self.report("--problem p", 0)["submissions"]
        self.assertEqual([(entry["path"], entry["verdict"]) for entry in submissions],
                         [("p/submissions/accepted/two/b.py", "OK"),
                          ("p/submissions/other/y1.py", "WA")])


class TestcaseAc(PackageTest):
    def test_blanks_count_as_on_the_site(self):
        self.package({"correct.py": "print(' 1 2\\n3\\n4')\n"})
        self.write("sol.py", "print(eval(input()), end='')\n")
        outputs = {" 1 2\n3\n4": "OK", " 1 2 \n3\n4 \n\n": "OK", " 1\n2 3 4\n": "OK",
                   "1 2\n3\n4\n": "WA", " 1  2\n3\n4\n": "WA", " 1 2\n\n3\n4\n": "WA",
                   " 1\t2\n3\n4\n": "WA", " 1 2 \n3 4\n": "WA", " 1 2  \n3\n4\n": "WA"}
        for number, output in enumerate(outputs):
            self.write(f"t/{number}.in", repr(output) + "\n")
        self.assertEqual(self.verdicts("test sol.py t", 1), list(outputs.values()))
        self.verdicts("test sol.py t --compare tokens", 0)

    def test_blanks_at_the_line_ends_of_an_answer_file_do_not_count(self):
        self.package({"correct.py": "print('1  \\n2')\n", "sample_1.in": "1\n",
                      "sample_1.out": "1\t\r\n2\r\n"})
        self.report("--problem p", 0)

    def test_the_checker_gets_outputs_without_trailing_blanks(self):
        self.package({
            "correct.py": "print('a\\t\\nb')\n", "sample_1.in": "1\n",
            "checker.py": "import sys\n"
                          "sys.exit(any(open(f).read() != 'a\\nb' for f in sys.argv[2:4]))\n"})
        self.write("sol.py", "print('a  \\nb \\n')\n")
        self.assertEqual(self.verdicts("test sol.py", 0), ["OK"])

    def test_memory_that_is_never_touched_counts(self):
        self.package({"correct.py": "print(0)\n", "sample_1.in": "1\n"})
        self.write("sol.c", '#include <stdio.h>\nvolatile char big[%d << 20];\n'
                            'int main() { printf("%%d\\n", big[getchar()]); }\n' % 400)
        for limit, code, verdict in ((128, 1, "MLE"), (512, 0, "OK"), (0, 0, "OK")):
            self.package({"metadata.yaml": f"memoryLimitMb: {limit}\n"})
            self.assertEqual(self.verdicts("test sol.c --sanitize off", code), [verdict])


class Validators(CliTest):
    def test_a_traceback_is_shown_as_the_line_that_failed(self):
        self.write("validator.py", "def check(n):\n    assert n > 0\n"
                   "    assert n < 9, 'large'\ncheck(int(input()))\n")
        for text, rule in (("0", "validator.py:2: assert n > 0\n"),
                           ("9", "validator.py:3: assert n < 9, 'large' (AssertionError: large)\n"),
                           ("x", "validator.py:4: check(int(input())) (ValueError: ")):
            self.write("a.in", text + "\n")
            said = self.refute("validate a.in", 1).stdout
            self.assertIn(rule, said)
            self.assertNotIn("Traceback", said)

    def test_a_validator_that_compiles_only_without_the_proxy_is_not_blamed(self):
        self.write("testlib.h", (ROOT / "tests/driver/problem/testlib/stand_in/testlib.h")
                   .read_text().replace("void readEof() {}", "void readEof() {} void readOwn() {}"))
        self.write("validator.cpp", '#include "testlib.h"\n'
                   "int main(int c, char** v) { registerValidation(c, v); inf.readOwn(); }\n")
        message = self.refute("gen", 2).stderr
        self.assertIn("validator.cpp compiles, but refute cannot make inputs from it", message)
        self.assertIn("readOwn", message)


if __name__ == "__main__":
    unittest.main()
