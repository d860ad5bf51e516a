"""The grammars of examples/languages against each language's own parser.

Real inputs must parse. Then one token of each is deleted, doubled, moved or replaced, and the
grammar must refuse just the mutants that the oracle refuses. PLYX_MUTANTS asks for more of them.
"""

import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
import unittest
from pathlib import Path

from support import ROOT, SHARED, ProgramTest, needs_shared

COUNT = int(os.environ.get("PLYX_MUTANTS", "400"))
PIECE = re.compile(r"\w+|[=<>!~.:|&/-]{2}|[^ \t]")


def mutants(texts, extra_pieces):
    rng = random.Random(1)
    for _ in range(COUNT):
        text = rng.choice(texts)
        pieces = list(PIECE.finditer(text))
        target = rng.choice(pieces)
        other = rng.choice([rng.choice(pieces).group(), rng.choice(extra_pieces)])
        new = rng.choice(["", other, f"{other} {target.group()}", f"{target.group()} {other}"])
        yield text[: target.start()] + new + text[target.end() :]


class LanguageTest(ProgramTest):
    grammar = ""

    def refused(self, paths):
        """The first error in each file that has one."""
        grammar = ROOT / "examples" / "languages" / self.grammar
        errors = {}
        for start in range(0, len(paths), 2000):
            batch = paths[start : start + 2000]
            result = self.plyx("parse", "--quiet", grammar, *batch, status=None)
            self.assertIn(result.returncode, (0, 1), result.stderr)
            for name, message in re.findall(r"^(/\S+?):\d+:\d+: (.*)", result.stderr, re.M):
                errors.setdefault(Path(name), message)
        return errors

    def as_files(self, texts, ending):
        return [self.write(f"{number}{ending}", text) for number, text in enumerate(texts)]

    def assert_has_no_warning_or_boost(self):
        result = self.plyx("check", ROOT / "examples" / "languages" / self.grammar)
        self.assertNotIn("warning", result.stderr)
        self.assertNotIn("Boost.Regex", result.stdout)

    def assert_agrees(self, verdicts):
        """By file: whether the oracle accepts it, or None if its error is not one of syntax."""
        known = {path: verdict for path, verdict in verdicts.items() if verdict is not None}
        errors = self.refused(list(known))
        differing = [
            f"{path.read_text()[:2000]}\n{errors.get(path, 'accepted')}"
            for path, verdict in known.items()
            if verdict == (path in errors)
        ]
        self.assertFalse(differing, f"{len(differing)} of {len(known)}:\n" + "\n\n".join(differing))
        self.assertGreater(min(len(errors), len(known) - len(errors)), len(verdicts) // 50)


PENLIGHT = sorted(Path("/usr/share/lua/5.1/pl").glob("*.lua"))
NMAP = sorted(path for end in ("lua", "nse") for path in Path("/usr/share/nmap").rglob(f"*.{end}"))
LUA_BEYOND_SYNTAX = re.compile(
    "break outside|visible label|jumps into|already defined|cannot use '...'|const variable"
    "|unknown attribute"
)
LUA_CORNERS = r"""#!/usr/bin/lua
local a <const>, b = 0x.8p-1 // 3. ~ ~.5e+3, '\z
  \x41\255\u{7FFFFFFF}\'' .. "\0"
::top:: for i = 1, #t, -1 do goto top end --[==[ ]] ]==] f[=[ ]] ]=]:g{1; [2] = 3, x = 4,}
repeat a.b[c], d = (f)(...) until not a ^ -b >> 1 <= 2
function a.b:c(x, ...) if x then return elseif y then ; else return 1, 2; end end
"""


class Lua(LanguageTest):
    grammar = "lua.plyx"

    def test_the_grammar_has_no_warning_and_needs_no_boost(self):
        self.assert_has_no_warning_or_boost()

    def test_operators_bind_as_the_manual_says(self):
        def bracketed(node):
            if "text" in node:
                return node["text"]
            return "(" + " ".join(map(bracketed, node["children"])) + ")"

        grammar = ROOT / "examples" / "languages" / self.grammar
        text = "return -a ^ b ^ c .. d .. e + f * g < h or i and j"
        [tree] = self.plyx_json("parse", grammar, stdin=text)
        self.assertEqual(
            bracketed(tree["children"][0]["children"][1]),
            "((((- (a ^ (b ^ c))) .. (d .. (e + (f * g)))) < h) or (i and j))",
        )

    @unittest.skipUnless(PENLIGHT and NMAP, "lua-penlight or nmap-common is missing")
    def test_real_files_parse(self):
        self.assertEqual(self.refused(PENLIGHT + NMAP), {})

    @unittest.skipUnless(PENLIGHT and shutil.which("luac5.4"), "lua-penlight or luac5.4 is missing")
    def test_mutants_agree_with_luac(self):
        def verdict(path):
            result = subprocess.run(["luac5.4", "-p", path], capture_output=True, check=False)
            is_beyond = LUA_BEYOND_SYNTAX.search(result.stderr.decode(errors="replace"))
            return None if is_beyond else result.returncode == 0

        texts = [path.read_text() for path in PENLIGHT if path.stat().st_size < 6000]
        texts = [re.sub(r"(?m)^\s*--(?!\[).*", "", text) for text in texts]
        extra = "end do local function return ( ) [[ ]] { , ; = . ... \\ ' 0x 1e :: - --".split()
        paths = self.as_files(mutants(texts + [LUA_CORNERS] * len(texts), extra), ".lua")
        self.assert_agrees({path: verdict(path) for path in paths})


SQL_CORNERS = """\
SELECT sum(over) over FROM over over WINDOW over AS ()
SELECT sum(filter) filter, sum(a) filter (WHERE 1) over /* w */ over FROM filter
SELECT 1 window, 2 AS left FROM t window NATURAL LEFT JOIN u
SELECT 1 left FROM t
SELECT a IS NOT b, a IS NOT DISTINCT FROM b, a NOT NULL, a BETWEEN b = c AND d AND e
SELECT a BETWEEN b OR c AND d
SELECT replace(key, x'00', ?1), like(:a, $b::c(d)), 0x1g, 1.e5, a ->> '$' FROM [a b]
SELECT x'0'
SELECT 1a
VALUES (1) UNION SELECT 2 ORDER BY 1
SELECT 1 UNION VALUES (2) ORDER BY 1
CREATE VIRTUAL TABLE t USING m(select, (')'), -- )
CREATE VIRTUAL TABLE t USING m(select, a = (')' /* ) */), "(")
CREATE TABLE key (action UNSIGNED BIG INT(1, -2) GENERATED ALWAYS AS (1) STORED, b) STRICT
CREATE TABLE t (a DEFAULT -'x' REFERENCES u ON DELETE NO ACTION NOT NULL, CHECK (1) UNIQUE (a))
CREATE TABLE select (a)
INSERT INTO t SELECT 1 WHERE 1 ON CONFLICT (a) DO NOTHING ON CONFLICT DO UPDATE SET (a, b) = (1, 2)
INSERT INTO t SELECT * FROM u ON CONFLICT DO NOTHING
SELECT a FROM t window /* x */ WHERE a UNION SELECT /* y */ b AS c FROM t
SELECT count(a) over /* x */ FROM t WHERE /* y */ (a)
SELECT count(a) filter /* x */ FROM t WHERE /* y */ (a)
SELECT a FROM t window /**/ /**/ /**/ /**/ /**/ /**/ /**/ /**/ /**/ /**/ /**/ /**/ /**/ WHERE a
SELECT 1 FROM t WINDOW "a""b" AS (), a$b AS ()
"""


def sqlite_verdict(statement):
    database = sqlite3.connect(":memory:")
    # A pragma would act even under EXPLAIN.
    database.set_authorizer(
        lambda action, *_: sqlite3.SQLITE_IGNORE if action == sqlite3.SQLITE_PRAGMA else 0
    )
    try:
        database.execute(
            statement if re.match(r"(?i)\s*explain\b", statement) else "EXPLAIN " + statement
        )
    except (sqlite3.Error, sqlite3.Warning) as error:
        is_syntax = re.search("syntax error|unrecognized token|incomplete input", str(error))
        return False if is_syntax else None
    finally:
        database.close()
    return True


@needs_shared
class Sqlite(LanguageTest):
    grammar = "sqlite.plyx"

    def statements(self):
        path = SHARED / "languages" / "sqlite" / "statements.jsonl"
        return [json.loads(line) for line in path.read_text().splitlines()]

    def test_the_grammar_has_no_warning_and_needs_no_boost(self):
        self.assert_has_no_warning_or_boost()

    def test_real_statements_parse(self):
        statements = self.statements()
        refused = self.refused(self.as_files(statements, ".sql"))
        # One holds a placeholder of SQLite's own tests, which an unknown database hides from it.
        texts = [path.read_text() for path in refused]
        self.assertEqual([text[-5:] for text in texts], ["%WO%;"])
        self.assertIs(sqlite_verdict(texts[0].replace("aux.", "")), False)

    def test_corners_agree_with_sqlite(self):
        texts = SQL_CORNERS.splitlines()
        verdicts = [sqlite_verdict(text) is not False for text in texts]
        self.assert_agrees(dict(zip(self.as_files(texts, ".sql"), verdicts)))

    @unittest.skipUnless(sqlite3.sqlite_version_info[:2] == (3, 40), "SQLite is not 3.40")
    def test_mutants_agree_with_sqlite(self):
        extra = "key left as not null select with window over filter end ( ) , . * ' 1x".split()
        # A mutant that is only a comment would leave EXPLAIN alone.
        texts = [text for text in mutants(self.statements(), extra) if re.match(r"\s*\w", text)]
        paths = self.as_files(texts, ".sql")
        self.assert_agrees(dict(zip(paths, map(sqlite_verdict, texts))))


HCL_CORNERS = r"""for "a" b { in = if }
a = [for k, v in x : "${k}$${ %{~ if v }\"${f("}", [1]...)}%{ else }%%{%{ endif ~}" if !v]
b = {
  for k in x :
    k => v...
}
c = { a : 1, "b" = -2.5e3 # two
  (c) = p::q(x.0.y[*].z, w.*.v,) /* three */
}
d = (a
  ? b % 2 >= 1 || c
  : "%{ for x in y }\u00e9%{ endfor }")
"""


@needs_shared
class Hcl(LanguageTest):
    grammar = "hcl.plyx"
    files = sorted((SHARED / "languages" / "hcl").glob("*.tf"))

    def test_the_grammar_has_no_warning_and_needs_no_boost(self):
        self.assert_has_no_warning_or_boost()

    def test_real_files_parse(self):
        heredoc = self.write("heredoc.tf", "a = <<-END\n  END here\n  END\nb = 1")
        self.assertEqual(self.refused([*self.files, heredoc]), {})

    @unittest.skipUnless(shutil.which("tofu"), "OpenTofu is missing")
    def test_mutants_agree_with_tofu(self):
        blocks = [
            block
            for path in self.files
            for block in re.findall(r"(?ms)^\w[^\n]*\{\n.*?^\}\n", path.read_text())
            if len(block) < 1500
        ]
        extra = ["\n", *'for in if ( ) [ ] { } , . = : ? " ${ %{ ... * 1'.split()]
        paths = self.as_files(mutants(blocks + [HCL_CORNERS] * len(blocks), extra), ".tf")
        command = ["tofu", "fmt", "-no-color", "-write=false"]
        result = subprocess.run(command, cwd=self.dir, capture_output=True, text=True, check=False)
        verdicts = dict.fromkeys(paths, True)
        for title, name in re.findall(r"Error: (.*)\n\n  on (\S+) line", result.stderr):
            if title != "Attribute redefined":
                verdicts[self.dir / name] = False
        self.assert_agrees(verdicts)
