"""The command line."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from typing import TextIO

from .checking import check
from .interpreters import RELAUNCHED, python_that_may_mend
from .loading import record
from .model import ConversionError, Grammar, Lexer, NoRulesError
from .omissions import omissions
from .printing import FLAGS, plyx_text
from .productions import read_grammar
from .spelling import Spelling, printable
from .token_rules import read_lexer


def parse_flags(text: str) -> int:
    names = set(re.findall(r"[^\s,|]+", text.lower()))
    if unknown := names.difference(FLAGS):
        raise argparse.ArgumentTypeError(f"'{min(unknown)}' is none of {', '.join(FLAGS)}")
    return sum(re.RegexFlag[name.upper()] for name in names)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="ply2plyx",
        description="Print the lexer and the grammar of a PLY program as a .plyx file. "
        "This imports the modules, as PLY does, and so runs their code.",
        epilog="Standard error lists what is not translated. If this Python lacks a module, "
        "the first python3 on the PATH that has it is used.",
    )
    parser.add_argument(
        "targets",
        nargs="+",
        metavar="MODULE[:CLASS]",
        help="a dotted name or a path, and the class, function or CLASS.method in it that holds the rules",
    )
    parser.add_argument("--start", metavar="NAME", help="the start symbol")
    parser.add_argument(
        "--flags",
        type=parse_flags,
        help=f"the flags of the patterns, separated by commas: {', '.join(FLAGS)}",
    )
    return parser.parse_args()


def take_standard_output() -> TextIO:
    """Returns the real standard output. The user's code prints to stderr, and reads nothing."""
    output = os.dup(1)
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdout = sys.stderr
    return open(output, "w", encoding="utf-8", errors="backslashreplace")


def convert(arguments: argparse.Namespace) -> tuple[str, list[str]]:
    """Returns the `.plyx` text, and the notes for the user."""
    recording = record(arguments.targets)
    flags = recording.flags if arguments.flags is None else arguments.flags
    lexer = read_lexer(recording.lexer, flags) if recording.lexer else Lexer()
    grammar = read_grammar(recording.parser) if recording.parser else Grammar()
    if not lexer.rules and not grammar.productions:
        raise NoRulesError(arguments.targets, recording.obstacle)
    grammar.start = arguments.start or grammar.start
    spell = Spelling(lexer, grammar)
    if grammar.start and grammar.start not in spell.nonterminals:
        raise ConversionError(f"the start symbol '{grammar.start}' has no rule")
    origin = " ".join(os.path.basename(target.rstrip(os.sep)) for target in arguments.targets)
    text = plyx_text(origin, lexer, grammar, spell)
    return text, [*recording.notes, *omissions(lexer, grammar, spell, recording.files())]


def main() -> int:
    arguments = parse_arguments()
    # The user's code may change any of these.
    command, folder, errors = list(sys.argv), os.getcwd(), sys.stderr
    with take_standard_output() as output:
        try:
            text, notes = convert(arguments)
        except ConversionError as error:
            if python := python_that_may_mend(error):
                environment = {**os.environ, RELAUNCHED: "1"}
                return subprocess.call(
                    [python, *command], stdout=output, cwd=folder, env=environment
                )
            print(f"ply2plyx: error: {printable(str(error))}", file=errors)
            return 2
        output.write(text)
    verdict = check(text, os.path.join(folder, command[0]))
    for note in notes + verdict.notes:
        print(f"ply2plyx: note: {printable(note)}", file=errors)
    for problem in verdict.errors:
        print(f"ply2plyx: error: plyx refuses the result: {printable(problem)}", file=errors)
    return 2 if verdict.errors else 0
