"""Real PLY programs, built and run by PLY itself, to compare their conversions with."""

import contextlib
import functools
import io
import random
import runpy
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from unittest import SkipTest, mock

try:
    from ply import lex, yacc
except ImportError as missing:
    raise SkipTest("PLY is not installed") from missing

EXAMPLES = Path("/usr/share/doc/python-ply-doc/examples")
C_FILES = Path("/usr/share/doc/python3-pycparser/examples/c_files")
FAKE_C_HEADERS = Path("/usr/share/python3-pycparser/fake_libc_include")
PHP_FILES = Path("/usr/share/php/PEAR")


def installed(path):
    if not path.exists():
        raise SkipTest(f"{path} is not installed")
    return path


class Rejected(Exception):
    pass


@dataclass
class Program:
    target: str  # for ply2plyx
    table: object  # PLY's LRGeneratedTable
    lex_text: object  # from a text to PLY's tokens

    def spell(self, symbol):
        return symbol if symbol.isidentifier() else repr(symbol)

    def productions(self):
        rules = self.table.grammar.Productions[1:]
        return [(rule.name, [self.spell(symbol) for symbol in rule.prod]) for rule in rules]

    def conflicts(self):
        """Shift/reduce and reduce/reduce counts, with one state for each set of items."""
        cores = [frozenset(map(id, items)) for items in self.table.states]
        first_states = {cores.index(core) for core in set(cores)}
        shift_reduce = {(cores[state], token) for state, token, _ in self.table.sr_conflicts}
        reduce_reduce = [each for each in self.table.rr_conflicts if each[0] in first_states]
        return len(shift_reduce), len(reduce_reduce)

    def reductions(self, terminals):
        """Each reduction as its left and right sides, or None after a syntax error."""
        log = []

        def record(p):
            log.append((p.slice[0].type, [self.spell(symbol.type) for symbol in p.slice[1:]]))

        def reject(_):
            raise Rejected

        for production in self.table.lr_productions:
            production.callable = record
        tokens = (SimpleNamespace(type=name, value=name) for name in terminals)
        try:
            parser = yacc.LRParser(self.table, reject)
            parser.parse(lexer=SimpleNamespace(token=lambda: next(tokens, None)))
        except Rejected:
            return None
        return log

    def sentences(self, count):
        """Seeded derivations. Where the grammar has conflicts, the parser refuses some."""
        grammar = self.table.grammar
        rules = [rule for rule in grammar.Productions if "error" not in rule.prod]
        heights = dict.fromkeys(grammar.Terminals, 0)

        def height(rule):
            return 1 + max((heights.get(symbol, 999) for symbol in rule.prod), default=0)

        for _ in range(40):
            for rule in rules:
                heights[rule.name] = min(heights.get(rule.name, 999), height(rule))
        chance = random.Random(1)

        def derive(symbol, depth, sentence):
            if symbol in grammar.Terminals:
                sentence.append(symbol)
                return sentence
            choices = [rule for rule in grammar.Prodnames[symbol] if "error" not in rule.prod]
            if depth > 30 or len(sentence) > 40:
                choices = [min(choices, key=height)]
            weights = [1 + len(rule.prod) for rule in choices]
            for part in chance.choices(choices, weights)[0].prod:
                derive(part, depth + 1, sentence)
            return sentence

        return [derive(grammar.Start, 0, []) for _ in range(count)]


def build_table(build):
    """Runs `build`, and returns its result and the table that it has PLY generate."""
    tables = []

    class KeptTable(yacc.LRGeneratedTable):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            tables.append(self)

        def lr0_items(self):
            self.states = super().lr0_items()
            return self.states

        def write_table(self, *_):
            pass

    with (
        mock.patch.object(yacc, "LRGeneratedTable", KeptTable),
        mock.patch.object(yacc.LRTable, "read_table", side_effect=ImportError),
        mock.patch.object(sys, "stdin", io.StringIO()),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        return build(), tables[-1]


def tokens_of(lexer, text):
    lexer.lexeoff = None  # calceof would ask for more input
    lexer.input(text)
    return list(iter(lexer.token, None))


@functools.cache
def example(name):
    path = installed(EXAMPLES / name)
    with tempfile.TemporaryDirectory() as scratch:
        # PLY writes its logs beside the program.
        folder = shutil.copytree(path.parent, Path(scratch, "example"))
        with contextlib.chdir(folder), mock.patch.object(sys, "path", [str(folder), *sys.path]):
            script = str(folder / path.name)
            _, table = build_table(lambda: runpy.run_path(script, run_name="__main__"))
    return Program(str(path), table, functools.partial(tokens_of, lex.lexer))


@functools.cache
def pycparser():
    installed(C_FILES)
    from pycparser.c_parser import CParser

    parser, table = build_table(lambda: CParser(lex_optimize=False, yacc_optimize=False))

    def lex_text(text):
        # Which names are types is known only in the course of a parse.
        tokens = []
        read = parser.clex.token

        def read_and_keep():
            tokens.append(read())
            return tokens[-1]

        for production in table.lr_productions:
            production.callable = getattr(parser, production.func or "", None)
        with mock.patch.object(parser.clex, "token", read_and_keep):
            parser.parse(text)
        return list(filter(None, tokens))

    return Program("pycparser.c_parser:CParser", table, lex_text)


def c_texts():
    command = ["cpp", "-P", "-nostdinc", "-I", installed(FAKE_C_HEADERS)]
    files = sorted(installed(C_FILES).glob("*.c"))
    return [subprocess.check_output([*command, file], text=True) for file in files]


@functools.cache
def phply():
    try:
        from phply import phplex, phpparse
    except ImportError as missing:
        raise SkipTest("phply is not installed") from missing

    def lex_text(text):
        lexer = phplex.lexer.clone()
        lexer.lexer.begin("INITIAL")
        return tokens_of(lexer, text)

    return Program("phply.phpparse", build_table(phpparse.make_parser)[1], lex_text)
