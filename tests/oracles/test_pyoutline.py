"""The Python outliner, against Python's own `ast`."""

import ast
import io
import json
import random
import sysconfig
import tokenize
import warnings
from pathlib import Path

from support import SHARED, ProgramTest, needs_shared

LIBRARY = Path(sysconfig.get_path("stdlib"))
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")

AWKWARD = r'''
@first.decorator(lambda x=1, *, y: x)
@second
async \
def outer(a, /, b: "def no(): pass" = (1,
  2), *args: int, c, **rest) -> None:
    """
class NotAClass:
    \""" still the string """
    text = rb'\'' B"def" b"""'"""; other = f"{a!r:>{b}} {{ { {1: 2}[1] } \N{BULLET} {a:=9}" rf'\{a}'
    class Inner(Base, metaclass=Meta): x = 1if a else 0x_f

  # a comment at a level of its own
    with (open(a) as f, open(b) as (g, *h),):
        def in_with(): return [x async for x in y if (z := x)]
    with (a, b) as c, (d): pass
    match (a), b:
        case [1, *_] | {"k": -1 + 2j, **more} | Point(x=0) as p if p:
            def in_case(): match(a); match[a]: int = case; match = type
if x:
	class Tabbed:
		def método(self): ...
try: pass
except* E as e:
    \
  def continued(): pass
'''


