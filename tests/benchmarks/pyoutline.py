"""Times pyoutline against `ast.parse`, over the standard library of the Python that runs this.

The time of pyoutline is the whole process: it starts,
loads or builds its tables, reads the files and prints. That of `ast.parse` is the calls
alone, on texts in memory and with the garbage collector off.
"""

import ast
import gc
import sysconfig
import time
import warnings
from pathlib import Path

from measuring import cost_of, least_seconds, print_head, print_row, timer


def library_texts() -> dict[Path, str]:
    """The files that are UTF-8 and valid Python."""
    texts = {}
    for path in sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py")):
        if "site-packages" not in path.parts:
            try:
                text = path.read_text(encoding="utf-8-sig")
                ast.parse(text)
            except (SyntaxError, ValueError):
                continue
            texts[path] = text
    return texts


def time_ast(texts):
    start = time.perf_counter()
    for text in texts:
        ast.parse(text)
    return time.perf_counter() - start


def compare(build, scratch, rounds):
    warnings.simplefilter("ignore")
    gc.disable()
    texts = library_texts()
    megabytes = sum(path.stat().st_size for path in texts) / 1e6
    command = [build / "bin" / "pyoutline", "--json", *texts]
    cost_of(*command, cache=scratch)
    times = least_seconds(
        rounds, lambda: time_ast(texts.values()), timer(*command, cache=scratch), timer(*command)
    )
    print_head(f"{len(texts)} Python files, {megabytes:.1f} MB", "ms", "against `ast.parse`")
    for name, seconds in zip(["`ast.parse`", "pyoutline", "pyoutline, no cache"], times):
        print_row(name, f"{seconds * 1e3:.0f}", f"{times[0] / seconds:.1f}×")
