"""Runs each `$ command` of the README and the tutorial, and looks for the lines shown under it."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ["REFUTE"]).parent


def without_timings(text):
    return re.sub(r"[\d.]+ m?s\b", "TIME", text)


def sections_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


class Pages(unittest.TestCase):
    def follow(self, page):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "scripts").mkdir()
        # The real script would rebuild refute under the other tests' feet.
        (folder / "scripts/run.sh").write_text('#!/bin/sh\nREFUTE_COMMAND=$0 exec refute "$@"\n')
        (folder / "scripts/run.sh").chmod(0o755)
        blocks = re.findall(r"```console\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.MULTILINE)
        self.assertTrue(steps)
        for command, shown in steps:
            if command.startswith("cd "):
                folder /= command[3:]
                continue
            done = subprocess.run(
                command, shell=True, cwd=folder, text=True, capture_output=True,
                env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"})
            self.assertEqual(done.stderr, "", command)
            printed = [line.rstrip() for line in without_timings(done.stdout).splitlines()]
            for line in without_timings(shown).splitlines():
                if line != "...":
                    self.assertIn(line, printed, f"{command}\n{done.stdout}")

    def test_readme(self):
        self.follow("README.md")

    def test_tutorial(self):
        self.follow("docs/tutorial.md")

    def test_links_lead_somewhere(self):
        for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
            links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text())
            for target, section in links:
                path = page.parent / target if target else page
                self.assertTrue(path.exists(), (page, target))
                if section:
                    self.assertIn(section, sections_of(path), (page, target))

    def test_every_flag_is_in_the_commands_page(self):
        help_text = subprocess.check_output([BUILD / "refute", "--help"], text=True)
        for flag in re.findall(r"^  (--[a-z-]+)", help_text, re.MULTILINE):
            self.assertIn(f"`{flag}", (ROOT / "docs/commands.md").read_text())


if __name__ == "__main__":
    unittest.main()