def outline(text):
    """What `--json` must print, or None if Python refuses the text."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except SyntaxError:
        return None
    return list(definitions_in(tree, ""))


def definitions_in(parent, prefix):
    for node in (node for block in BLOCKS for node in getattr(parent, block, ())):
        if isinstance(node, DEFINITIONS):
            kind = "class" if isinstance(node, ast.ClassDef) else "func"
            yield {"kind": kind, "name": prefix + node.name, "line": node.lineno}
            yield from definitions_in(node, f"{prefix}{node.name}.")
        else:
            yield from definitions_in(node, prefix)


def library_texts():
    texts = {}
    for path in sorted(LIBRARY.rglob("*.py")):
        if {"test", "tests", "site-packages"}.isdisjoint(path.relative_to(LIBRARY).parts):
            try:
                texts[path] = path.read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                continue
    return texts


def mutants(text, count, rng):
    """Copies of a text, each with one token dropped, doubled or replaced."""
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    tokens = [token for token in tokens if token.string.strip() and token.start[0] == token.end[0]]
    for _ in range(count):
        token, lines = rng.choice(tokens), text.split("\n")
        new = rng.choice(["", f"{token.string} {token.string}", f" {rng.choice(tokens).string} "])
        line = lines[token.start[0] - 1]
        lines[token.start[0] - 1] = line[: token.start[1]] + new + line[token.end[1] :]
        yield "\n".join(lines)


class OutlineTest(ProgramTest):
    def pyoutline(self, *arguments, **options):
        return self.run_program("pyoutline", *arguments, **options)

    def assert_agrees_with_ast(self, texts):
        lines = self.pyoutline("--json", *texts, status=None).stdout.splitlines()
        self.assertEqual(len(lines), len(texts))
        for (path, text), line in zip(texts.items(), lines):
            self.assertEqual(json.loads(line), outline(text), f"{path}\n{text[:2000]}")

    def as_files(self, texts):
        return {self.write(f"{number}.py", text): text for number, text in enumerate(texts)}

    def edges(self, option, text):
        lines = self.pyoutline(option, stdin=text).stdout.splitlines()
        return [line.strip(" ;").replace('"', "") for line in lines if " -> " in line]

    @needs_shared
    def test_the_sample_gives_its_outline(self):
        result = self.pyoutline(SHARED / "examples" / "outline.input")
        self.assertEqual(result.stdout, (SHARED / "examples" / "outline.expected").read_text())

    def test_the_standard_library_has_the_names_and_lines_of_ast(self):
        texts = library_texts()
        self.assertGreater(len(texts), 400)
        self.assert_agrees_with_ast(texts)

    def test_awkward_python_has_the_names_and_lines_of_ast(self):
        self.assertEqual(len(outline(AWKWARD)), 7)
        self.assert_agrees_with_ast(self.as_files([AWKWARD, "", "# only a comment", "\f\n \n"]))

    def test_match_is_a_keyword_only_where_it_starts_a_statement(self):
        subjects = [
            "x",
            "(x)",
            "[]",
            "[y for y in z]",
            "-x",
            "not x",
            "*a, b",
            "(  # :\n a, ':')",
        ]
        texts = [f"match {subject}:\n case _:\n  def f(): pass\n" for subject in subjects]
        texts += [
            "if (a and\n match(b)):\n pass\n",
            "d = {\n match(a):\n 1}\n",
            "match[a]: b\n",
        ]
        self.assertNotIn(None, map(outline, texts))
        self.assert_agrees_with_ast(self.as_files(texts))

    def test_line_ends_and_a_bom_change_nothing(self):
        for text in (
            AWKWARD.replace("\n", "\r\n"),
            AWKWARD.replace("\n", "\r"),
            "\ufeff" + AWKWARD,
            AWKWARD.rstrip(),
        ):
            result = self.pyoutline("--json", stdin=text)
            self.assertEqual(json.loads(result.stdout), outline(AWKWARD))

    def test_a_damaged_file_is_refused_exactly_when_python_refuses_it(self):
        texts = list(mutants(AWKWARD, 1500, random.Random(1)))
        self.assertGreater(sum(outline(text) is not None for text in texts), 100)
        self.assert_agrees_with_ast(self.as_files(texts))

    def test_the_syntax_of_later_pythons_is_read(self):
        text = 'type A[T] = list[T]\nclass B[T: int, *U = V](C): x = f"{y["k"]:{"<"}9}"\n'
        self.assertEqual(self.pyoutline(stdin=text).stdout, ">> CLASS: B(C)\n")

    def test_bases_and_parameters_stand_on_one_line(self):
        text = (
            "class A(b.B[int,  # note\n  str], metaclass=M):\n def f(a, /, b=1, *, c: int, **d): 0"
        )
        self.assertEqual(
            self.pyoutline(stdin=text).stdout,
            ">> CLASS: A(b.B[int, str])\n>> FUNC: A.f(a, /, b, *, c, **d)\n",
        )

    def test_an_error_has_its_place_and_the_other_files_are_done(self):
        self.write("good.py", "def good(): pass\n")
        for text, message in {
            "def f(:\n  pass\n": "1:7: error: unexpected ':'",
            "x = 1\ny = 2 +\n": "2:8: error: unexpected",
            "if x:\npass\n": "2:1: error: unexpected 'pass'",
            "if x:\n    a\n  b\n": "3:3: error: this line's indentation matches no outer level",
            "if x:\n\ta\n        b\n": "3:9: error: tabs and spaces are mixed",
            "x = 'abc\n": "1:5: error: unclosed STRING",
            "x = '''abc'\n": "1:5: error: this triple-quoted string is never closed",
            "x = f'{a b}'\n": "1:10: error: unexpected NAME 'b'",
            "x = $\n": "1:5: error: illegal character '$'",
            b"x = '\xff'\n": "1:6: error: invalid UTF-8",
            "a, f() = 1\n": "1:1: error: this cannot be assigned to",
            "f(a=1, b)\n": "1:8: error: a positional argument cannot follow",
            "def f(a=1, b): 0\n": "1:12: error: this parameter needs a default",
        }.items():
            with self.subTest(text):
                self.write("bad.py", text)
                result = self.pyoutline("bad.py", "good.py", status=1)
                self.assertIn(f"bad.py:{message}", result.stderr.split("\n")[0])
                self.assertEqual(result.stdout, ">> FUNC: good()\n")

    def test_a_wrong_call_has_status_2(self):
        self.assertIn("usage", self.pyoutline("--json", "--calls", status=2).stderr)
        self.assertIn("usage", self.pyoutline("--jsno", status=2).stderr)
        self.assertIn("missing.py", self.pyoutline("missing.py", status=2).stderr)

    def test_deep_nesting_does_not_overflow_the_stack(self):
        deep = "(" * 100_000 + "x" + ")" * 100_000
        self.assertEqual(self.edges("--calls", f"{deep} = f({deep})"), ["<module> -> f"])

    def test_calls_are_resolved_by_python_s_scopes(self):
        text = """
def helper(): pass
class A:
    def helper(self): helper()
    @decorate(1)
    def run(self, n=default()):
        def step(): self.helper()
        print(f"{step()}", os.path.join(a).strip())
A().run()
"""
        self.assertEqual(
            self.edges("--calls", text),
            [
                "<module> -> A",
                "A -> decorate",
                "A -> default",
                "A.helper -> helper",
                "A.run -> A.run.step",
                "A.run -> os.path.join",
                "A.run -> print",
                "A.run.step -> A.helper",
            ],
        )

    def test_a_class_points_at_its_bases(self):
        text = "class A: pass\nclass B:\n  class A(A): pass\n  class C(A, abc.ABC): pass\n"
        self.assertEqual(
            self.edges("--classes", text), ["B.A -> A", "B.C -> B.A", "B.C -> abc.ABC"]
        )

    def test_a_base_stays_text_in_dot(self):
        result = self.pyoutline("--classes", stdin=r'class A(make("\\")): pass')
        self.assertIn(r'"A" -> "make(\"\\\\\")";', result.stdout)
