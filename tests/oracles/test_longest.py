"""`%flags longest` against Python's `re`, which is asked about every length in turn."""

import random
import re

from support import ProgramTest


def random_pattern(seeded, depth=3):
    if depth == 0 or seeded.random() < 0.2:
        return seeded.choice(["a", "b", "[ab]", "[bé]", "é"])
    one, other = (random_pattern(seeded, depth - 1) for _ in range(2))
    repeat = seeded.choice(["*", "+", "?", "{1,2}"])
    return seeded.choice([one + other, f"(?:{one}|{other})", f"(?:{one}){repeat}{other}"])


def best_match(rules, text):
    """The first rule of those that reach the furthest, and each size that its token may have."""
    for reach in range(len(text), 0, -1):
        for index, (head, tail) in enumerate(rules):
            sizes = [
                size
                for size in range(1, reach + 1)
                if re.fullmatch(head, text[:size]) and re.fullmatch(tail, text[size:reach])
            ]
            if sizes:
                return f"T{index}", sizes
    return "OTHER", [1]


class LongestTest(ProgramTest):
    def test_seeded_lexers_with_trailing_contexts(self):
        seeded = random.Random(6)
        for _ in range(40):
            rules = [
                (random_pattern(seeded), seeded.choice(["", random_pattern(seeded, 2)]))
                for _ in range(3)
            ]
            grammar = "%flags longest\n%match longest\n%allow shadowed\nt_ignore = ' '\n"
            for index, (head, tail) in enumerate(rules):
                grammar += f"t_T{index} = '{head}{f'(?={tail})' if tail else ''}'\n"
            grammar += "t_OTHER = '.'\n"
            words = ["".join(seeded.choices("abé", k=8)) for _ in range(15)]
            tokens = iter(
                self.plyx_json("lex", self.write("g.plyx", grammar), stdin=" ".join(words))
            )
            for word in words:
                rest = word
                while rest:
                    token = next(tokens)
                    symbol, sizes = best_match(rules, rest)
                    self.assertEqual(token["symbol"], symbol, (grammar, rest))
                    self.assertIn(len(token["text"]), sizes, (grammar, rest))
                    rest = rest[len(token["text"]) :]
