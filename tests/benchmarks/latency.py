"""Times `plyx lsp` on 1 MB of Lua: from sending an edit to receiving its diagnostics.

The clean edits type a comment at the top. The others each break the file in one more place, by
deleting a token or typing one, until it has ten such mistakes; then they start afresh.

A definition and a completion are each timed from an edit to the answer, so the time includes the
edit's diagnostics. They are asked at the file's last use of a local variable, where a completion
has the most to parse. The edit for a completion begins a statement there, as typing does.
"""

import random
import re
import sys
import time
from statistics import median

from inputs import lua_files
from measuring import ROOT, cost_of, print_head, print_row

sys.path.append(str(ROOT / "tests/common"))
from lsp_client import Client, extent, point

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


def timed_request(client, change, method, position):
    start = time.perf_counter()
    client.change(URI, change)
    answer = client.ask(method, URI, position=position)
    seconds = time.perf_counter() - start
    if not any(item.get("detail") == "variable" or "uri" in item for item in answer):
        sys.exit(f"the {method} has no name")
    return seconds


def last_local_use(text):
    """The line and the column of the name in the last `return NAME` that has a `local NAME`."""
    *_, found = re.finditer(r"local (\w+) = .*\n(?:(?!.*\bend\b).*\n)*?\s*return (\1)\b", text)
    offset = found.start(2)
    return text.count("\n", 0, offset), offset - text.rindex("\n", 0, offset) - 1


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
    line, column = last_local_use(text)
    definitions, completions = [], []
    for _ in range(10 * rounds):
        definitions.append(timed_request(client, typing, "definition", point(line, column)))
        begun = {"range": extent(line, 0, line, 0), "text": "x "}
        completions.append(timed_request(client, begun, "completion", point(line, 1)))
        client.change(URI, {"range": extent(line, 0, line, 2), "text": ""})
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
        ("A definition after an edit, median", median(definitions)),
        ("A completion after an edit, median", median(completions)),
        ("With up to 10 mistakes, median", median(broken)),
        (f"With up to 10 mistakes, worst of {len(broken)}", max(broken)),
    ]:
        print_row(name, f"{seconds * 1e3:.1f}", f"{seconds / parse:.1f}×")
