"""Times plyx beside its peers, and prints the tables of docs/reference/performance.md."""

import argparse
import tempfile
from pathlib import Path

import antlr
import conflicts
import golang
import javascript
import latency
import pyoutline
import scaling
import startup
import streams
import throughput

OTHERS = {
    "antlr": antlr,
    "startup": startup,
    "scaling": scaling,
    "pyoutline": pyoutline,
    "javascript": javascript,
    "go": golang,
    "conflicts": conflicts,
    "streams": streams,
    "latency": latency,
}
PARTS = ["real", *throughput.CONTESTS, *OTHERS]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("build", type=Path, help="a build directory with the target `benchmarks`")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--without", nargs="+", default=[], metavar="PEER")
arguments = parser.parse_args()
build = arguments.build.resolve()
for part in arguments.only:
    if part in OTHERS:
        with tempfile.TemporaryDirectory() as scratch:
            OTHERS[part].compare(build, Path(scratch), arguments.rounds)
    elif part == "real":
        throughput.compare_on_real_languages(
            build / "tests/benchmarks", arguments.rounds, arguments.without
        )
    else:
        throughput.compare(part, build / "tests/benchmarks", arguments.rounds, arguments.without)
