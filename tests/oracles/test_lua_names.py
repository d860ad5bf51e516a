"""The names of real Lua files, by the directives in lua.plyx, against luac.

Set PLYX_WHOLE_CORPUS=1 to read every file, and not a sample.
"""

import os
import random
import re
import shutil
import subprocess
import unittest
from collections import Counter
from pathlib import Path

from support import ROOT, ProgramTest

LUA = ROOT / "examples" / "languages" / "lua.plyx"
PENLIGHT = sorted(Path("/usr/share/lua/5.1/pl").glob("*.lua"))
NMAP = sorted(path for end in ("lua", "nse") for path in Path("/usr/share/nmap").rglob(f"*.{end}"))
STEP = 1 if os.environ.get("PLYX_WHOLE_CORPUS") else 16
FILES = (PENLIGHT + NMAP)[::STEP]

CORNERS = """
local a, b <const> = b, a
for i = i, a do local c = i end
for k, v in k(v) do print(k, v, c) end
repeat local d = d until d
local function e(f) return e, f end
local g = function() return g end
function h(h) return h end
function a.j.k:m(...) return self, m, function() return self end end
if a then local n elseif n then local o else print(o) local p end
while q do local q end
do local r end
print(r, p, self, { s = t, [u] = a.w })
if a then goto x else ::x:: end ::x::
"""


def globals_of(path):
    """How often the bytecode reads or writes each global."""
    listing = subprocess.check_output(["luac5.4", "-p", "-l", path]).decode(errors="replace")
    # Past 255 constants, or for a long name, luac loads _ENV and the name by two instructions.
    pattern = r'(?:[GS]ETTABUP.*; _ENV|GETUPVAL.*; _ENV\n.*LOADK.*;) "(\w+)"'
    return Counter(re.findall(pattern, listing))


@unittest.skipUnless(FILES and shutil.which("luac5.4"), "luac5.4 or the real Lua files are missing")
class LuaNamesTest(ProgramTest):
    def uses_in(self, *paths):
        """For each file, the place, the text and the definition's place of each use."""
        border = self.write("border.lua", "BORDER()")
        inputs = [name for path in paths for name in (path, border)]
        printed = self.plyx("parse", "--names", LUA, *inputs)
        self.assertEqual(printed.stderr, "")
        parts = printed.stdout.split("1:1 BORDER -\n")[:-1]
        return [[line.split() for line in part.splitlines()] for part in parts]

    def test_the_unresolved_names_are_the_globals(self):
        # A listing does not tell `_ENV.x` from `x`, and shows no globals under a local _ENV.
        paths = [p for p in FILES if not re.search(rb"_ENV *[.\[]|local +_ENV", p.read_bytes())]
        self.assertGreater(len(paths), len(FILES) * 0.9)
        paths.append(self.write("corners.lua", CORNERS))
        for path, uses in zip(paths, self.uses_in(*paths), strict=True):
            found = Counter(name for _, name, place in uses if place == "-")
            expected = globals_of(path)
            del found["self"], found["_ENV"], expected["self"]
            with self.subTest(path):
                self.assertEqual(found, expected, (found - expected, expected - found))

    def test_a_goto_finds_the_label_of_an_enclosing_block(self):
        (uses,) = self.uses_in(self.write("a.lua", CORNERS))
        self.assertEqual(uses[-1], ["14:16", "x", "14:35"])

    def test_a_rename_is_refused_exactly_if_it_would_change_the_bytecode(self):
        chance = random.Random(1)
        paths = [path for path in FILES if path.stat().st_size < 12_000]
        texts = [path.read_bytes() for path in paths] + [CORNERS.encode()] * 8
        texts = [text.decode() for text in texts if text.isascii() and b"\r" not in text]
        renames = [
            [text, chance.getrandbits(30), chance.choice([1, 2, 3, 5, 8, 10**6])]
            for text in texts * 5
        ]
        (answers,) = self.probe([{"file": str(LUA), "renames": renames}])
        before = {text: self.bytecode(text) for text in texts}
        verdicts = Counter()
        for (text, *picks), answer in zip(renames, answers, strict=True):
            if answer is None:
                continue
            is_same = self.bytecode(answer["text"]) == before[text]
            with self.subTest(picks=picks, start=text[:60]):
                self.assertEqual(is_same, not answer["refusal"], answer["refusal"])
            verdicts[is_same] += 1
        self.assertGreater(verdicts[True], len(texts))
        self.assertGreater(verdicts[False], len(texts) // 2)

    def bytecode(self, text):
        """The bytecode without its names; empty if luac refuses the text."""
        command = ["luac5.4", "-s", "-o", "-", self.write("a.lua", text)]
        return subprocess.run(command, capture_output=True, check=False).stdout
