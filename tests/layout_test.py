"""Static linking does not catch a wrong dependency, so the includes are held to the docs' table."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = [path.relative_to(ROOT) for top in ("solvers", "brute", "gen", "driver")
           for path in (ROOT / top).rglob("*") if path.suffix in (".cpp", ".c", ".h")]


def allowed_uses():
    page = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| `(\S+/)` \|.*\|(.*)\|$", page, re.MULTILINE)
    return {folder: re.findall(r"`(\S+/)`", uses) for folder, uses in rows}


class Layout(unittest.TestCase):
    def test_includes_follow_the_table(self):
        table = allowed_uses()
        self.assertGreater(len(SOURCES), 100)
        for source in SOURCES:
            [folder] = [folder for folder in table if str(source).startswith(folder)]
            for header in re.findall(r'^#include "(.*/.*)"', (ROOT / source).read_text(), re.M):
                if (ROOT / header).exists() and header != "solvers/input_error.h":
                    self.assertTrue(header.startswith((folder, *table[folder])), (source, header))

    def test_a_stage_of_inference_uses_only_earlier_stages(self):
        page = (ROOT / "docs/internals/inference.md").read_text()
        stages = re.findall(r"^\| `(\w+)/` \|", page, re.MULTILINE)
        sources = list(ROOT.glob("gen/infer/*/*.[ch]*"))
        self.assertEqual({source.parent.name for source in sources}, set(stages))
        for source in sources:
            allowed = stages[:stages.index(source.parent.name) + 1]
            for used in re.findall(r'#include "gen/infer/(\w+)', source.read_text()):
                self.assertIn(used, allowed, source)

    def test_only_one_folder_of_the_driver_knows_the_built_in_problems(self):
        for source in SOURCES:
            # The help's examples name them, as a user would.
            knows = str(source).startswith(("driver/problem/builtin/", "driver/cli/options_table"))
            if source.parts[0] == "driver" and not knows:
                self.assertNotRegex((ROOT / source).read_text(), "heater|cheese", source)


if __name__ == "__main__":
    unittest.main()
