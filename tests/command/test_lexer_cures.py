"""Each cure that a lexer's warning prints is applied to the grammar's text, as a reader would.
The warning must go, and no new one may come."""

import collections
import random
import re

from support import ROOT, SHARED, ProgramTest, needs_shared

PATTERNS = [
    *["if", "in", "int", "[a-z]+", "[a-i]", r"[a-z]\w*", r"\w+\.\w+", "[0-9]+", r"[0-9]+\.[0-9]+"],
    *["-", "->", ">", ">>", ">(?=>)", "[-+>]+", "~?;", ";", "<|<=", "[0-9]+|0x[0-9]+", "#.*?#"],
    *["[[:digit:]]+", "x{1, 2}"],
]
QUOTED = ["'if'", "'>'", "'>>'", "';'", "'-'", "'->'", "'a'"]


def random_grammar(seeded):
    lines = [seeded.choice(["", "", "%match ordered", "%match longest", "%flags ignorecase"])]
    lines += [seeded.choice(["", "", "", "%contextual"]), "%state in_x inclusive"]
    symbols = seeded.sample(QUOTED, seeded.randrange(3))
    for index in range(seeded.randrange(2, 5)):
        retyped = f" -> type({symbols[0]}), begin(in_x)" if symbols else ""
        action = seeded.choice(["", "", "", " -> emit", " -> begin(in_x)", retyped])
        lines.append(f"t_T{index} = r'{seeded.choice(PATTERNS)}'{action}")
        if "type" not in action:
            symbols.append(f"T{index}")
    seeded.shuffle(symbols)
    joined = "".join(seeded.choice([" ", " ", " | "]) + symbol for symbol in symbols)
    return "\n".join([*lines, f"s : '@'{joined}", ""])


def rule_text(grammar, name):
    """A token rule's line, with those that continue it."""
    return re.search(rf"(?m)^{name} *=.*\n(?:[ \t]+\S.*\n)*", grammar)[0]


def with_pieces_first(grammar):
    """A rule that moves up takes along the pieces that its pattern uses."""
    piece = r"(?m)^(?!t_)\w+ *=.*\n(?:[ \t]+\S.*\n)*"
    return "".join(re.findall(piece, grammar)) + re.sub(piece, "", grammar)


def with_match(grammar, mode):
    return re.sub(r"(?m)^%match .*$", "", grammar) + f"%match {mode}\n"


def applied(cure, grammar, warning):
    if found := re.fullmatch(r"`%match (\w+)`", cure):
        return with_match(grammar, found[1])
    if found := re.fullmatch(r"`(%[^`]*)`", cure):
        return grammar + found[1] + "\n"
    if found := re.fullmatch(
        r"(register|`%match ordered` with) (\w+) (?:first|before (\w+))", cure
    ):
        moved = rule_text(grammar, found[2])
        rest = grammar.replace(moved, "", 1)
        anchor = rule_text(rest, found[3] or r"t_\w+")
        grammar = with_pieces_first(rest.replace(anchor, moved + anchor, 1))
        return grammar if found[1] == "register" else with_match(grammar, "ordered")
    if found := re.fullmatch(r"make (.+) one of the `keywords` of (\w+), in place of (\w+)", cure):
        host, word = rule_text(grammar, found[2]), rule_text(grammar, found[3])
        retyped = re.search(r"type\((.*?)\)", word)
        terminal = retyped[1] if retyped else found[3][2:]
        action = f"{',' if ' -> ' in host else ' ->'} keywords({terminal}={found[1]})\n"
        return grammar.replace(host, host[:-1] + action, 1).replace(word, "", 1)
    found = re.fullmatch(r"write `(.*)` in its place", cure)
    lines = grammar.split("\n")
    line = lines[warning["line"] - 1]
    start, end = warning["column"] - 1, warning["end_column"] - 1
    lines[warning["line"] - 1] = line[:start] + found[1] + line[end:]
    return "\n".join(lines)


def cures_of(warning):
    for note in warning["notes"]:
        if note.startswith("the cure: "):
            yield from note.removeprefix("the cure: ").split(", or ")
        elif note.startswith("write `"):
            yield note


def gist(warning):
    """What it says, but for the lines, which a cure may move."""
    return re.sub(r" \(\S+:\d+\)", "", warning["message"])


class LexerCuresTest(ProgramTest):
    def warnings(self, grammar):
        self.write("g.plyx", grammar)
        return self.plyx_json("check", "g.plyx")[0]["diagnostics"]

    def apply_cures(self, grammar, most=None):
        """Returns the cures that it has applied."""
        before = self.warnings(grammar)
        cures = [
            (warning, cure)
            for warning in before
            if warning["code"] in ("shadowed", "nocase", "pattern")
            for cure in cures_of(warning)
        ][:most]
        for warning, cure in cures:
            with self.subTest(grammar=grammar[:600], warning=gist(warning), cure=cure):
                after = self.warnings(applied(cure, grammar, warning))
                # A pattern that means something else now has other rivals.
                if warning["code"] != "shadowed":
                    after = [one for one in after if one["code"] != "shadowed"]
                left = collections.Counter(map(gist, before))
                left[gist(warning)] -= 1
                self.assertEqual(collections.Counter(map(gist, after)) - left, {})
        return [cure for _, cure in cures]

    def test_seeded_lexers(self):
        seeded = random.Random(16)
        cures = "\n".join(
            cure for _ in range(250) for cure in self.apply_cures(random_grammar(seeded))
        )
        for kind in [
            *["`keywords`", "%tokens", "%literals", "%contextual", "%match longest", "%nocase"],
            *["%match ordered", "register", "%flags longest", "in its place"],
        ]:
            self.assertIn(kind, cures)

    def spoil_and_cure(self, grammar):
        """Takes out, in turn, each directive that settles rivals."""
        cures = []
        for line in re.findall(r"(?m)^%(?:match .*|contextual.*|flags .*longest.*)\n", grammar):
            spoiled = line.replace(" longest", "") if line.startswith("%flags") else ""
            cures += self.apply_cures(grammar.replace(line, spoiled), most=3)
        return cures

    def test_the_languages_of_the_examples(self):
        paths = sorted((ROOT / "examples/languages").glob("*.plyx"))
        self.assertTrue([cure for path in paths for cure in self.spoil_and_cure(path.read_text())])

    @needs_shared
    def test_real_flex_scanners(self):
        cures = []
        for scanner in ["jq/lexer.l", "libpcap/scanner.l", "thrift/thriftl.ll"]:
            converted = self.plyx("convert", SHARED / "scanners" / scanner).stdout
            cures += self.spoil_and_cure(re.sub(r"(?m)^%todo .*\n", "", converted))
        self.assertTrue(cures)
