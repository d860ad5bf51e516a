"""Grammars with a cycle through empty symbols, against Bison and PLY."""

import random
import unittest
from types import SimpleNamespace

from oracles.test_bison import CountingTest, broken_sentence, needs_bison

try:
    from ply import yacc
except ImportError:
    yacc = None


def cyclic_grammar(rng):
    """The list `t` can grow by items `u` and `v` that are empty."""
    letters = [f"'{letter}'" for letter in "abcd"]
    growing = rng.choice([["t", "u"], ["u", "t"], ["t", "u", "v"], ["u", "t", "v"], ["t", "t"]])
    rules = [
        ("t", growing),
        ("t", rng.choices(letters, k=rng.randint(0, 1))),
        *((name, []) for name in "uv"),
        *(
            (name, [rng.choice(letters), *rng.choices([*letters, "t"], k=rng.randint(0, 2))])
            for name in "uv"
        ),
    ]
    rng.shuffle(rules)
    start = [
        *rng.choices(letters, k=rng.randint(0, 1)),
        "t",
        *rng.choices([*letters, "v"], k=rng.randint(1, 2)),
    ]
    return [], [("s", start), *rules]


class EndlessError(Exception):
    pass


def ply_parser(rules):
    """Returns the reductions of a text, or None where PLY finds an error or never ends."""
    reductions = []

    def action(line, lhs, rhs):
        def reduce(_):
            reductions.append(line)
            if len(reductions) > 500:
                raise EndlessError

        reduce.__doc__ = f"{lhs} : {' '.join(rhs)}"
        reduce.__code__ = reduce.__code__.replace(co_firstlineno=line)
        return reduce

    def stop(_):
        raise EndlessError

    actions = {f"p_{line}": action(line, *rule) for line, rule in enumerate(rules, 1)}
    module = SimpleNamespace(
        tokens=["X"], p_error=stop, __file__=__file__, __module__=__name__, **actions
    )
    parser = yacc.yacc(module=module, debug=False, write_tables=False, errorlog=yacc.NullLogger())

    def parse(text):
        reductions.clear()
        tokens = (SimpleNamespace(type=letter, value=letter) for letter in text)
        try:
            parser.parse(lexer=SimpleNamespace(token=lambda: next(tokens, None)))
        except EndlessError:
            return None
        return reductions

    return parse


class Cycles(CountingTest):
    @needs_bison
    def test_sentences_reduce_as_in_bison_and_errors_are_where_it_finds_them(self):
        rng = random.Random(1)
        grammars = [cyclic_grammar(rng) for _ in range(50)]
        accepted = spared = 0
        for grammar, text, our, bisons in self.parses_by_both(rng, grammars):
            if bisons is None:
                self.assertFalse(our["accepted"], f"{grammar}\n{text}")
                spared += 1
            elif bisons["accepted"]:
                self.assertEqual(our, bisons, f"{grammar}\n{text}")
                accepted += 1
            else:
                self.assertEqual(our["errors"], bisons["errors"], f"{grammar}\n{text}")
        self.assertGreater(accepted, 200)
        self.assertGreater(spared, 20)

    @unittest.skipUnless(yacc, "PLY is missing")
    def test_sentences_reduce_as_in_ply(self):
        rng = random.Random(2)
        grammars = [cyclic_grammar(rng)[1] for _ in range(50)]
        requests = [
            {
                "grammar": "\n".join(
                    [*(f"{lhs} : {' '.join(rhs)}" for lhs, rhs in rules), "%literals 'abcd'"]
                ),
                "inputs": [broken_sentence(rng, rules) for _ in range(30)],
            }
            for rules in grammars
        ]
        accepted = 0
        for rules, request, answer in zip(grammars, requests, self.probe(requests)):
            if "refused" in answer:
                continue
            parse = ply_parser(rules)
            for text, our in zip(request["inputs"], answer):
                ours = our["reductions"] if our["accepted"] else None
                self.assertEqual(ours, parse(text), f"{request['grammar']}\n{text}")
                accepted += our["accepted"]
        self.assertGreater(accepted, 200)
