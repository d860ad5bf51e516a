"""Tables and recovery against Bison itself."""

import contextlib
import csv
import gzip
import random
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from support import SHARED, ProgramTest, needs_shared

needs_bison = unittest.skipUnless(shutil.which("bison"), "bison is not installed")
COUNTS = ("rules", "states", "shift_reduce", "reduce_reduce")

PROLOGUE = r"""%{
#include <stdio.h>
#include <setjmp.h>
extern const char *input;
extern int offset, steps;
extern jmp_buf endless;
static int yylex(void) { return input[++offset]; }
static void yyerror(const char *message) { printf(" e%d", offset); }
#define REDUCED(line) { printf(" r%d", line); if (++steps > 500) longjmp(endless, 1); }
%}
"""
MAIN = r"""#include <stdio.h>
#include <setjmp.h>
const char *input;
int offset, steps;
jmp_buf endless;
static void run(int (*parse)(void), const char *text) {
    input = text, offset = -1, steps = 0;
    if (setjmp(endless)) puts(" endless"); else puts(parse() ? " failed" : " accepted");
}
"""


def random_grammar(rng, with_errors):
    """Precedence lines and rules, in the notation that Bison and plyx share."""
    names = ["s", "t", "u", "v"][: rng.randint(2, 4)]
    terminals = [f"'{letter}'" for letter in "abcd"]
    symbols = names + terminals * 2 + (["error"] * 2 if with_errors else [])
    kinds = ["left", "right", "nonassoc", "precedence"]
    head = [
        f"%{rng.choice(kinds)} {terminal}"
        for terminal in rng.sample(terminals, rng.choice([0, 0, 2, 3]))
    ]
    rules = [
        (name, rng.choices(symbols, k=rng.choice([0, 1, 2, 2, 3, 3, 4])))
        for name in names
        for _ in range(rng.randint(2, 3))
    ]
    return head, rules


def broken_sentence(rng, rules):
    pending, text = ["s"], ""
    for _ in range(40):
        symbol = pending.pop() if pending else "''"
        if symbol.startswith("'") or symbol == "error":
            text += rng.choice("abcd") if symbol == "error" or rng.random() < 0.03 else symbol[1:-1]
        else:
            pending += reversed(rng.choice([rhs for lhs, rhs in rules if lhs == symbol]))
    return text


class CountingTest(ProgramTest):
    def our_counts(self, path, *options):
        [answer] = self.plyx_json("check", path, *options)
        return [answer[name] for name in COUNTS]

    def bisons_counts(self, path, *options):
        command = [
            "bison",
            "-Wnone",
            "--report=state",
            "--report-file=report",
            "-o",
            "out.c",
            *options,
            path,
        ]
        if "api.header.include" in path.read_text():
            command.append("--header")
        subprocess.run(command, cwd=self.dir, check=True, capture_output=True)
        report = (self.dir / "report").read_text()
        grammar = report[report.index("Grammar\n") : report.index("Terminals, with rules")]
        return [
            len(re.findall(r"(?m)^ +\d+ ", grammar)),
            len(re.findall(r"(?m)^State \d+$", report)),
            *(
                sum(map(int, re.findall(rf"(\d+) {kind}/reduce", report)))
                for kind in ("shift", "reduce")
            ),
        ]

    def parses_by_both(self, rng, grammars):
        """Of each grammar that we accept: sentences, with our parse and Bison's, if that ends."""
        requests = [
            {
                "grammar": "\n".join(
                    [*(f"{lhs} : {' '.join(rhs)}" for lhs, rhs in rules), *head, "%literals 'abcd'"]
                ),
                "inputs": [broken_sentence(rng, rules) for _ in range(40)],
            }
            for head, rules in grammars
        ]
        main, ours = MAIN + "int main(void) {\n", []
        for number, ((head, rules), request, answer) in enumerate(
            zip(grammars, requests, self.probe(requests))
        ):
            if "refused" in answer:
                continue
            body = [
                f"{lhs} : {' '.join(rhs)} {{ REDUCED({line}) }} ;"
                for line, (lhs, rhs) in enumerate(rules, 1)
            ]
            prologue = PROLOGUE.replace("yylex", f"g{number}lex").replace(
                "yyerror", f"g{number}error"
            )
            self.write("g.y", "\n".join([prologue, "%token 'a' 'b' 'c' 'd'", *head, "%%", *body]))
            subprocess.run(
                ["bison", "-Wnone", f"-Dapi.prefix={{g{number}}}", "-o", f"g{number}.c", "g.y"],
                cwd=self.dir,
                check=True,
            )
            main += f"int g{number}parse(void);\n" + "".join(
                f'run(g{number}parse, "{text}");\n' for text in request["inputs"]
            )
            ours += [(request["grammar"], *pair) for pair in zip(request["inputs"], answer)]
        self.write("main.c", main + "}")
        subprocess.run(
            ["cc", "-w", *self.dir.glob("*.c"), "-o", "parsers"], cwd=self.dir, check=True
        )
        lines = subprocess.run(
            [self.dir / "parsers"], capture_output=True, text=True, check=True
        ).stdout.splitlines()

        for (grammar, text, our), line in zip(ours, lines, strict=True):
            *events, end = line.split()
            numbers = {
                kind: [int(event[1:]) for event in events if event[0] == kind] for kind in "re"
            }
            bisons = {
                "reductions": numbers["r"],
                "errors": numbers["e"],
                "accepted": end == "accepted",
            }
            yield grammar, text, our, None if end == "endless" else bisons


