"""To a tree: plyx beside ANTLR's C++ runtime, on the same `.g4` files.

It needs `antlr4` on the PATH, from an environment that also has the runtime and the JDK's sources:

    micromamba create -n antlr -c conda-forge antlr=4.13 antlr-cpp-runtime=4.13
"""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from inputs import SHARED, path_of
from measuring import HERE, print_head, print_row
from throughput import run

SQL_SIZE = 2_000_000
# Java's grammar has two predicates, which only refuse some wrong programs. Both sides go without.
TARGET_CODE = re.compile(r"\{ this\.\w+\(\) \}\?|superClass = \w+;")


@dataclass
class Workspace:
    build: Path
    antlr: Path  # the environment's prefix
    scratch: Path

    @property
    def programs(self) -> Path:
        return self.build / "tests/benchmarks"


def json_text(workspace: Workspace, _grammar: Path) -> bytes:
    return path_of("minified JSON", workspace.programs).read_bytes()


def java_util(workspace: Workspace, _grammar: Path) -> bytes:
    with zipfile.ZipFile(workspace.antlr / "lib/jvm/lib/src.zip") as sources:
        names = [
            name for name in sources.namelist() if re.match(r"java\.base/java/util/.*\.java", name)
        ]
        return b"\0".join(sources.read(name) for name in sorted(names))


def sql_text(workspace: Workspace, grammar: Path) -> bytes:
    """Those statements of SQLite's tests that the grammar takes, as one script."""
    lines = (SHARED / "languages/sqlite/statements.jsonl").read_text().splitlines()
    # A statement may lack its `;`, or end in a comment.
    texts = [json.loads(line).rstrip("; \n") + "\n;\n" for line in lines]
    for number, text in enumerate(texts):
        (workspace.scratch / str(number)).write_text(text)
    command = [
        workspace.build / "bin/plyx",
        "parse",
        grammar,
        "--quiet",
        *map(str, range(len(texts))),
    ]
    errors = subprocess.run(command, cwd=workspace.scratch, capture_output=True, check=False).stderr
    refused = {int(number) for number in re.findall(rb"(?m)^(\d+):\d+:\d+: error", errors)}
    script = "".join(text for number, text in enumerate(texts) if number not in refused).encode()
    return script * max(round(SQL_SIZE / len(script)), 1)


@dataclass
class Language:
    name: str
    files: list[str]  # in the shared archive; the parser comes last
    start: str
    make_input: Callable[[Workspace, Path], bytes]


LANGUAGES = [
    Language("JSON", ["json/JSON.g4"], "json", json_text),
    Language(
        "Java", ["java/java/JavaLexer.g4", "java/java/JavaParser.g4"], "compilationUnit", java_util
    ),
    Language(
        "SQLite", ["sql/sqlite/SQLiteLexer.g4", "sql/sqlite/SQLiteParser.g4"], "parse", sql_text
    ),
]


def unpack(language: Language, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(SHARED / "antlr/grammars.tar.xz") as archive:
        for member in archive:
            if member.name.removeprefix("./") in language.files and (
                file := archive.extractfile(member)
            ):
                (folder / Path(member.name).name).write_text(
                    TARGET_CODE.sub("", file.read().decode())
                )
    return [folder / Path(name).name for name in language.files]


def build_peer(language: Language, grammars: list[Path], workspace: Workspace) -> Path:
    """Generates ANTLR's parser, and compiles it as plyx was compiled."""
    folder, prefix, name = grammars[0].parent, workspace.antlr, language.name
    program = folder / "peer"
    if program.exists():
        return program
    generate = [
        prefix / "bin/antlr4",
        "-Dlanguage=Cpp",
        "-no-listener",
        *(path.name for path in grammars),
    ]
    subprocess.run(generate, cwd=folder, check=True)
    (folder / "main.cpp").write_text(
        f'#include "{name}Lexer.cpp"\n#include "{name}Parser.cpp"\n#include "{HERE}/peers/antlr_main.inc"\n'
    )
    cache = (workspace.build / "CMakeCache.txt").read_text()
    compiler = re.findall(r"(?m)^CMAKE_CXX_COMPILER:\w+=(.*)", cache)[0]
    subprocess.run(
        [compiler, "-std=c++20", "-O3", "-DNDEBUG", "-w", f"-I{prefix}/include/antlr4-runtime"]
        + [
            f"-DLEXER={name}Lexer",
            f"-DPARSER={name}Parser",
            f"-DSTART={language.start}",
            "main.cpp",
        ]
        + [f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lantlr4-runtime", "-o", program],
        cwd=folder,
        check=True,
    )
    return program


def compare_on(language: Language, workspace: Workspace, rounds: int) -> None:
    """ANTLR takes so long that it gets one round. All must build the same tree."""
    folder = workspace.programs / "antlr" / language.name
    grammars = unpack(language, folder)
    peer = build_peer(language, grammars, workspace)
    text = folder / "input"
    if not text.exists():
        text.write_bytes(language.make_input(workspace, grammars[-1]))
    command = [workspace.programs / "with_g4", grammars[-1], language.start, text]
    ours = min((run(command) for _ in range(rounds)), key=lambda one: one.seconds)
    cells = [f"{ours.seconds:.3f} s, {ours.kib / 1024:.0f} MiB"]
    for mode in ("ll", "sll"):
        theirs = run([peer, mode, text])
        if theirs.result != ours.result:
            sys.exit(f"ANTLR's {mode} built another tree of {text} than plyx")
        cells.append(f"{theirs.seconds:.2f} s, {theirs.kib / 1024:.0f} MiB")
        cells.append(f"{theirs.seconds / ours.seconds:.1f}× in {ours.kib / theirs.kib:.0%}")
    print_row(f"{language.name}, {text.stat().st_size / 1e6:.1f} MB", *cells)


def compare(build: Path, scratch: Path, rounds: int) -> None:
    tool = shutil.which("antlr4")
    if tool is None or not SHARED.is_dir():
        print(f"\nThe contest with ANTLR is left out: see {__file__}.")
        return
    print_head("To a tree", "plyx", "ANTLR", "plyx is", "ANTLR, SLL first", "plyx is")
    for language in LANGUAGES:
        compare_on(language, Workspace(build, Path(tool).parents[1], scratch), rounds)
