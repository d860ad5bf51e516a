"""Real PLY programs, converted, against PLY itself."""

import functools
import json
import re
import subprocess
import sys

import ply_programs
from ply_programs import EXAMPLES, PHP_FILES, example, installed
from support import BIN, ProgramTest

CALCULATORS = [
    f"{name}/calc.py"
    for name in [
        "calc",
        "calcdebug",
        "calceof",
        "classcalc",
        "closurecalc",
        "newclasscalc",
        "optcalc",
    ]
]
PROGRAMS = {
    name: functools.partial(example, name)
    for name in [*CALCULATORS, "BASIC/basparse.py", "ansic/cparse.py", "yply/yparse.py"]
} | {"pycparser": ply_programs.pycparser, "phply": ply_programs.phply}


@functools.cache
def converted(target):
    command = [sys.executable, BIN / "ply2plyx", target]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def productions_in(text):
    found = []
    for name, symbols in re.findall(r"^(?:(\w+) :| +\|) (.*?)(?: %prec .*)?$", text, re.MULTILINE):
        found.append((name or found[-1][0], symbols.replace("%empty", "").split()))
    return found


def with_named_tokens(program):
    """The converted grammar, with a lexer that reads the terminals' names."""
    grammar = re.search(
        r"^%(left|right|nonassoc|start) .*", converted(program.target), re.MULTILINE | re.DOTALL
    )
    names = [name for name in program.table.grammar.Terminals if name != "error"]
    rules = [rf"t_INITIAL_{name} = r'{name}\b'" for name in names if name.isidentifier()]
    return "\n".join(["%compat ply", "t_ignore = ' '", *rules, grammar.group()])


def reductions_in(tree):
    """A raw tree's nodes in post-order, which is the order of the reductions."""
    found, stack = [], [tree]
    while stack:
        node = stack.pop()
        if "children" in node:
            found.append((node["symbol"], [child["symbol"] for child in node["children"]]))
            stack += node["children"]
    return found[::-1]


class AgainstPly(ProgramTest):
    runs_under_sanitizers = False  # It tests Python code.

    def run_on(self, command, grammar, texts, *options, status=0):
        files = [self.write(f"{number}.txt", text) for number, text in enumerate(texts)]
        grammar_file = self.write("grammar.plyx", grammar)
        return self.plyx_json(command, grammar_file, *files, *options, status=status)

    def assert_same_reductions(self, program, grammar, texts, sentences):
        expected = [program.reductions(sentence) for sentence in sentences]
        self.assertTrue(any(expected))
        trees = self.run_on("parse", grammar, texts, "--raw", status=int(None in expected))
        for text, tree, reductions in zip(texts, trees, expected, strict=True):
            recovered = '{"symbol": "error"}' in json.dumps(tree)
            actual = reductions_in(tree) if tree and not recovered else None
            self.assertTrue(actual == reductions, f"the reductions differ on {text[:300]!r}")

    def assert_same_on_tokens(self, program, sentences):
        texts = [" ".join(sentence) for sentence in sentences]
        self.assert_same_reductions(program, with_named_tokens(program), texts, sentences)

    def assert_same_on_texts(self, program, texts):
        sentences = [[token.type for token in program.lex_text(text)] for text in texts]
        self.assertNotIn(None, map(program.reductions, sentences))
        self.assert_same_reductions(program, converted(program.target), texts, sentences)

    def test_productions_and_conflict_counts_are_equal(self):
        for name, load in PROGRAMS.items():
            with self.subTest(name):
                program = load()
                text = converted(program.target)
                self.assertEqual(productions_in(text), program.productions())
                [counts] = self.run_on("check", text, [])
                conflicts = counts["shift_reduce"], counts["reduce_reduce"]
                self.assertEqual(conflicts, program.conflicts())

    def test_derived_sentences_get_the_same_reductions(self):
        for name, load in PROGRAMS.items():
            with self.subTest(name):
                self.assert_same_on_tokens(load(), load().sentences(150))

    def test_the_tokens_of_c_files_get_the_same_reductions(self):
        program = ply_programs.pycparser()
        lexed = map(program.lex_text, ply_programs.c_texts())
        self.assert_same_on_tokens(program, [[token.type for token in each] for each in lexed])

    def test_the_tokens_of_php_files_get_the_same_reductions(self):
        program = ply_programs.phply()
        files = sorted(installed(PHP_FILES).glob("*.php"))[:8]
        lexed = [program.lex_text(file.read_text(errors="replace")) for file in files]
        self.assert_same_on_tokens(program, [[token.type for token in each] for each in lexed])

    def test_the_calculators_parse_text_with_no_edit(self):
        for name in CALCULATORS:
            with self.subTest(name):
                self.assert_same_on_texts(example(name), ["x = -3 * (4 + y) / 2 - 1\n", "1-2-3"])

    def test_basic_parses_its_programs_with_no_edit(self):
        program = example("BASIC/basparse.py")
        texts = [file.read_text() for file in sorted(EXAMPLES.glob("BASIC/*.bas"))]
        self.assert_same_on_texts(program, texts)

    def test_the_ansi_c_lexer_gives_the_same_tokens(self):
        program = example("ansic/cparse.py")
        text = "".join(ply_programs.c_texts())
        expected = [(token.type, token.value, token.lexpos) for token in program.lex_text(text)]
        tokens = self.run_on("lex", converted(program.target), [text])
        self.assertEqual([(t["symbol"], t["text"], t["offset"]) for t in tokens], expected)

    def test_a_program_with_only_a_lexer_converts(self):
        grammar = converted(str(installed(EXAMPLES / "hedit/hedit.py")))
        self.assertEqual(self.run_on("lex", grammar, ["3Habc"])[0]["symbol"], "H_EDIT_DESCRIPTOR")
