"""Each cure of a conflict that plyx prints is carried out, word for word, and must work."""

import itertools
import random
import re
from collections import Counter

from grammar_text import GrammarText, symbols_of
from support import SHARED, ProgramTest, needs_shared

CONFLICTS = ("shift-reduce", "reduce-reduce")
BINARY = ["'+'", "'*'", "'^'"]
# How a grammar can come by its binary operators.
OPERATOR_FORMS = [
    ["e : e '+' e", "e : e '*' e", "e : e '^' e"],
    ["e : e ('+' | '*' | '^') e"],
    ["e : e ('+' | '*' | '^')? e"],
    ["e : e op e", "op : '+'", "op : '*'", "op : '^'"],
    ["e : e op e", "op : '+'", "op : strong", "strong : '*'", "strong : '^'"],
    ["e : e op e", "e : e '+' e", "op : ('*' | '^')"],
    ["e : e op e", "op : ('+' | '*' | '^')", "op : %empty"],
    ["e : e ('+' | '*' | '^') gap e", "gap : '.'*"],
    ["e : e '+' '.'? e", "e : e '*' '.'? e", "e : e '^' e"],
    ["e : e ('+' | '*' | '^')+ e"],
]
EXTRAS = [
    ["e : '-' e"],
    ["e : sign e", "sign : '-'", "sign : '~'"],
    ["e : e '!'"],
    ["e : e '?' e ':' e"],
    ["e : '(' e ')'"],
    ["e : 'if' e 'then' e", "e : 'if' e 'then' e 'else' e"],
    ["e : 'when' e 'then' e ['else' e]"],
    ["e : 'f' e+ % ','"],
    ["e : 'n' '+' '+'"],
    ["e : '<' a 'x' '>'", "e : '<' b 'x' ']'", "a : %empty", "a : a 'a'", "b : %empty", "b : 'b'"],
    ["e : 'p' c 'x'", "e : 'p' d 'y'", "e : 'q' c 'y'", "e : 'q' d 'x'", "c : 'k'", "d : 'k'"],
]


def random_levels(rng, rules):
    """Some of the terminals, on random lines."""
    terminals = sorted({one for rule in rules for one in symbols_of(rule) if one[0] == "'"})
    chance = rng.choice([0, 0.4, 0.9])
    chosen = [one for one in terminals if rng.random() < chance * (1 if one in BINARY else 0.4)]
    rng.shuffle(chosen)
    levels = []
    for terminal in chosen:
        if not levels or rng.random() < 0.8:
            levels.append(rng.choice(["%left", "%left", "%right", "%nonassoc", "%precedence"]))
        levels[-1] += " " + terminal
    return levels


def random_expressions(rng):
    rules = ["e : 'n'", *rng.choice(OPERATOR_FORMS)]
    rules += itertools.chain(*rng.sample(EXTRAS, rng.randint(0, 3)))
    settings = rng.choice([[], [], [], ["%algorithm ielr"], ["%compat ply"]])
    return GrammarText(rules, random_levels(rng, rules), settings)


def random_rules(rng):
    def item():
        return rng.choice([*"aabc", "'x'", "'y'", "'z'", "'w'"]) + rng.choice([*[""] * 12, *"?*+"])

    rules = []
    for lhs in "abc":
        rules.append(f"{lhs} : " + rng.choice(["'x'", "'n'", "%empty"]))
        for _ in range(rng.randint(1, 2)):
            rules.append(f"{lhs} : " + " ".join(item() for _ in range(rng.randint(1, 4))))
    rules = list(dict.fromkeys(rules))
    return GrammarText(rules, random_levels(rng, rules))


