"""Times `plyx lsp` on 1 MB of Lua: from sending an edit to receiving its diagnostics.

The clean edits type a comment at the top. The others each break the file in one more place, by
deleting a token or typing one, until it has ten such mistakes; then they start afresh.
"""

import random
import re
import sys
import time
from statistics import median

from inputs import lua_files
from measuring import ROOT, cost_of, print_head, print_row

sys.path.append(str(ROOT / "tests/oracle"))
from lsp_client import Client, extent

SIZE = 1_000_000
URI = "file:///large.lua"
TYPED = ["(", ")", "{", "end", "=", ",", "then", "function", "x", '"']


def lua_text():
    text = lua_files(None).decode("ascii", errors="ignore").replace("\r", "")
    return "--\n" + text[: text.index("f = function(...)\n", SIZE)]


def mistakes(text, rng, count):
    """Edits on different lines, so that none moves another."""
    lines = text.split("\n")
    statements = [n for n, line in enumerate(lines) if re.match(r"\s+(local|if|return) ", line)]
    for number in rng.sample(statements, count):
        start, end = rng.choice([token.span() for token in re.finditer(r"\w+|\S", lines[number])])
        if rng.random() < 0.5:
            yield {"range": extent(number, start, number, end), "text": ""}
        else:
            yield {"range": extent(number, start, number, start), "text": f" {rng.choice(TYPED)} "}


def timed_change(client, change):
    start = time.perf_counter()
    diagnostics = client.change(URI, change)
    return time.perf_counter() - start, diagnostics


def compare(build, scratch, rounds):
    grammar, text = ROOT / "examples/languages/lua.plyx", lua_text()
    (scratch / "large.lua").write_text(text)
    to_tree = [
        build / "tests/benchmarks/with_plyx",
        grammar,
        "tree",
        "built",
        scratch / "large.lua",
    ]
    parse = min(float(cost_of(*to_tree).output.split()[1]) for _ in range(rounds))

    client = Client([build / "bin/plyx", "lsp", grammar]).initialize()
    if client.open(URI, text):
        sys.exit("the file has errors")
    typing = {"range": extent(0, 2, 0, 2), "text": "x"}
    clean = [timed_change(client, typing)[0] for _ in range(20 * rounds)]
    rng, broken = random.Random(1), []
    for _ in range(2 * rounds):
        client.change(URI, {"text": text})
        timings = [timed_change(client, change) for change in mistakes(text, rng, 10)]
        broken += [seconds for seconds, diagnostics in timings if diagnostics]
    client.close()

    print_head(f"{len(text) / 1e6:.1f} MB of Lua", "ms", "in clean parses")
    for name, seconds in [
        ("One clean parse to a tree", parse),
        ("Diagnostics after an edit, median", median(clean)),
        ("With up to 10 mistakes, median", median(broken)),
        (f"With up to 10 mistakes, worst of {len(broken)}", max(broken)),
    ]:
        print_row(name, f"{seconds * 1e3:.1f}", f"{seconds / parse:.1f}×")
