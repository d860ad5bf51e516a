"""The benchmark's inputs: real C headers, Lua and SQL, and seeded texts of the other languages."""

import json
import random
import subprocess
import tempfile
from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"
SIZE = 10_500_000
WORDS = [
    "the",
    "of",
    "parser",
    "token",
    "state",
    "table",
    "value",
    "error",
    "grammar",
    "rule",
    "quick",
    "brown",
    "number",
    "line",
    "input",
    "stream",
    "buffer",
    "result",
    "index",
    "weather",
    "garden",
    "morning",
    "yesterday",
    "delivered",
    "Zürich",
    "café",
]


def fill(make_piece, separator=""):
    pieces, size = [], 0
    while size < SIZE:
        pieces.append(make_piece())
        size += len(pieces[-1])
    return separator.join(pieces)


def phrase(rng, most):
    return " ".join(rng.choices(WORDS, k=rng.randint(1, most)))


def record(rng):
    fields = {
        "id": rng.randrange(10**9),
        "name": phrase(rng, 3),
        "text": phrase(rng, 24) + rng.choice(["", "\n"]),
        "url": f"https://example.org/{rng.choice(WORDS)}/{rng.randrange(10**6)}",
        "score": round(rng.random() * 100, 2),
        "verified": rng.random() < 0.5,
        "reply_to": rng.choice([None, rng.randrange(10**9)]),
        "tags": rng.choices(WORDS, k=rng.randrange(5)),
        "user": {"screen_name": rng.choice(WORDS), "followers": rng.randrange(5000)},
    }
    return {name: value for name, value in fields.items() if rng.random() < 0.85}


def records(rng, **layout):
    return "[" + fill(lambda: json.dumps(record(rng), ensure_ascii=False, **layout), ",") + "]"


def coordinates(rng):
    def point():
        return f"[{rng.uniform(-180, 180):.{rng.randint(2, 8)}f},{rng.uniform(-90, 90):.{rng.randint(2, 8)}f}]"

    return "[" + fill(point, ",") + "]"


def expression(rng, depth, atom):
    if depth == 0 or rng.random() < 0.25:
        return atom()
    text = rng.choice([" + ", " - ", "*", "/", " * "]).join(
        expression(rng, depth - 1, atom) for _ in range(2)
    )
    return f"({text})" if rng.random() < 0.3 else text


def arithmetic(rng):
    return fill(
        lambda: expression(rng, 5, lambda: str(rng.randrange(10 ** rng.randint(1, 5)))) + ";\n"
    )


def php(rng):
    def name():
        return rng.choice(WORDS[:-2])

    def atom():
        text = f'"{phrase(rng, 6)}{rng.choice(["", f" ${name()}"])}"'
        return rng.choice(
            [f"${name()}", f"${name()}", str(rng.randrange(1000)), text, f"{name()}(${name()}, 2)"]
        )

    def line():
        value = expression(rng, 2, atom)
        comment = rng.choice(["", "", "", f" // {phrase(rng, 8)}", f" /* {phrase(rng, 8)} */"])
        return (
            rng.choice([f"${name()} = {value};", f"echo {value};", f"{name()}({value});"])
            + comment
            + "\n"
        )

    return "<?php\n" + fill(line)


def c_headers(_):
    paths = sorted(
        path
        for pattern in ("*.h", "linux/*.h", "*/bits/*.h")
        for path in Path("/usr/include").glob(pattern)
    )
    text = "".join(data.decode() for path in paths if (data := path.read_bytes()).isascii())
    return text * (SIZE // len(text) + 1)


def lua_files(_):
    """Each file of Debian's nmap-common, as the body of a function."""
    paths = sorted(Path("/usr/share/nmap").rglob("*"))
    bodies = [path.read_bytes() for path in paths if path.suffix in (".lua", ".nse")]
    return b"".join(b"f = function(...)\n%s\nend\n" % body for body in bodies)


def sql_statements(programs):
    """Those statements of SQLite's tests that parse with every keyword reserved, over and over."""
    lines = (SHARED / "languages/sqlite/statements.jsonl").read_text().splitlines()
    # A statement may lack its `;`, or end in a comment.
    texts = [json.loads(line).rstrip("; \n") + "\n;\n" for line in lines]
    with tempfile.TemporaryDirectory() as directory:
        paths = [Path(directory, str(i)) for i in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text)
        command = [programs / "../../bin/plyx", "parse", programs / "sql.plyx", "--json", *paths]
        trees = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
    text = "".join(text for text, tree in zip(texts, trees, strict=True) if tree != b"null")
    return text * (SIZE // len(text) + 1)


# By name: the language, and what makes the text.
INPUTS = {
    "indented JSON": ("json", lambda rng: records(rng, indent=4)),
    "minified JSON": ("json", lambda rng: records(rng, separators=(",", ":"))),
    "numeric JSON": ("json", coordinates),
    "C headers": ("c", c_headers),
    "expressions": ("expr", arithmetic),
    "PHP": ("php", php),
}
# These are made from the directory of the programs, and not from random numbers.
REAL_INPUTS = {"Lua": ("lua", lua_files), "SQL": ("sql", sql_statements)}
# The same text as "Lua", for the example's grammar with its EBNF and its labels.
EXAMPLE_INPUTS = {"lua.plyx": ("example_lua", lua_files)}
SMALL_INPUTS = {
    "40 B of JSON": ("json", lambda _: '{"id": 17, "tags": ["a", "bc"], "x":2.5}'),
    "40 B expression": ("expr", lambda _: "12 * (345 - 67) + 8900 / (4 + 1) - 2*33;"),
}


def path_of(name, directory):
    """Makes the input if it is not there yet."""
    path = directory / (name.replace(" ", "_") + ".input")
    if not path.exists():
        text = (INPUTS | REAL_INPUTS | EXAMPLE_INPUTS | SMALL_INPUTS)[name][1](
            directory if name in REAL_INPUTS else random.Random(1)
        )
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
