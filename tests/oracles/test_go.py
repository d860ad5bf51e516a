"""examples/languages/go.plyx against Go's standard library and gofmt.

PLYX_MUTANTS asks for more mutants, and with it the whole library is parsed instead of a sample.
"""

import os
import re
import subprocess
import unittest
from pathlib import Path

from oracles.test_languages import LanguageTest, mutants
from support import ROOT

GO = Path("/usr/lib/go-1.19")
GRAMMAR = ROOT / "examples" / "languages" / "go.plyx"
needs_go = unittest.skipUnless((GO / "bin/gofmt").exists(), "golang-1.19-go is missing")

# gofmt makes these checks, which are no part of the specification's grammar.
BEYOND_SYNTAX = re.compile("invalid import path|missing constant value|expected at most 2|1 or 2")

CORNERS = r"""package p
import (. "a"; _ `b`)
const (A, B int = iota, 0x_1p-2; C)
var x, y = '\377', "\u00e9\"" + `\` /* two
lines */ var z = 0_7 + 1e+3i + 0b1 + .5
type (S[P ~int | []E, Q, R any] struct{ a, b P "t"; *p.T; L[P]; c [n]int }; U = <-chan chan<- int)
type I interface { m(a, b int, c ...T) (T, error); ~string | p.T[int]; E }
func (r *S[P]) f(int, p.T, L[P], ...func() (x int)) map[K][]*V {
	if v, ok := m[k].(T); !ok && (T{}) == v { goto L } else if x := []int{1: 2}; f(T{a: {1},}) {}
	for i := range <-c { continue L }
	for a, b.c = 1, 2; ; a++ {}
L:
	switch x := f(); y := x.(type) { case nil, *T: break; default: }
	switch { case a[1:2:3] != nil, -b&^c < 1: fallthrough; case g[int, T](xs...): }
	select { case v, ok := <-c: c <- v; case c <- 1: return }
	defer func() { _ = (*[4]T)(make(chan int, 1)) }()
	go struct{ T }.m([...]T{}, []byte("s"))
}
"""
# Each line is the rest of a file.
DECLARATIONS = r"""
type T[P *C] struct{}
type T[P *C,] struct{}
type T[P *C | Q, R any] struct{}
type T[P *struct{}] struct{}
type T[P *C | ~int] struct{}
type T[P []int] struct{}
type T[P (C),] struct{}
type T[N + 1]int
type T[P, Q] struct{}
type T[] struct{}
func f[]() {}
func (T) m[P any]() {}
func f(a, b int, string) {}
func f(a int, []int) {}
func f(a, b,) {}
func f(a [n]int, b T[n]) {}
func f() { a.b := 1 }
func f() { go g }
func f() { if x == T{} {} }
func f() { for _ = range T{1} {} }
func f() { if x := 1 {} }
func f() { switch { case 1: x++ case 2: } }
func f() { L: }
func f() { x = a[1::3] }
func f() { x = []int }
func f() { x = <-chan int(c) }
func f() { x = (<-chan <-chan int)(c) }
func f() { x = (T){} }
var x
var x = 08
var x = 1_
var x = 0x1.8
var x = 089i + 08.5
var x = 'ab'
var x = '\"'
var x = "\'"
var x = "\400"
var x = "\ud800"
var x = "\U00110000"
var x = "\U0010ffff"
var é, 世界 int
var x = 1 /* open
var x int;;
""".strip().splitlines()


def library():
    paths = (GO / "src").resolve().rglob("*.go")
    return sorted(path for path in paths if path.is_file() and "testdata" not in path.parts)


class Go(LanguageTest):
    grammar = "go.plyx"

    def assert_agrees_with_gofmt(self, texts):
        paths = self.as_files(texts, ".go")
        command = [GO / "bin/gofmt", "-e", "-l", *paths]
        errors = subprocess.run(command, capture_output=True, check=False).stderr
        verdicts = dict.fromkeys(paths, True)
        for name, message in re.findall(r"(?m)^(/\S+?):\d+:\d+: (.*)", errors.decode()):
            if verdicts[Path(name)] is not False:
                verdicts[Path(name)] = None if BEYOND_SYNTAX.search(message) else False
        self.assert_agrees(verdicts)

    def test_the_grammar_and_its_typed_tree_have_no_warning(self):
        self.assert_has_no_warning_or_boost()
        generated = self.plyx("generate", GRAMMAR, "--ast", "go", "-o", "tables.cpp")
        self.assertNotIn("warning", generated.stderr)

    def test_a_message_names_only_what_a_program_can_hold(self):
        for text, message in [
            ("var x int int", "a line break"),
            ("var x = ", "expected an expression"),
            ("var x = 09", "this number is malformed"),
        ]:
            errors = self.plyx("parse", GRAMMAR, stdin=f"package p\n{text}", status=1).stderr
            self.assertIn(message, errors)
            self.assertNotRegex(errors, "[A-Z]{3}")

    @needs_go
    def test_the_standard_library_parses(self):
        self.assertEqual(self.refused(library()[:: 1 if "PLYX_MUTANTS" in os.environ else 10]), {})

    @needs_go
    def test_corners_agree_with_gofmt(self):
        self.assert_agrees_with_gofmt([CORNERS, *(f"package p\n{line}" for line in DECLARATIONS)])

    @needs_go
    def test_mutants_agree_with_gofmt(self):
        texts = [path.read_text() for path in library() if 500 < path.stat().st_size < 4000]
        texts = [re.sub(r"(?m)^\s*//.*\n", "", text) for text in texts]
        extra = [
            "\n",
            *"func if for range case chan type ( ) [ ] { } , ; . : := = * <- ... 1".split(),
        ]
        self.assert_agrees_with_gofmt(mutants(texts + [CORNERS] * len(texts), extra))
