"""The smaller commands, and mistakes on the command line."""

import unittest

from support import FORMAT, ROOT, CliTest


class Commands(CliTest):
    def test_solve_answers_the_published_samples(self):
        samples = list(ROOT.glob("tests/samples/*/*.in"))
        self.assertGreater(len(samples), 15)
        for sample in samples:
            pasted = sample.read_text().replace("\n", " \r\n")
            solved = self.refute(f"solve --problem {sample.parent.name}", 0, pasted)
            self.assertEqual(solved.stdout, sample.with_suffix(".out").read_text())

    def test_gen_repeats_and_validates(self):
        self.refute("gen --problem cheese --seed 5 --cases 30 --out all", 0)
        one = self.refute("gen --problem cheese --seed 5 --case 17", 0).stdout
        self.assertEqual((self.folder / "all/17.in").read_text(), one)
        self.assertEqual(self.refute("validate all --problem cheese", 0).stdout.count("valid"), 30)

    def test_gen_prints_the_case_that_failed(self):
        self.write_sum_problem("sum += n == 8;")
        example = self.found("sol.c --no-shrink --seed 4")
        self.assertEqual(self.refute(f"gen --seed 4 --case {example['case']}", 0).stdout,
                         example["input"])

    def test_validate_names_file_line_column_and_rule(self):
        self.write("room.in", "2 2 1\n1 5\n0 7\n0\n")
        self.assertRegex(self.refute("validate room.in --problem heater", 1).stdout,
                         r"^room.in:3:3: .*7")

    def test_an_inferred_format_accepts_the_generators_inputs(self):
        self.write_sum_problem()
        self.write("learned.txt", self.refute("infer --gen gen.py", 0).stdout)
        self.refute("gen --seed 2 --cases 20 --out all", 0)
        self.refute("validate all --format learned.txt", 0)
        self.write("bad.in", "2\n1\n")
        self.refute("validate bad.in --format learned.txt", 1)

    def test_rules_that_reject_everything_are_named(self):
        self.write_sum_problem()
        (self.folder / "gen.py").unlink()
        self.write("input.fmt", FORMAT)
        self.write("validator.py", "exit('never')")
        self.assertIn("never", self.blamed("sol.c --cases 50", "validator"))

    def test_an_input_over_64_mib_is_refused(self):
        with open(self.folder / "huge.in", "wb") as huge:
            huge.truncate((64 << 20) + 1)
        self.assertIn("64 MiB", self.refute("solve huge.in --problem heater", 2).stderr)

    def test_mistakes_say_what_to_do(self):
        self.write("sol.py", "print(1)")
        self.write("broken.c", "int main() { return x; }")
        for line, culprit, advice in [
            ("sol.py --problm heater", "usage", "--problem?"),
            ("sol.py --prob heater", "usage", "--problem?"),
            ("sol.py --ref brute.py", "usage", "--brute?"),
            ("sol.py --problem haeter", "usage", "heater?"),
            ("shrnk sol.py", "usage", "shrink?"),
            ("sol.py --problem heater --cases -1", "usage", "from 1"),
            ("sol.py --problem heater --budget nan", "usage", "number"),
            ("sol.py --problem heater --engine frok", "usage", "fork?"),
            ("sol.py --problem heater --shard 3/2", "usage", "I/N"),
            ("sol.py", "usage", "--brute"),
            ("sol.py --brute sol.py", "usage", "--gen"),
            ("none.py --problem heater", "solution", "does not exist"),
            ("sol.py --problem heater --gen none.py", "generator", "does not exist"),
            ("broken.c --problem heater", "solution", "broken.c:1:21"),
            ("test sol.py none.in --problem heater", "input", "none.in"),
        ]:
            with self.subTest(line):
                self.assertIn(advice, self.blamed(line, culprit, 2))

    def test_help_gives_an_example_of_each_command(self):
        for command in "run shrink test gen validate solve infer slow".split():
            self.assertIn("$ refute ", self.refute(command + " --help", 0).stdout)
        self.assertRegex(self.refute("--version", 0).stdout, r"^refute \d+\.\d+")


if __name__ == "__main__":
    unittest.main()
