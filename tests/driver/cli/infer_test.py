"""What `refute infer` does with a validator, and with a file that is cut short."""

import unittest

from support import CliTest

VALIDATOR = r"""#include <stdio.h>
int main(void) {
  long long n, a;
  if (scanf("%lld", &n) != 1 || n < 1 || n > 300) return 1;
  while (n--)
    if (scanf("%lld", &a) != 1 || a < -1000 || a > 1000000000000) return 1;
  return scanf("%lld", &a) == 1;
}
"""


class Infer(CliTest):
    def setUp(self):
        super().setUp()
        self.write("1.in", "3\r\n7 8 7 \r\n")
        self.write("2.in", "4\n9 5 6 5")

    def test_a_validator_gives_the_true_limits(self):
        self.write("check.c", VALIDATOR)
        learned = self.refute("infer 1.in 2.in --validator check.c", 0)
        self.assertEqual(learned.stdout.splitlines()[1:], ["n in 1..300", "n of a in -1000..1e12"])

    def test_a_limit_that_the_validator_did_not_give_is_named_in_a_warning(self):
        self.write("check.c", VALIDATOR.replace("1000000000000", "2147483647"))
        learned = self.refute("infer 1.in 2.in --validator check.c", 0)
        self.assertIn("n of a in -1000..1e9", learned.stdout)
        self.assertIn("lets a go on to the end of its type", " ".join(learned.stderr.split()))

    def test_a_validator_that_crashes_on_a_question_is_named_in_a_warning(self):
        crash = "if (n > 300) __builtin_trap();\n  while (n--)"
        self.write("check.c", VALIDATOR.replace(" || n > 300", "").replace("while (n--)", crash))
        learned = self.refute("infer 1.in 2.in --validator check.c", 0)
        self.assertEqual(learned.stdout.splitlines()[1:], ["n in 1..300", "n of a in -1000..1e12"])
        self.assertIn("the validator check.c was killed", " ".join(learned.stderr.split()))

    def test_a_file_that_is_cut_short_is_named_and_left_out(self):
        self.write("3.in", "90\n4 4 1 2\n")
        learned = self.refute("infer 1.in 2.in 3.in", 0)
        self.assertIn("n of a in 5..9", learned.stdout)
        self.assertIn("ignores 3.in, because its line 2", " ".join(learned.stderr.split()))

    def test_an_empty_file_is_named(self):
        self.write("3.in", "\n")
        self.assertIn("3.in is empty", self.refute("infer 1.in 3.in", 2).stderr)

    def test_a_letter_that_formats_lack_is_named(self):
        self.write("3.in", "2\nleo zo\u00eb\n")
        message = self.refute("infer 3.in", 2).stderr
        self.assertIn("3.in:2:7: this sign is not printable ASCII", message)

    def test_the_formats_in_the_folder_do_not_matter(self):
        self.write("a.fmt", "")
        self.write("b.fmt", "s in [ab]")
        self.assertIn("n of a in 5..9", self.refute("infer 1.in 2.in", 0).stdout)


if __name__ == "__main__":
    unittest.main()
