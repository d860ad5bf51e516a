"""examples/languages/javascript.plyx against test262's parser tests, real files and acorn.

PLYX_MUTANTS asks for more mutants, and with it all real files are parsed instead of a sample.
"""

import json
import os
import random
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from support import ROOT, SHARED, ProgramTest, needs_shared

GRAMMAR = ROOT / "examples" / "languages" / "javascript.plyx"
COUNT = int(os.environ.get("PLYX_MUTANTS", "1500"))
REAL_FOLDERS = [Path("/usr/lib/node_modules"), Path("/usr/share/nodejs")]
needs_acorn = unittest.skipUnless(
    shutil.which("node") and Path("/usr/share/nodejs/acorn").is_dir(), "node-acorn is missing"
)

# These are acorn's messages for errors of the grammar. Its others are for early errors.
SYNTAX = re.compile("Unexpected (token|character)|Unterminated|Illegal newline")
ENDED = {"expression_statement", "return", "throw", "break", "continue", "field"}
GAP = re.compile(r";?\s+|;|\b|(?<=[(){}\[\]])")

CORNERS = r"""
a ++ ; -- b ; c = d + ++ e ; f ( g ) [ h ] `i` ;
a / b / c ; /d/g . test ( e ) ; var f ; /g/ ; h ; .5 ;
async function f ( ) { await a ; for await ( b of c ) ; return d ; }
async a => b ; async ( c ) => { } ; ( d , e ) => f ; async ( g ) ; x = async function ( ) { } ;
function * g ( ) { yield a ; yield * b ; yield /c/ ; yield ; - d ; throw e ; }
a : for ( ; ; ) { break a ; continue a ; break ; b ; } do c ; while ( d ) e ;
if ( a ) b ; else c ; let d ; let [ e ] = f ; let ; g ; for ( async . a of b ) ;
class A { a ; b = 1 ; static c ; get d ( ) { } async e ( ) { } * f ( ) { } [ g ] ; static { } #h }
class B { get ; set ; static ; async ; a ( ) { } static async * b ( ) { } in ; c = d ; in ( ) { } }
a ?. b ; c ?. [ d ] ; `e${ { f } }g${ h }` ; i ?? j ; new k ; ( l ) ; m ** n ; of ; from ;
""".strip().splitlines()


def ask_acorn(texts: list[tuple[str, str]]) -> list[dict[str, Any]]:
    command = ["node", str(Path(__file__).with_name("ask_acorn.js"))]
    return list(json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True)))


def with_other_line_breaks(texts: list[str]) -> Iterator[str]:
    rng = random.Random(1)
    for _ in range(COUNT):
        text = rng.choice(rng.choice([texts, CORNERS]))
        for _ in range(rng.randint(1, 3)):
            gap = rng.choice([*GAP.finditer(text), None])
            new = rng.choice(["\n", "\n", "\n", " ", "/*\n*/", " /**/ ", " //\n"])
            text = text[: gap.start()] + new + text[gap.end() :] if gap else text + new
        yield text


def add_spans(node: dict[str, Any], spans: list[list[int]]) -> list[int]:
    """Adds the spans that `ask_acorn.js` lists. Returns that of the node."""
    if "text" in node:
        return [node["offset"], node["offset"] + len(node["text"])]
    ends = [end for child in node["children"] for end in add_spans(child, spans)]
    if node["symbol"] in ENDED:
        spans.append([ends[0], ends[-1]])
    return ends[:1] + ends[-1:]


class JavaScript(ProgramTest):
    cache: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.cache = cls.enterClassContext(tempfile.TemporaryDirectory())

    def run_plyx(self, *arguments: object) -> Any:
        result = self.plyx(*arguments, status=None, env={"PLYX_CACHE_DIR": self.cache})
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return result

    def refused(self, starts: dict[Path, str]) -> dict[str, str]:
        """The first error in each file that has one."""
        errors: dict[str, str] = {}
        for start in set(starts.values()):
            paths = [path for path in starts if starts[path] == start]
            printed = self.run_plyx("parse", "--quiet", "--start", start, GRAMMAR, *paths).stderr
            for name, message in re.findall(r"(?m)^(/\S+?):(\d+:\d+: error.*)", printed):
                errors.setdefault(name, message)
        return errors

    def parser_tests(self, folder: str) -> dict[Path, str]:
        with tarfile.open(SHARED / "languages/javascript/parser-tests.tar.xz") as archive:
            for member in archive:
                if f"{folder}/" in member.name and (data := archive.extractfile(member)):
                    self.write(Path(member.name).name, data.read())
        paths = sorted(self.dir.glob("*.js"))
        self.assertGreater(len(paths), 300)
        return {path: "module" if ".module" in path.name else "script" for path in paths}

    def test_the_grammar_has_no_warning_and_passes_its_cases(self) -> None:
        self.assertNotIn("warning", self.run_plyx("check", GRAMMAR).stderr)
        printed = self.run_plyx("test", GRAMMAR, GRAMMAR.with_suffix(".cases")).stdout
        self.assertRegex(printed, r"(?m)^\d+ cases, 0 failed")

    @needs_shared
    def test_valid_programs_parse(self) -> None:
        self.assertEqual(self.refused(self.parser_tests("pass")), {})

    @needs_shared
    def test_most_invalid_programs_are_refused(self) -> None:
        starts = self.parser_tests("fail")
        self.assertGreater(len(self.refused(starts)), 0.84 * len(starts))

    @needs_acorn
    def test_real_files_parse(self) -> None:
        found = (path for folder in REAL_FOLDERS for path in folder.rglob("*.*js"))
        paths = sorted(path for path in found if path.is_file())
        starts = dict.fromkeys(paths[:: 1 if "PLYX_MUTANTS" in os.environ else 5], "script")
        self.assertTrue(starts)
        errors = self.refused({Path(name): "module" for name in self.refused(starts)})
        texts = [(Path(name).read_text(), kind) for name in errors for kind in ("script", "module")]
        self.assertEqual([one for one in ask_acorn(texts) if "error" not in one], [], errors)

    @needs_acorn
    @needs_shared
    def test_changes_of_line_breaks_agree_with_acorn(self) -> None:
        starts = self.parser_tests("pass")
        texts = [path.read_text() for path in starts if starts[path] == "script"]
        texts = list(with_other_line_breaks([text for text in texts if text.isascii()]))
        paths = [self.write(f"{number}.mutant", text) for number, text in enumerate(texts)]
        result = self.run_plyx("parse", "--json", GRAMMAR, *paths)
        # An input with an illegal character has a tree too.
        refused = {int(one) for one in re.findall(r"(\d+)\.mutant:\d+:\d+: error", result.stderr)}
        lines = enumerate(result.stdout.splitlines())
        trees = [None if number in refused else json.loads(line) for number, line in lines]
        answers = ask_acorn([(text, "script") for text in texts])
        differing = []
        for text, tree, answer in zip(texts, trees, answers, strict=True):
            spans: list[list[int]] = []
            if tree:
                add_spans(tree, spans)
            if "spans" in answer:
                agrees = tree is not None and sorted(spans) == sorted(answer["spans"])
            else:
                agrees = tree is None or not SYNTAX.match(answer["error"])
            if not agrees:
                differing.append(f"{text!r}\n  acorn: {answer}\n  plyx: {tree and sorted(spans)}")
        self.assertFalse(differing, f"{len(differing)} differ:\n" + "\n".join(differing[:30]))
        self.assertLess(len(texts) // 20, len(refused))
        self.assertLess(len(refused), len(texts) // 2)
