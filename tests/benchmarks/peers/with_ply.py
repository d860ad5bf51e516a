"""PLY, on the arithmetic expressions: `with_ply.py TASK INPUT`."""

import re
import sys
import time
from pathlib import Path

from ply import lex, yacc

tokens = ["NUMBER"]
literals = "+-*/();"
precedence = [("left", "+", "-"), ("left", "*", "/")]
t_ignore = " \t\r\n"
t_NUMBER = "[0-9]+"
MASK = 2**64 - 1


def t_error(t):
    sys.exit(f"illegal character at {t.lexpos}")


def p_error(t):
    sys.exit(f"unexpected {t}")


def p_lines(p):
    """lines : e ';'
    | lines e ';'"""
    p[0] = p[1] if len(p) == 3 else (p[1] + p[2]) & MASK


def p_operation(p):
    """e : e '+' e
    | e '-' e
    | e '*' e
    | e '/' e"""
    a, sign, b = p[1], p[2], p[3]
    p[0] = (
        a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "*" else b and a // b
    ) & MASK


def p_atom(p):
    """e : NUMBER
    | '(' e ')'"""
    p[0] = int(p[1]) if len(p) == 2 else p[2]


def peak_kib():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


lexer, parser = lex.lex(), yacc.yacc(write_tables=False, debug=False)
text = Path(sys.argv[2]).read_text()
memory, start = peak_kib(), time.perf_counter()
if sys.argv[1] == "parse":
    result = parser.parse(text)
else:
    weights = {kind: number for number, kind in enumerate([*tokens, *literals], 1)}
    lexer.input(text)
    result = sum(weights[token.type] * len(token.value) for token in lexer)
print(result, time.perf_counter() - start, peak_kib() - memory)
