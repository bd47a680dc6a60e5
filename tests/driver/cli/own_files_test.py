"""refute never destroys a file of the user's."""

import subprocess
import unittest

from support import FORMAT, REFUTE, CliTest

RUN = "sol.c --cases 3 --jobs 1 --sanitize off"


class Reports(CliTest):
    def test_a_report_does_not_replace_another_file(self):
        self.write_sum_problem()
        self.write("page.html", "<!DOCTYPE html>\n<html lang=\"en\">\n<p>mine\n")
        self.write("other.xml", '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="x"/>\n')
        (self.folder / "link.html").symlink_to("brute.py")
        for name in ("sol.c", "page.html", "other.xml", "link.html"):
            before = (self.folder / name).read_bytes()
            for line in (f"--html {name}", f"--junit {name} --problem heater",
                         f"{RUN} --html {name}"):
                self.assertIn(f"{name} is not a report", self.refute(line, 2).stderr)
                self.assertEqual((self.folder / name).read_bytes(), before)

    def test_a_report_replaces_a_report_or_an_empty_file(self):
        self.write_sum_problem()
        self.write("r.xml", "")
        for seed in (111111, 222222):
            self.refute(f"{RUN} --seed {seed} --html r.html --junit r.xml", 0)
            for name in ("r.html", "r.xml"):
                self.assertIn(str(seed), (self.folder / name).read_text())

    def test_a_report_on_standard_output_keeps_the_log_that_it_goes_to(self):
        self.write_sum_problem()
        self.write("log", "earlier\n")
        with open(self.folder / "log", "a") as log:
            subprocess.run([REFUTE, *RUN.split(), "--junit", "/dev/stdout"], cwd=self.folder,
                           stdout=log, check=True)
        self.assertRegex((self.folder / "log").read_text(), r"^earlier\n<\?xml")


class Gen(CliTest):
    def texts(self, folder):
        files = (self.folder / folder).iterdir()
        return {path.name: path.read_text() for path in files if path.is_file()}

    def test_other_tests_are_moved_aside_with_their_answers(self):
        self.write("in.fmt", FORMAT)
        mine = {"1.in": "mine\n", "1.out": "answer\n", "2.ans": "no input\n"}
        for name, text in {**mine, "9.in": "stays\n"}.items():
            self.write("tests/" + name, text)
        line = "gen --cases 3 --out tests --seed "
        self.assertIn("tests/.replaced/1", self.refute(line + "1", 0).stderr)
        self.assertEqual(self.texts("tests/.replaced/1"), mine)
        self.assertEqual(sorted(self.texts("tests")), ["1.in", "2.in", "3.in", "9.in"])

        self.write("tests/1.out", "still right\n")
        self.assertEqual(self.refute(line + "1", 0).stderr, "")
        self.assertIn("1.out", self.texts("tests"))

        self.write("tests/1.in", "edited\n")
        self.refute(line + "1", 0)
        self.assertEqual(self.texts("tests/.replaced/1"), mine)
        self.assertEqual(self.texts("tests/.replaced/2"),
                         {"1.in": "edited\n", "1.out": "still right\n"})

    def test_the_target_of_a_link_is_kept(self):
        self.write("in.fmt", FORMAT)
        self.write("mine.txt", "mine\n")
        (self.folder / "1.in").symlink_to("mine.txt")
        self.refute("gen --cases 1 --out . --seed 1", 0)
        self.assertEqual((self.folder / "mine.txt").read_text(), "mine\n")


if __name__ == "__main__":
    unittest.main()
