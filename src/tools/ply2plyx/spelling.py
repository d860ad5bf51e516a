"""How strings and symbols are written in a `.plyx` file."""

from __future__ import annotations

import re

from .model import Grammar, Lexer

NAME = re.compile(r"[A-Za-z_]\w*(-\w+)*", re.ASCII)


def pattern_string(pattern: str) -> str:
    """A raw string wherever one can hold the pattern, since that is how patterns are read."""
    unpaired_backslash = (len(pattern) - len(pattern.rstrip("\\"))) % 2 == 1
    is_laid_out = "\n " in pattern
    shown = pattern.replace("\n", "") if is_laid_out else pattern
    if shown.isprintable() and not unpaired_backslash:
        for quote in ("'''", '"""') if is_laid_out else ("'", '"', "'''", '"""'):
            if quote not in pattern and not pattern.endswith(quote[0]):
                return f"r{quote}{pattern}{quote}"
    return repr(pattern)


def printable(text: str) -> str:
    """Keeps a user's text on its line of a comment or of a terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


class Spelling:
    """Quotes the literals, and renames what PLY allows and plyx does not, such as `3d`."""

    def __init__(self, lexer: Lexer, grammar: Grammar) -> None:
        self.nonterminals = {production.lhs for production in grammar.productions}
        names = {*lexer.tokens, *grammar.tokens, *self.nonterminals}
        self.literals = {*lexer.literals, *grammar.literals} - names
        self.taken = names | {symbol for _, level in grammar.precedence for symbol in level}
        self.renamed: dict[str, str] = {}

    def is_literal(self, symbol: str) -> bool:
        return symbol in self.literals or (len(symbol) == 1 and not re.match(r"\w", symbol))

    def __call__(self, symbol: str) -> str:
        if self.is_literal(symbol):
            return repr(symbol)
        if NAME.fullmatch(symbol):
            return symbol
        if symbol not in self.renamed:
            name = re.sub(r"\W|^(?=\d)", "_", symbol, flags=re.ASCII)
            while name in self.taken:
                name += "_"
            self.taken.add(name)
            self.renamed[symbol] = name
        return self.renamed[symbol]
