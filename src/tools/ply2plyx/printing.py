"""Writes a lexer and a grammar as the text of a `.plyx` file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from .model import Effect, Grammar, Lexer, Production, TokenRule
from .rule_names import RuleNames
from .spelling import Spelling, pattern_string, printable

WIDTH = 100
FLAGS = ("ascii", "dotall", "ignorecase", "multiline", "verbose")


def plyx_text(origin: str, lexer: Lexer, grammar: Grammar, spell: Spelling) -> str:
    names = RuleNames(lexer, spell)
    paragraphs: list[Iterable[str]] = [
        [f"# Converted by ply2plyx from {printable(origin)}.", "%compat ply"],
        lexer_directives(lexer, grammar, spell),
        ignored_characters(lexer),
        [line for rule in lexer.rules if rule.effect for line in token_rule(rule, names)],
        string_rules([rule for rule in lexer.rules if not rule.effect], names),
        [
            f"# Not translated: {name} ({short(place)}), which needs a C++ callback."
            for name, place in lexer.handlers.items()
        ],
        grammar_directives(grammar, spell),
    ]
    # Only neighbours are joined, because the order of the rules settles a reduce/reduce conflict.
    for lhs, productions in groupby(grammar.productions, lambda production: production.lhs):
        paragraphs.append(list(rule_lines(spell(lhs), productions, spell)))
    texts = ["\n".join(paragraph) for paragraph in paragraphs]
    return "\n\n".join(filter(None, texts)) + "\n"


def short(place: str) -> str:
    return printable(Path(place).name)


def fill(words: Iterable[str], first: str, later: str) -> list[str]:
    """Wraps words into lines. The first starts with `first`, and the others with `later`."""
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append((later if lines else first) + word)
    return lines


def lexer_directives(lexer: Lexer, grammar: Grammar, spell: Spelling) -> Iterator[str]:
    flags = [name for name in FLAGS if lexer.flags & re.RegexFlag[name.upper()]]
    if lexer.rules and flags != ["verbose"]:
        yield " ".join(["%flags", *flags])
    for name, kind in lexer.states.items():
        yield f"%state {name} {kind}"
    moves = [move for rule in lexer.rules if rule.effect for move in rule.effect.moves]
    if any(move.startswith("push") for move in moves):
        yield "%eof ANY -> allow"
    # Such a function usually refuses an open string or comment. In INITIAL every input ends.
    for state, name in lexer.eof_handlers.items():
        if state != "INITIAL":
            message = f"{name} is not translated ({short(lexer.handlers[name])})"
            yield f"%eof {state} -> fail({message!r})"
    if lexer.literals:
        yield f"%literals {lexer.literals!r}"
    made = {"error", *lexer.literals}
    made.update(terminal for rule in lexer.rules for terminal in rule.terminals)
    # In plyx an undeclared quoted terminal makes its own token. In PLY it does not.
    unlisted = [each for each in grammar.literals if lexer.rules and each not in lexer.literals]
    unmade = [name for name in lexer.tokens + grammar.tokens if name not in made]
    yield from fill(map(spell, dict.fromkeys(unmade + unlisted)), "%tokens ", "%tokens ")


def ignored_characters(lexer: Lexer) -> Iterator[str]:
    for state, characters in lexer.ignored.items():
        # An empty set matters only where it keeps an inclusive state from inheriting one.
        if characters or lexer.states.get(state) == "inclusive":
            yield f"t_{'' if state == 'INITIAL' else state + '_'}ignore = {characters!r}"


def string_rules(rules: list[TokenRule], names: RuleNames) -> Iterator[str]:
    # A rule with an action is tried before all that have none, so those before it need one too.
    last_with_action = max((i for i, rule in enumerate(rules) if names.retypes(rule)), default=-1)
    for index, rule in enumerate(rules):
        if index <= last_with_action:
            yield from token_rule(replace(rule, effect=Effect(discards=rule.discards)), names)
        else:
            yield f"{names.of(rule)} = {pattern_string(rule.pattern)}"


def token_rule(rule: TokenRule, names: RuleNames) -> Iterator[str]:
    effect = rule.effect or Effect()
    if effect.untranslated:
        yield f"# Not translated: {rule.name} ({short(rule.place)}): " + printable(
            effect.untranslated
        )
    actions = [f"type({names.spell(rule.terminals[0])})"] if names.retypes(rule) else []
    actions += effect.moves
    if effect.failure:
        message = f"{effect.failure} ({short(rule.place)})"
        actions.append(f"fail({message!r})")
    elif effect.discards:
        actions.append("discard")
    words = [f"{action}," for action in actions]
    for ignores_case, keywords in groupby(effect.keywords, lambda each: each.ignores_case):
        entries = [f"{names.spell(each.terminal)}={each.text!r}," for each in keywords]
        entries[0] = ("keywords_nocase(" if ignores_case else "keywords(") + entries[0]
        words += [*entries[:-1], entries[-1].removesuffix(",") + "),"]
    words = [*words[:-1], words[-1].removesuffix(",")] if words else ["emit"]
    head = f"{names.of(rule)} = {pattern_string(rule.pattern)} ->"
    if len(" ".join([head, *words])) <= WIDTH:
        yield " ".join([head, *words])
    else:
        yield head
        yield from fill(words, "    ", "    ")


def grammar_directives(grammar: Grammar, spell: Spelling) -> Iterator[str]:
    for associativity, symbols in grammar.precedence:
        yield " ".join([f"%{associativity}", *map(spell, symbols)])
    if grammar.productions:
        yield f"%start {spell(grammar.start or grammar.productions[0].lhs)}"


def rule_lines(lhs: str, productions: Iterable[Production], spell: Spelling) -> Iterator[str]:
    lead = f"{lhs} :"
    for production in productions:
        words = [spell(symbol) for symbol in production.symbols] or ["%empty"]
        if production.precedence:
            words += ["%prec", spell(production.precedence)]
        yield " ".join([lead, *words])
        lead = " " * len(lhs) + " |"
