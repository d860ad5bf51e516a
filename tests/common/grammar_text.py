"""A grammar as lines of text, which can be edited as a printed cure says."""

import re
from dataclasses import dataclass, field, replace

SYMBOL = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%?[\w-]+"""


def symbols_of(text):
    return re.findall(SYMBOL, text)


@dataclass
class GrammarText:
    rules: list  # "lhs : items", each with one alternative
    levels: list = field(default_factory=list)  # "%left ..."
    settings: list = field(default_factory=list)

    def text(self):
        """Each rule keeps its line when directives are added."""
        return "\n".join([*self.rules, " ".join(self.levels), " ".join(self.settings)]) + "\n"

    def level_of(self, symbol):
        found = [i for i, line in enumerate(self.levels) if symbol in symbols_of(line)]
        return found[0] if found else None

    def cured(self, cure):
        """Fails on any word of the cure that it does not carry out."""
        cured = replace(self, rules=[*self.rules], levels=[*self.levels], settings=[*self.settings])
        cure = cure.removeprefix("cure: ").removeprefix("if that is right, ")
        cure = cure.removesuffix("; to bind tighter, an operator goes on a later line")
        steps = {
            r"add `(%(?:inline|algorithm) .+)`": cured.settings.append,
            r"add (`%.+`)(?: (before|after) all other precedences| just after the precedence of (.+))?": cured.declare,
            r"change the `%precedence` of (.+) to `(%\w+)`": cured.regroup,
            r"end (`.+`) with `(%prec .+)`": cured.mark,
            r"drop the empty rules? of (.+), and write each use with a `\?`": cured.make_optional,
            r"change the count to `(%expect \d+)`": cured.recount,
        }
        for step in re.split(r", and (?!write each)", cure):
            match, edit = next(
                (m, e) for form, e in steps.items() if (m := re.fullmatch(form, step))
            )
            edit(*match.groups())
        return cured

    def declare(self, lines, side, neighbour):
        assert side or neighbour or not self.levels, "the cure must say where its line goes"
        at = self.level_of(neighbour) + 1 if neighbour else len(self.levels) * (side == "after")
        self.levels[at:at] = re.findall(r"`(.+?)`", lines)

    def regroup(self, symbol, directive):
        at = self.level_of(symbol)
        self.levels[at] = self.levels[at].replace("%precedence", directive)

    def mark(self, rules, modifier):
        def cited(rule):
            """A message has an instance's arguments in the head, and no name of a node."""
            return re.sub(r"^(\w+)<.*> :| -> \w+$", r"\1", rule)

        for rule in re.findall(r"`(.+?)`", rules):
            self.rules[[*map(cited, self.rules)].index(cited(rule))] += " " + modifier

    def make_optional(self, names):
        names = re.findall(r"`(.+?)`", names)
        for i, rule in enumerate(self.rules):
            lhs, items = rule.split(" : ", 1)
            items = re.sub(SYMBOL, lambda use: f"({use[0]}?)" if use[0] in names else use[0], items)
            is_dropped = lhs in names and items == "%empty"
            self.rules[i] = "# : dropped" if is_dropped else f"{lhs} : {items}"

    def recount(self, line):
        self.settings = [line if old.startswith("%expect") else old for old in self.settings]
