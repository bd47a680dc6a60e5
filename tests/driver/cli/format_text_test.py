"""Formats and inputs as people write them."""

import unittest

from support import CliTest


class FormatText(CliTest):
    def setUp(self):
        super().setUp()
        self.write_sum_problem()

    def test_thousands_are_one_number(self):
        self.write("in.fmt", "n in 1..100\nn of a in 1..1,000,000\n")
        self.write("a.in", "2\n1000000 7\n")
        self.refute("validate a.in --format in.fmt", 0)

    def test_a_saved_file_reaches_the_program_as_the_judge_would_write_it(self):
        self.write("in.fmt", "n in 0..9\nn of a in 1..9\ns in [a-z ]{1..9}\n")
        self.write("a.in", " 0 \r\na  b\r\n")
        self.write("a.out", "True\n")
        self.write("same.py", "import sys\nprint(sys.stdin.read() == '0\\n\\na  b\\n')\n")
        (self.folder / "brute.py").unlink()
        self.refute("test same.py a.in --format in.fmt --jobs 1", 0)

    def test_doubtful_text_gets_a_warning(self):
        for rule, advice in (("1..5,100", "two things"),
                             ("1..9, sum a % 2 = 0", "(sum a) % 2 = 0")):
            self.write("in.fmt", f"n in 1..9\nn of a in {rule}\n")
            self.assertIn(advice, self.refute("gen --format in.fmt --seed 1", 0).stderr)


if __name__ == "__main__":
    unittest.main()
