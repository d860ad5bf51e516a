"""Times examples/languages/go.plyx against go/parser, each to a tree, over Go's standard library."""

import os
import subprocess
from pathlib import Path

from measuring import HERE, ROOT, print_head, print_row
from throughput import best_runs

GO = Path("/usr/lib/go-1.19")


def compare(build: Path, scratch: Path, rounds: int) -> None:
    paths = (GO / "src").resolve().rglob("*.go")
    files = sorted(path for path in paths if path.is_file() and "testdata" not in path.parts)
    listing = scratch / "files"
    listing.write_text("\n".join(map(str, files)))
    peer = scratch / "with_go"
    command = [GO / "bin/go", "build", "-o", peer, HERE / "peers/with_go.go"]
    subprocess.run(command, env={**os.environ, "GOCACHE": str(scratch / "cache")}, check=True)

    grammar = ROOT / "examples/languages/go.plyx"
    ours = [build / "tests/benchmarks/files_to_trees", grammar, listing, "imports", "declarations"]
    best = best_runs({"plyx": ours, "`go/parser`": [peer, listing]}, rounds)
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    print_head(f"{len(files)} Go files, {megabytes:.0f} MB, to trees", "MB/s", "plyx is")
    for name, run in best.items():
        ratio = run.seconds / best["plyx"].seconds
        print_row(name, f"{megabytes / run.seconds:.0f}", f"{ratio:.2f}×")