class BisonTest(CountingTest):
    @needs_shared
    def test_real_grammars_have_bisons_counts(self):
        with (SHARED / "grammars/expected.tsv").open() as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        self.assertEqual(len(rows), 11)
        for row in rows:
            for algorithm in ("lalr", "ielr"):
                expected = [
                    int(row[key])
                    for key in ("rules", *(f"{algorithm}_{end}" for end in ("states", "sr", "rr")))
                ]
                path = SHARED / "grammars" / f"{row['name']}.y"
                self.assertEqual(
                    self.our_counts(path, "--algorithm", algorithm),
                    expected,
                    f"{path.name} {algorithm}",
                )

    @needs_bison
    def test_bisons_own_examples_have_its_counts(self):
        paths = [
            path
            for path in Path("/usr/share/doc/bison/examples").rglob("*")
            if re.search(r"\.yy?(\.gz)?$", path.name)
        ]
        if not paths:
            self.skipTest("bison's examples are not installed")
        for path in paths:
            with self.subTest(str(path)):
                content = (
                    gzip.decompress(path.read_bytes())
                    if path.suffix == ".gz"
                    else path.read_bytes()
                )
                copy = self.write(path.name.removesuffix(".gz"), content)
                self.assertEqual(self.our_counts(copy), self.bisons_counts(copy))

    @needs_bison
    def test_a_file_with_every_kind_of_clutter_has_bisons_counts(self):
        path = self.write(
            "clutter.y",
            r"""
            %{ char *s = "%}"; /* %} */ %}
            %code requires { struct a { int b; }; }
            %union { int n; }
            %define parse.error verbose
            %token END 0 "end of file"
            %left "<=" '+' ;
            %token <n> NUM 300 _("number"), LE "<="
            %type <std::map<int, a->b>> a.b-c
            """
            + "\f"
            + r"""
            %%
            top[t] : a.b-c[x] { if (1) { puts("}"); c = '}'; /* } */ } // }
                } "x" <n>{ $$ = 1; } 'x' END { } ;;
                | error '\n' '\'' '\\' ; | %empty
            a.b-c: a.b-c "<=" a.b-c | a.b-c LE '+' a.b-c %prec '+' | NUM {}{}
            %%
            int main() {""",
        )
        self.assertEqual(self.our_counts(path), self.bisons_counts(path))

    @needs_bison
    def test_random_grammars_have_bisons_counts(self):
        rng = random.Random(1)
        compared = 0
        for _ in range(90):
            head, rules = random_grammar(rng, with_errors=False)
            path = self.write(
                "g.y",
                "\n".join([*head, "%%", *(f"{lhs} : {' '.join(rhs)} ;" for lhs, rhs in rules)]),
            )
            if self.plyx("check", path, status=None).returncode == 0:
                self.assertEqual(self.our_counts(path), self.bisons_counts(path), path.read_text())
                ours = self.our_counts(path, "--algorithm", "ielr")
                # Bison 3.8 fails an assertion of its own on a few of these.
                with contextlib.suppress(subprocess.CalledProcessError):
                    self.assertEqual(
                        ours, self.bisons_counts(path, "-Dlr.type=ielr"), path.read_text()
                    )
                    compared += 1
        self.assertGreater(compared, 30)

    @needs_bison
    def test_recovery_reduces_and_reports_as_bison_does(self):
        rng = random.Random(2)
        grammars = [random_grammar(rng, with_errors=True) for _ in range(70)]
        recovered = 0
        for grammar, text, our, bisons in self.parses_by_both(rng, grammars):
            if bisons is not None:
                self.assertEqual(our, bisons, f"{grammar}\n{text}")
                recovered += bool(our["errors"] and our["accepted"])
        self.assertGreater(recovered, 100)
