"""Times pyoutline against `ast.parse`, over the standard library of the Python that runs this.

Usage: pyoutline.py PATH/TO/pyoutline

Each figure is the least CPU time of several runs. That of pyoutline is the whole process: it
starts, loads or builds its tables, reads the files and prints. That of `ast.parse` is the calls
alone, on texts in memory and with the garbage collector off.
"""

import ast
import gc
import os
import resource
import subprocess
import sys
import sysconfig
import tempfile
import time
import warnings
from pathlib import Path

RUNS = 3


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


def time_ast(texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        ast.parse(text)
    return time.process_time() - start


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_pyoutline(program: str, paths: list[Path], cache: str) -> float:
    start = children_time()
    subprocess.run(
        [program, "--json", *paths],
        stdout=subprocess.DEVNULL,
        env={**os.environ, "PLYX_CACHE_DIR": cache},
        check=True,
    )
    return children_time() - start


def main(program: str) -> None:
    warnings.simplefilter("ignore")
    gc.disable()
    texts = library_texts()
    megabytes = sum(path.stat().st_size for path in texts) / 1e6
    print(f"Python {sys.version.split()[0]}: {len(texts)} files, {megabytes:.1f} MB")

    baseline = min(time_ast(list(texts.values())) for _ in range(RUNS))
    print(f"{'ast.parse':28}{baseline:7.3f} s")
    with tempfile.TemporaryDirectory() as directory:
        for label, cache in (("tables cached", directory), ("tables built", "off")):
            seconds = min(
                time_pyoutline(program, list(texts), cache) for _ in range(RUNS + 1)
            )
            print(
                f"{'pyoutline, ' + label:28}{seconds:7.3f} s{baseline / seconds:7.1f}x"
            )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
