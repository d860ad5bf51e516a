"""Seeded random scanners give flex's tokens. PLYX_FLEX_CASES=1000 makes it a long run."""

import os
import random
import re
import subprocess

from flex_oracle import FlexTest, needs_flex

CASES = int(os.environ.get("PLYX_FLEX_CASES", "30"))
SEED = int(os.environ.get("PLYX_FLEX_SEED", "0"))
MOST_STATES = 3000
WORDS = ["a", "ab", "abc", "B", "ba", "+", "+-", "1", "c1"]
ATOMS = [
    *("a", "b", "c", "A", "1", r"\+", "-", r"\n", '" "', '"ab"', '"+-"', ".", r"\x61", r"\142"),
    *("[ab]", "[^a]", "[a-c]", "[A-b]", "[+-1]", "[]a]", "[^-]", "[a-]", r"[ \n]", r"[\x80-\xff]"),
    *("[[:alpha:]]", "[[:upper:]1]", "[^[:lower:]]", "[[:^alnum:]]", "[[:space:][:punct:]]"),
    *("[a-c]{-}[b]", "[a]{+}[[:digit:]]", "é", r"\'", r"\"", "a$b", "b^"),
]
# Each of these is also a trap for the names of token rules.
STATES = ["S", "S_T", "T"]
TOKENS = ["A", "S_A", "T_B", "ANY_C", "X_ignore", "ignore_Y", *(f"K{n}" for n in range(10))]
GRAMMAR = "%token {}\n%%\nall : %empty | all one ;\none : {} | '+' | '-' | 'a' | '1' ;\n".format(
    " ".join(TOKENS), " | ".join(TOKENS)
)


class RandomScanner:
    def __init__(self, rng):
        self.rng = rng
        self.is_old = rng.random() < 0.15
        self.states = rng.sample(STATES, rng.choice([0, 0, 1, 2, 3]))
        self.definitions = []
        lines = ["%option noyywrap stack"]
        lines += [f"%option {rng.choice(['lex-compat', 'posix-compat'])}"] * self.is_old
        lines += ["%option caseless"] * (rng.random() < 0.25)
        lines += [f"%{rng.choice('sx')} {state}" for state in self.states]
        for name in rng.sample(["d", "t_e", "f-", "r"], rng.randint(0, 3)):
            lines.append(f"{name} {self.choice(1)}")
            self.definitions.append(name)
        lines.append("%%")
        for number in range(rng.randint(3, 10)):
            lines += self.rule(number)
        if rng.random() < 0.3:
            lines.append(".  return yytext[0];")
        self.text = "\n".join(lines) + "\n"

    def atom(self, depth):
        roll = self.rng.random()
        if roll < 0.15 and self.definitions:
            return f"{{{self.rng.choice(self.definitions)}}}"
        if roll < 0.35 and depth > 0:
            flags = self.rng.choice(["", "", "?i:", "?-i:", "?s:", "?x: "]) * (not self.is_old)
            return f"({flags}{self.choice(depth - 1)})"
        return self.rng.choice(ATOMS)

    def choice(self, depth):
        repeats = [""] * 9 + ["*", "+", "+", "?", "{2}", "{1,2}", "{2,}"]
        return "|".join(
            "".join(self.atom(depth) + self.rng.choice(repeats) for _ in range(size))
            for size in self.rng.choices([1, 1, 2, 2, 3], k=self.rng.choice([1, 1, 1, 2, 2]))
        )

    def pattern(self):
        rng = self.rng
        start = "^" * (rng.random() < 0.1)
        # With a part of fixed length, flex finds the end of the token for certain.
        if rng.random() < 0.1:
            return f"{start}{rng.choice(['a', '[ab]c', '.'])}/{self.choice(1)}"
        if rng.random() < 0.15:
            return f"{start}[^c]({self.choice(1)}){rng.choice(['$', '/a', '/[bc].'])}"
        return start + self.choice(2)

    def rule(self, number):
        rng = self.rng
        prefix = ""
        if self.states and rng.random() < 0.5:
            named = rng.sample(["INITIAL", *self.states], rng.randint(1, 2))
            prefix = f"<{'*' if rng.random() < 0.2 else ','.join(named)}>"
        roll = rng.random()
        if roll < 0.25:
            return [f'{prefix}"{rng.choice(WORDS)}"  return K{number};']
        if roll < 0.35:
            return [f"{prefix}{rng.choice(['[-+]', '[a1+]', 'a|-|bc'])}  return *yytext;"]
        move = ""
        if self.states and rng.random() < 0.5:
            state, other = rng.choices(["INITIAL", *self.states], k=2)
            move = rng.choice(
                [
                    f"BEGIN({state});",
                    f"yy_push_state({state});",
                    f"yy_push_state({other}); yy_push_state({state}); yy_pop_state();",
                ]
            )
        result = rng.choice(["", "return '+';", *(f"return {name};" for name in TOKENS[:6])])
        lines = [f"{self.pattern()}  {{ {move} {result} }}"]
        if rng.random() < 0.15:
            lines.insert(0, f"{self.choice(1)}  |")
        if prefix and rng.random() < 0.5:
            return [f"{prefix}{{", *(f"  {line}" for line in lines), "}"]
        return [prefix + line for line in lines]


@needs_flex
class RandomScanners(FlexTest):
    def test_the_tokens_are_those_of_flex_with_and_without_a_grammar(self):
        self.write("g.y", GRAMMAR)
        compared = 0
        for seed in range(SEED, SEED + CASES):
            rng = random.Random(seed)
            text = RandomScanner(rng).text
            with self.subTest(seed=seed, scanner=text):
                self.write("s.l", text)
                try:
                    if "lex-compat" in text and not self.flex_accepts("s.l", patience=10):
                        self.plyx("convert", "s.l", status=2)  # as for `{d}+` where d is `a{2}`
                        continue
                    summary = self.compile_scanner("s.l", TOKENS, patience=10)
                except subprocess.TimeoutExpired:  # flex has no limit to its number of states
                    continue
                states = int(re.search(r"(\d+)/\d+ DFA states", summary)[1])
                if "dangerous" in summary or states > MOST_STATES:
                    continue
                pieces = [*WORDS, *"aabbcABC1+- \n\n]'\"$^é"]
                data = "".join(rng.choices(pieces, k=400)).encode()
                compared += self.assert_same_tokens("s.l", data)
                converted = self.plyx("convert", "s.l", "g.y")
                self.assertEqual(converted.stderr, "")
                self.assert_same_tokens(self.write("g.plyx", converted.stdout), data)
        self.assertGreater(compared, 50 * CASES)
