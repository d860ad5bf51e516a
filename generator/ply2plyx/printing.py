"""Writes a lexer and a grammar as the text of a `.plyx` file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from .model import Effect, Grammar, Lexer, Production, TokenRule
from .spelling import Spelling, pattern_string, printable

WIDTH = 100
FLAGS = ("ascii", "dotall", "ignorecase", "multiline", "verbose")


def plyx_text(origin: str, lexer: Lexer, grammar: Grammar, spell: Spelling) -> str:
    paragraphs: list[Iterable[str]] = [
        [f"# Converted by ply2plyx from {printable(origin)}.", "%compat ply"],
        lexer_directives(lexer, grammar, spell),
        ignored_characters(lexer),
        [line for rule in lexer.rules if rule.effect for line in token_rule(rule, spell)],
        [line for rule in lexer.rules if not rule.effect for line in token_rule(rule, spell)],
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
    """Sets words in lines that start with `first`, then with `later`."""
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
    if lexer.literals:
        yield f"%literals {lexer.literals!r}"
    made = {"error", *lexer.literals}
    made.update(terminal for rule in lexer.rules for terminal in rule.terminals)
    # Unless it is declared, a quoted terminal gets a token rule of its own, which PLY's has not.
    unlisted = [each for each in grammar.literals if lexer.rules and each not in lexer.literals]
    unmade = [name for name in lexer.tokens + grammar.tokens if name not in made]
    yield from fill(map(spell, dict.fromkeys(unmade + unlisted)), "%tokens ", "%tokens ")


def ignored_characters(lexer: Lexer) -> Iterator[str]:
    for state, characters in lexer.ignored.items():
        # An empty set matters only where it keeps an inclusive state from inheriting one.
        if characters or lexer.states.get(state) == "inclusive":
            yield f"t_{'' if state == 'INITIAL' else state + '_'}ignore = {characters!r}"


def token_rule(rule: TokenRule, spell: Spelling) -> Iterator[str]:
    head = f"{rule.prefix}{rule_name(rule, spell)} = {pattern_string(rule.pattern)}"
    effect = rule.effect
    if not effect:
        yield head
        return
    if effect.untranslated:
        yield f"# Not translated: {rule.name} ({short(rule.place)}): " + printable(
            effect.untranslated
        )
    actions = plain_actions(effect, spell)
    if effect.keywords:
        actions.append("keywords_nocase(" if effect.ignores_case else "keywords(")
    line = f"{head} -> {', '.join(actions) or 'emit'}"
    entries = [f"{spell(terminal)}={word!r}" for word, terminal in effect.keywords.items()]
    words = [f"{entry}," for entry in entries[:-1]] + [f"{entry})" for entry in entries[-1:]]
    if len(line + " ".join(words)) <= WIDTH:
        yield line + " ".join(words)
    else:
        yield line
        yield from fill(words, "    ", "    ")


def rule_name(rule: TokenRule, spell: Spelling) -> str:
    """The part after the states. In plyx, a rule is dropped exactly if that starts `ignore_`."""
    name, effect = rule.terminal, rule.effect
    if effect and effect.terminal:
        name = name.removeprefix("ignore_")
        return name + "_token" if name in spell.nonterminals else name
    if not rule.discards:
        return name if spell.is_literal(name) else spell(name)
    if effect and name not in spell.nonterminals:
        return name
    return "ignore_" + name.removeprefix("ignore_")


def plain_actions(effect: Effect, spell: Spelling) -> list[str]:
    actions = ["emit"] if effect.untranslated else []
    if effect.terminal:
        actions.append(f"type({spell(effect.terminal)})")
    actions += effect.moves
    return [*actions, "discard"] if effect.discards else actions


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
