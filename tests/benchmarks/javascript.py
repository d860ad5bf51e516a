"""Times examples/languages/javascript.plyx against acorn, each to a tree, over npm's scripts."""

import subprocess
from pathlib import Path

from measuring import HERE, ROOT, print_head, print_row
from throughput import best_runs

# The first has npm as Node's own packages install it, and the second has Debian's.
FOLDERS = [Path("/usr/lib/node_modules/npm"), Path("/usr/share/nodejs")]


def compare(build: Path, scratch: Path, rounds: int) -> None:
    folder = next(folder for folder in FOLDERS if folder.is_dir())
    listing = scratch / "files"
    listing.write_text("".join(f"{path}\n" for path in folder.rglob("*.js") if path.is_file()))
    peer = ["node", str(HERE / "peers/with_acorn.js")]
    scripts = subprocess.check_output([*peer, "scripts", str(listing)], text=True)
    listing.write_text(scripts)
    files = [Path(line) for line in scripts.splitlines()]

    grammar = ROOT / "examples/languages/javascript.plyx"
    ours = [build / "tests/benchmarks/files_to_trees", grammar, listing]
    best = best_runs({"plyx": ours, "acorn, warm": [*peer, "tree", listing]}, rounds)
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    print_head(f"{len(files)} JavaScript files, {megabytes:.1f} MB, to trees", "MB/s", "plyx is")
    for name, run in best.items():
        ratio = run.seconds / best["plyx"].seconds
        print_row(name, f"{megabytes / run.seconds:.0f}", f"{ratio:.2f}×")