class CureCase(ProgramTest):
    def check(self, grammar, *options, status=0):
        return self.plyx_json("check", "-", *options, stdin=grammar.text(), status=status)[0]

    def cures(self, grammar):
        """Yields each printed cure and the grammar after it, once that has passed the checks."""
        before = self.check(grammar, status=None)
        for warning in before["diagnostics"] if "conflicts" in before else []:
            for cure in [note for note in warning["notes"] if note.startswith("cure:")]:
                if warning["code"] in CONFLICTS:
                    cured = grammar.cured(cure)
                    self.compare(before, warning, self.check(cured), grammar.text() + cure)
                    yield cure, cured

    def compare(self, before, warning, after, story):
        def bare(text):
            return re.sub(r"[()?]|\b\d+ ", "", text)

        def clashes(checked):
            return {(c["kind"], c["token"], bare(c["rules"][0])) for c in checked["conflicts"]}

        def messages(checked):
            return [bare(one["message"]) for one in checked["diagnostics"]]

        def others(checked):
            found = checked["diagnostics"]
            return Counter(
                (one["code"], one["line"]) for one in found if one["code"] not in CONFLICTS
            )

        self.assertNotIn(bare(warning["message"]), messages(after), story)
        self.assertLess(len(after["diagnostics"]), len(before["diagnostics"]), story)
        self.assertLessEqual(clashes(after), clashes(before), story)
        self.assertFalse(others(after) - others(before), story)

    def groupings(self, grammar, inputs):
        """Each input with brackets around its operations, or None if it does not parse."""

        def shown(node):
            if "text" in node:
                return node["text"]
            inner = "".join(map(shown, node["children"]))
            return f"({inner})" if node["symbol"] == "e" and len(inner) > 1 else inner

        files = [self.write(f"input{i}", text) for i, text in enumerate(inputs)]
        trees = self.plyx_json("parse", "-", *files, stdin=grammar.text(), status=None)
        return [tree and shown(tree) for tree in trees]

    def assert_declared_precedence_holds(self, original, cured, story):
        expected = {}
        for first, second in itertools.product(BINARY, repeat=2):
            levels = original.level_of(first), original.level_of(second)
            if None in levels:
                continue
            kind = original.levels[levels[0]].split()[0]
            a, b = first[1], second[1]
            if levels[0] > levels[1] or (levels[0] == levels[1] and kind == "%left"):
                expected[f"n{a}n{b}n"] = f"((n{a}n){b}n)"
            elif levels[0] < levels[1] or kind == "%right":
                expected[f"n{a}n{b}n"] = f"(n{a}(n{b}n))"
        # Another rule may have taken an input's shift all along.
        parsed = self.groupings(original, expected) if expected else []
        expected = {text: tree for (text, tree), was in zip(expected.items(), parsed) if was}
        if expected:
            self.assertEqual(self.groupings(cured, expected), list(expected.values()), story)
        return len(expected)


class SeededTest(CureCase):
    def test_the_cures_of_expression_grammars_work_and_keep_the_declared_precedence(self):
        rng = random.Random(1)
        seen = Counter()
        for _ in range(200):
            grammar = random_expressions(rng)
            for cure, cured in self.cures(grammar):
                seen.update(re.findall(r"%\w+|drop|change", cure))
                left = self.check(cured)["conflicts"]
                if not any(conflict["token"] in BINARY for conflict in left):
                    story = grammar.text() + cure
                    seen["pairs"] += self.assert_declared_precedence_holds(grammar, cured, story)
        for kind in [
            "%left",
            "%precedence",
            "%prec",
            "%inline",
            "%algorithm",
            "drop",
            "change",
            "pairs",
        ]:
            self.assertGreater(seen[kind], 4, seen)

    def test_the_cures_of_random_rules_work(self):
        rng = random.Random(2)
        self.assertGreater(sum(len(list(self.cures(random_rules(rng)))) for _ in range(200)), 30)


