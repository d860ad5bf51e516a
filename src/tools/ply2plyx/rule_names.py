"""Names the token rules, so that plyx reads each name as PLY read the old one."""

from __future__ import annotations

from .model import Lexer, TokenRule
from .spelling import Spelling


class RuleNames:
    def __init__(self, lexer: Lexer, spell: Spelling) -> None:
        self.states = ["ANY", "INITIAL", *lexer.states]
        self.spell = spell

    def of(self, rule: TokenRule) -> str:
        name = self.stem(rule)
        # In plyx, a rule drops its match only if it has `discard`, or this prefix in its name.
        is_said = rule.effect and name == rule.terminal and name not in self.spell.nonterminals
        return rule.prefix + ("ignore_" if rule.discards and not is_said else "") + name

    def retypes(self, rule: TokenRule) -> bool:
        """Whether the rule needs `type`, since its name is not that of its terminal."""
        return not rule.discards and self.stem(rule) != self.spell(rule.terminals[0])

    def stem(self, rule: TokenRule) -> str:
        name = rule.terminal
        is_retyped = bool(rule.effect and rule.effect.terminal)
        if rule.discards or is_retyped:
            name = name.removeprefix("ignore_")
        elif not self.spell.is_literal(name):
            name = self.spell(name)
        if is_retyped and name in self.spell.nonterminals:
            name += "_token"
        if name == "ignore":
            return "ignore-token"
        # plyx gives these words a meaning where PLY does not. It splits a name only at `_`.
        is_misread = "_ignore_" in f"_{name}_" or self.after_states(rule.prefix + name) != name
        return "-".join(filter(None, name.split("_"))) if is_misread else name

    def after_states(self, name: str) -> str:
        """As plyx reads it: a state's name may hold `_`, and the longest comes first."""
        name = name.removeprefix("t_")
        while states := [state for state in self.states if name.startswith(f"{state}_")]:
            name = name[max(map(len, states)) + 1 :]
        return name
