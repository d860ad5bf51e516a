"""What ten times the size costs. The cost of the same command at size 1 is taken off."""

import re
import sys
from pathlib import Path

from measuring import HERE, cost_of, least_seconds, print_head, print_row, timer
from throughput import run

JSON = (HERE / "json/json.plyx").read_text()


def chain(n):
    return "".join(f"r{i} : 'x' r{i + 1}\n" for i in range(n)) + f"r{n} : 'z'"


def keywords(n):
    words = ", ".join(f"K{i}='k{i * 7919 % 100003}'" for i in range(n))
    uses = " | ".join(f"K{i}" for i in range(n))
    return f"t_NAME = r'\\w+' -> keywords({words})\ns : NAME | {uses}"


# The name, the larger size, the exit status, and what makes the grammar and the input of a size.
CASES = [
    ("bytes of input", 10**8, 0, lambda n: (JSON, "[" + '{"a": [1, true]},\n' * (n // 18) + "0]")),
    ("bytes of one token", 10**8, 0, lambda n: (JSON, '"' + "x" * n + '"')),
    ("levels of nesting", 10**7, 0, lambda n: (JSON, "[" * n + "]" * n)),
    ("items of a right-recursive list", 10**7, 0, lambda n: ("s : 'a' s | 'a'", "a" * n)),
    (
        "bytes of a line with 100 errors",
        10**8,
        1,
        lambda n: ("s : 'a'*  t_ignore = ' '", ("@" + " " * (n // 100) + "a") * 100),
    ),
    (
        "`a`s under the rules `a*b` and `a`",
        10**7,
        0,
        lambda n: ("t_B = 'a*b'\nt_A = 'a'\ns : (A | B)*", "a" * n),
    ),
    (
        "unclosed `/*`",
        10**7,
        0,
        lambda n: (r"t_ignore_C = r'/\*(?s:.)*?\*/'  s : ('/' '*' 'x')*", "/*x" * n),
    ),
    (
        "escapes in an unclosed string",
        10**7,
        1,
        lambda n: (r"""t_S = r'"(\\[0-9]{1,3}|[^"\\])*"'  s : S""", '"' + r"\123" * n),
    ),
    ("rules in a chain", 10**4, 0, lambda n: (chain(n), "x" * n + "z")),
    ("keywords", 10**4, 0, lambda n: (keywords(n), "k0")),
]


def compare(build, scratch, rounds):
    print_head("size", "N", "ms at N/10", "ms at N", "time", "memory")
    for name, size, status, make in CASES:
        commands = []
        for n in (1, size // 10, size):
            paths = [Path(scratch, f"{n}.{suffix}") for suffix in ("plyx", "input")]
            for path, text in zip(paths, make(n)):
                path.write_text(text)
            commands.append([build / "bin/plyx", "parse", *paths, "--quiet"])
        base, small, large = least_seconds(rounds, *(timer(*c, status=status) for c in commands))
        least, less, more = (peak_kib(command, status, scratch) for command in commands)
        print_row(
            name,
            f"{size:,}",
            *(f"{(seconds - base) * 1e3:.1f}" for seconds in (small, large)),
            f"{(large - base) / (small - base):.1f}×",
            f"{(more - least) / (less - least):.1f}×",
        )
    compare_real_lexers(build, scratch, rounds)


def compare_real_lexers(build, scratch, rounds):
    """The lexers of PLY programs, as `ply2plyx` converts them, on real files."""
    c = cost_of("cc", "-E", "-P", "/usr/include/stdlib.h").output
    php = Path("/usr/share/php/PEAR/Config.php").read_text().replace("<?php", "")
    for name, module, start, text in [
        ("bytes of C under pycparser's lexer", "pycparser.c_parser:CParser", "", c),
        ("bytes of PHP under phply's lexer", "phply.phplex", "<?php ", php),
    ]:
        grammar = cost_of(sys.executable, build / "bin/ply2plyx", module).output
        # ply2plyx cannot translate the function that enters PHP.
        lexer = scratch / "lexer.plyx"
        lexer.write_text(re.sub(r"(?m)^(t_OPEN_TAG .*)emit$", r"\1begin(php)", grammar))
        copies = 10**7 // len(text)
        timers = []
        for n in (copies, 10 * copies):
            (path := scratch / f"{n}.input").write_text(start + text * n)
            command = [build / "tests/benchmarks/with_plyx", lexer, "tokenize", "built", path]
            timers.append(lambda command=command: run(command).seconds)
        small, large = least_seconds(rounds, *timers)
        times = [f"{small * 1e3:.1f}", f"{large * 1e3:.1f}", f"{large / small:.1f}×"]
        print_row(name, f"{10**8:,}", *times, "")


def peak_kib(command, status, scratch):
    # A child of Python would inherit its peak.
    cost_of("time", "-f", "%M", "-o", scratch / "peak", *command, status=status)
    return int((scratch / "peak").read_text().split()[-1])