class CaseTest(CureCase):
    def test_operators_in_a_rule_of_their_own_are_inlined(self):
        rules = ["e : e op e", "e : 'n'", "op : '+'", "op : '*'"]
        ((cure, cured),) = self.cures(GrammarText(rules, ["%left '+'", "%left '*'"]))
        self.assertEqual(cure, "cure: add `%inline op`")
        self.assertEqual(self.groupings(cured, ["n+n*n", "n*n+n"]), ["(n+(n*n))", "((n*n)+n)"])

    def test_operators_in_templates_and_inline_rules_have_cures(self):
        levels = ["%left '+'", "%left '*'"]
        for rules, declared, settings in [
            (["e : e any<'+', '*'> e", "any<A, B> : (A | B)"], levels, []),
            (["e : e op e -> pair", "op : '+'", "op : '*'"], levels[:1], ["%inline op"]),
            (["e : e@a '+' '.' e@b -> pair", "e : e '*' e"], levels, []),
            (["e : pair<e>", "pair<X> : X '+' '.' X", "e : e '*' e"], levels, []),
        ]:
            with self.subTest(rules):
                self.assertTrue(
                    list(self.cures(GrammarText([*rules, "e : 'n'"], declared, settings)))
                )

    def test_a_choice_that_comes_too_early_is_put_off(self):
        rules = ["s : a 'x' 'y'", "s : b 'x' 'z'", "a : 'n'", "b : 'n'"]
        ((cure, _),) = self.cures(GrammarText(rules))
        self.assertEqual(cure, "cure: add `%inline a b`")

    def test_a_rule_takes_the_precedence_of_its_declared_operator(self):
        rules = ["e : e '?' e ':' e", "e : e '+' e", "e : 'n'"]
        ((cure, cured),) = self.cures(GrammarText(rules, ["%right '?'", "%left '+'"]))
        self.assertEqual(cure, "cure: end `e : e '?' e ':' e` with `%prec '?'`")
        self.assertEqual(self.groupings(cured, ["n?n:n+n"]), ["(n?n:(n+n))"])

    def test_an_else_goes_to_the_inner_if_whatever_is_declared(self):
        forms = [["e : 'i' e", "e : 'i' e 'l' e"], ["e : 'i' e ['l' e]"]]
        levels = [[], ["%left 'i'"], ["%left 'l'"], ["%precedence 'i' 'l'"]]
        for rules, declared in itertools.product(forms, levels):
            with self.subTest(rules=rules, declared=declared):
                ((_, cured),) = self.cures(GrammarText([*rules, "e : 'n'"], declared))
                self.assertEqual(self.groupings(cured, ["iinln"]), ["(i(inln))"])

    def test_an_else_has_a_cure_where_the_if_has_a_rule_of_its_own(self):
        rules = ["e : head e ['l' e]", "e : 'n'", "head : 'i'"]
        ((_, cured),) = self.cures(GrammarText(rules, ["%left 'i'"]))
        self.assertEqual(self.groupings(cured, ["iinln"]), ["(i(inln))"])

    def test_a_cure_keeps_expect_true(self):
        grammar = GrammarText(["e : e '+' e", "e : 'n'"], settings=["%expect 1"])
        (conflict,) = self.check(grammar, "--examples")["conflicts"]
        self.assertEqual(self.check(grammar.cured(conflict["notes"][-1]))["diagnostics"], [])

    def test_a_cure_that_would_only_move_the_conflict_is_not_printed(self):
        rules = ["s : a", "s : b", "a : %empty", "a : 'x'", "b : %empty", "b : 'y'"]
        notes = self.check(GrammarText(rules))["diagnostics"][0]["notes"]
        self.assertEqual(notes[-1], "advice: let only one of them be empty")

    def test_a_conflict_warns_once_however_its_rule_expands(self):
        for rules in [
            ["s : a+", "a : 'x' 'y'+", "a : 'y'"],
            ["s : ('x'+)+"],
            ["s : ('x'+ % ',')+ % ','"],
            ["s : a 'y'", "a : 'x' 'z'? 'w'?", "a : 'x' 'z'? 'w'? 'y' 'y'"],
            ["s : ('x' | 'z')+ 'y'", "s : a 'y'", "a : 'x'", "a : ('x' | 'z')+ 'x'"],
        ]:
            with self.subTest(rules):
                found = self.check(GrammarText(rules))["diagnostics"]
                said = Counter((one["code"], one["line"], one["column"]) for one in found)
                self.assertEqual(set(said.values()), {1}, found)


@needs_shared
class RealTest(CureCase):
    def read(self, name):
        """The rules and precedences of a Bison file, from its report."""
        path = SHARED / "grammars" / name
        self.plyx("report", path, "-o", "g.txt", "--limit", "max_steps=1")
        report = (self.dir / "g.txt").read_text().split("\nstate ")[0]
        rules = [
            f"{lhs} : {line[4:]}"
            for lhs, lines in re.findall(r"(?m)^([\w-]+)\n((?:  \| .*\n)+)", report)
            for line in lines.replace("{...}", "").splitlines()
        ]
        rules = [" ".join(rule.split()) + " %empty" * rule.strip().endswith(" :") for rule in rules]
        levels = re.findall(r"(?m)^%(?:left|right|nonassoc|precedence) .*", report)
        used = {one for rule in rules for one in symbols_of(rule.split("%prec")[0])}
        tokens = {one for one in used if one[0] not in "'%"} - {rule.split()[0] for rule in rules}
        settings = ["%tokens " + " ".join(sorted(tokens - {"error"}))]
        return GrammarText(
            rules, levels, settings + re.findall(r"(?m)^%start .*", path.read_text())
        )

    def test_the_cures_of_real_grammars_that_lost_precedences_work(self):
        rng = random.Random(3)
        count = 0
        for name in ["lua.y", "jq.y", "jsonpath.y", "awk.y", "thrift.y", "cmake_java.y", "php.y"]:
            whole = self.read(name)
            for kept in [1, 0.8, 0]:
                levels = [line for line in whole.levels if rng.random() < kept]
                grammar = GrammarText([*whole.rules], levels, whole.settings)
                for i, rule in enumerate(grammar.rules):
                    items, _, modifier = rule.partition(" %prec ")
                    if grammar.level_of(modifier) is None:
                        grammar.rules[i] = items
                with self.subTest(name=name, kept=kept):
                    self.assertIn("conflicts", self.check(grammar))
                    count += len(list(self.cures(grammar)))
        self.assertGreater(count, 15)
