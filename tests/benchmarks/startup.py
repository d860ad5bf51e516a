"""How long it takes until a parser is ready, and other single tasks."""

import re

from measuring import GRAMMARS, HERE, ROOT, cost_of, least_seconds, print_head, print_row, timer


def compare(build, scratch, rounds):
    plyx = build / "bin" / "plyx"

    def row(name, ours, peer_name, peer):
        mine, theirs = least_seconds(rounds, ours, peer)
        print_row(
            name, f"{mine * 1e3:.2f}", peer_name, f"{theirs * 1e3:.2f}", f"{theirs / mine:.1f}×"
        )

    print_head("task", "ms", "against", "ms", "plyx is")
    postgresql = GRAMMARS / "postgresql.y"
    if postgresql.exists():
        bison = timer("bison", "-Wnone", "-o", scratch / "parser.c", postgresql)
        row(
            "`plyx check postgresql.y --no-cache`", timer(plyx, "check", postgresql), "Bison", bison
        )
        cost_of(plyx, "check", postgresql, cache=scratch)
        row("the same, cached", timer(plyx, "check", postgresql, cache=scratch), "Bison", bison)
    row(
        "building the C lexer, with Unicode names",
        timer(plyx, "lex", HERE / "c/c.plyx"),
        "flex, ASCII",
        timer("flex", "-o", scratch / "scanner.c", HERE / "c/scanner.l"),
    )

    calculator = scratch / "calculator.cpp"
    calculator.write_text(re.search(r"(?s)```cpp\n(.*?)```", (ROOT / "README.md").read_text())[1])
    compiling = ["g++", "-std=c++20", "-O2", f"-I{ROOT}/include", "-c", calculator, "-o"]
    (seconds,) = least_seconds(rounds, timer(*compiling, scratch / "calculator.o"))
    print_row("compiling the README's calculator, `g++ -O2`", f"{seconds * 1e3:.0f}", "", "", "")

    (scratch / "sum.plyx").write_text("%algorithm glr  e : e '+' e | 'n'")
    (scratch / "sum.txt").write_text("+".join("n" * 200))
    forking = timer(plyx, "parse", scratch / "sum.plyx", scratch / "sum.txt", "--quiet")
    (seconds,) = least_seconds(rounds, forking)
    print_row("GLR on an ambiguous sum of 200 operands", f"{seconds * 1e3:.0f}", "", "", "")
