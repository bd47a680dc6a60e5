"""No flag, test or signal is silently ignored, and the verdict stays on the screen."""

import os
import pty
import signal
import subprocess
import termios
import unittest

from support import REFUTE, CliTest


class Flags(CliTest):
    def test_a_flag_that_the_command_does_not_use_gets_a_warning(self):
        self.write_sum_problem()
        report = self.report("slow sol.c --cases 2 --junit x.xml", 0)
        self.assertIn("refute slow does not use --junit", report["warnings"][0]["message"])
        self.assertFalse((self.folder / "x.xml").exists())
        self.assertIn("does not use --jobs", self.refute("gen --jobs 2", 0).stderr)
        self.assertIn("--out only with --cases", self.refute("gen --out tests", 0).stderr)
        self.assertEqual(self.refute("gen --gen gen.py --seed 1", 0).stderr, "")

    def test_a_format_and_a_generator_take_turns_for_a_built_in_problem(self):
        edge = "9 of e in 0..0\n"
        self.write("f.fmt", f"3, 9\n{edge}0, 1, 6 of x in 0..1, 0\n{edge}")
        own = "0 1 1 0 1 0 0 1 0"
        self.write("g.py", f"print('3 9', '0 ' * 9, '{own}', '0 ' * 9, sep='\\n')\n")
        self.refute("gen --problem cheese --format f.fmt --gen g.py --cases 20 --out t --seed 1", 0)
        middles = [path.read_text().splitlines()[2] for path in (self.folder / "t").iterdir()]
        self.assertIn(middles.count(own), range(10, 13))


class Tests(CliTest):
    def test_extensions_may_be_in_capitals(self):
        self.write("sol.py", "print(input())\n")
        for name, text in {"1.in": "1", "1.OUT": "1", "2.IN": "2", "2.OUT": "3"}.items():
            self.write("t/" + name, text + "\n")
        tests = self.report("test sol.py t", 1)["tests"]
        self.assertEqual([test["verdict"] for test in tests], ["OK", "WA"])


class Signals(CliTest):
    def test_a_signal_ends_a_long_computation(self):
        # Each input takes a moment, and nothing looks for a signal between them.
        self.write("in.fmt", "n in 1..1e6\nn of a in 1..9\n")
        self.write("a.in", "100000\n" + "1 " * 100000 + "\n")
        with subprocess.Popen([REFUTE, "validate", *["a.in"] * 5000], cwd=self.folder,
                              stdout=subprocess.PIPE, text=True) as run:
            self.addCleanup(run.kill)
            self.assertIn("valid", run.stdout.readline())
            run.send_signal(signal.SIGTERM)
            self.assertLess(len(run.stdout.readlines()), 2500)
        self.assertEqual(run.returncode, 130)


class Screen(CliTest):
    def last_screen(self, line, rows):
        reader, writer = pty.openpty()
        termios.tcsetwinsize(writer, (rows, 100))
        with subprocess.Popen([REFUTE, *line.split()], cwd=self.folder, stdout=writer,
                              stderr=subprocess.DEVNULL, env={**os.environ, "NO_COLOR": "1"}):
            os.close(writer)
            lines = []
            with open(reader) as terminal, self.assertRaises(OSError):
                while True:
                    lines.append(terminal.readline())
        return "".join(lines[-(rows - 1):])

    def test_the_verdict_and_both_answers_stay_in_view(self):
        self.write("long.in", ("7 " * 45 + "\n") * 166)
        self.write("brute.py", "print('right')\n")
        self.write("quiet.py", "print('wrong')\n")
        self.write("loud.py", "import sys\nprint('wrong')\nsys.stderr.write('debug\\n' * 50)\n")
        for solution, rows in (("quiet.py", 30), ("loud.py", 30), ("quiet.py", 10)):
            screen = self.last_screen(f"test {solution} long.in", rows)
            self.assertRegex(screen, r"(?is)wrong answer.*expected +right.*yours +wrong")


if __name__ == "__main__":
    unittest.main()
