"""What was written for, or by, version 0.1.0 keeps working. Later versions may add to it."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

RELEASED = Path(__file__).resolve().parent / "compatibility"
RUNS = {path.stem: json.loads(path.read_text()) for path in RELEASED.glob("json/*.json")}

# These values do not depend on which inputs the search tries.
STABLE = {"version", "result", "solution", "problem", "culprit", "should_pass", "surprise",
          "verdict", "valid_by"}
# These are null or not, depending on how the failure was found.
NULLABLE = {"case", "engine"}

VALUES = {
    "--problem": "cheese 2636 heater 23289", "--brute": "sum/brute.py", "--gen": "guess/gen.py",
    "--gen-args": "{seed}", "--format": "sum/input.fmt", "--validator": "sum/right.py",
    "--checker": "sum/right.py", "--interactor": "sum/right.py", "--compare": "tokens lines exact",
    "--tolerance": "1e-6", "--time-limit": "1.5", "--memory-limit": "64",
    "--helper-time-limit": "5", "--cxxflags": "-DX", "-I": "sum", "--budget": "0.5", "--cases": "2",
    "--lang": "cpp cpp11 cpp14 cpp17 cpp20 cpp23 c11 c99 python3 pypy3 java kotlin rust2021 golang "
              "nodejs csharp",
    "--seed": "9007199254740991", "--case": "2", "--jobs": "1", "--shard": "1/2",
    "--shrink-budget": "1", "--engine": "auto snapshot fork spawn", "--sanitize": "auto always off",
    "--out": "out", "--junit": "out.xml", "--html": "out.html", "--trace-as": "pictures plain"}


def type_of(value):
    return float if type(value) is int else type(value)


class Compatibility(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(RELEASED / "programs", self.folder, dirs_exist_ok=True)

    def refute(self, *arguments):
        return subprocess.run([os.environ["REFUTE"], *arguments], cwd=self.folder, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=120)

    def report(self, command, code):
        done = self.refute(*shlex.split(command), "--json")
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return json.loads(done.stdout)

    def assert_keeps_fields(self, old, new, path=("report",)):
        if old is None or (new is None and path[-1] in NULLABLE):
            return
        self.assertIs(type_of(new), type_of(old), path)
        if type(old) is int:
            self.assertIsInstance(new, int, path)
        if path[-1] in STABLE:
            self.assertEqual(new, old, path)
        if isinstance(old, dict):
            for key, value in old.items():
                if (path[-1], key) == ("slowest", "reason"):
                    continue  # Whether the slowest run is one that crashed depends on timing.
                self.assertIn(key, new, path)
                self.assert_keeps_fields(value, new[key], (*path, key))
        elif isinstance(old, list):
            if old and path[-1] not in ("warnings", "notes"):
                self.assertTrue(new, path)
            for old_item, new_item in zip(old, new):
                self.assert_keeps_fields(old_item, new_item, (*path, "[]"))

    def test_reports_keep_their_exit_codes_fields_and_types(self):
        self.assertEqual(len(RUNS), 13)
        for name, run in RUNS.items():
            with self.subTest(name):
                shutil.rmtree(self.folder / "refute-out", ignore_errors=True)
                self.assert_keeps_fields(run["report"], self.report(run["command"], run["exit"]))

    def test_replay_lines_give_the_saved_failure(self):
        shutil.copytree(RELEASED / "saved", self.folder / "refute-out")
        failures = [run["report"][key] for run in RUNS.values()
                    for key in ("counterexample", "guess") if key in run["report"]]
        self.assertEqual(len(failures), 7)
        for old in failures:
            with self.subTest(old["path"]):
                new = self.report(old["replay"].split(maxsplit=1)[1], 1)["counterexample"]
                for key in ("verdict", "input", "expected"):
                    self.assertEqual(new[key], old[key])

    def test_saved_cases_are_found_for_their_own_problem_and_guesses_are_not(self):
        shutil.copytree(RELEASED / "saved", self.folder / "refute-out")
        for solution, flags in (("sum/wrong.py", ""), ("sum/crash.py", ""),
                                ("guess/first_two.py", ""),
                                ("cheese/one_hour.py", "--problem cheese")):
            with self.subTest(solution):
                saved = (RELEASED / "saved" / Path(solution).stem).glob("*.in")
                tests = self.report(f"test {solution} {flags}", 1)["tests"]
                self.assertEqual(
                    {Path(test["path"]).name: test["verdict"] for test in tests},
                    {path.name: path.name.split("-")[0].upper()
                     for path in saved if not path.name.startswith("guess-")})

    def test_formats_accept_and_reject_the_same_inputs(self):
        formats = sorted(RELEASED.glob("formats/*.fmt"))
        self.assertEqual(len(formats), 7)
        for path in formats:
            inputs = json.loads(path.with_suffix(".json").read_text())
            generated = self.refute("gen", "--format", path, "--seed", "1").stdout
            for code, texts in enumerate(([*inputs["accepts"], generated], inputs["rejects"])):
                for text in texts:
                    with self.subTest(path.name, input=text):
                        (self.folder / "case.in").write_bytes(text.encode())
                        done = self.refute("validate", "case.in", "--format", path)
                        self.assertEqual(done.returncode, code, done.stdout + done.stderr)

    def test_every_command_takes_its_flags(self):
        # Flags are read before files, so an error about this file shows that they were accepted.
        missing = "missing.py"
        operands = {"run": [missing], "shrink": [missing, missing], "test": [missing], "gen": [],
                    "validate": [missing], "solve": [missing], "infer": [missing],
                    "slow": [missing]}

        def is_accepted(command, *flag):
            needed = {"gen": {"--gen": missing, "--out": "out"}, "solve": {"--problem": "cheese"},
                      "validate": {"--problem": "cheese"}}.get(command, {})
            name = flag[0].partition("=")[0]
            if name == "--shard":
                needed["--seed"] = "1"
            others = [f"{key}={value}" for key, value in needed.items() if key != name]
            done = self.refute(command, *operands[command], *others, *flag)
            return done.returncode == 0 or missing in done.stdout + done.stderr

        for command, flags in json.loads((RELEASED / "flags.json").read_text()).items():
            self.assertFalse(is_accepted(command, "--no-such-flag"), command)
            for flag in flags.split():
                for value in VALUES[flag].split() if flag in VALUES else [None]:
                    words = [flag, value] if flag == "-I" else [f"{flag}={value}"]
                    with self.subTest(command, flag=words):
                        self.assertTrue(is_accepted(command, *(words if value else [flag])))


if __name__ == "__main__":
    unittest.main()
