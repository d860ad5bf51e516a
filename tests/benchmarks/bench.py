"""Times plyx beside its peers, and prints the tables of docs/performance.md."""

import argparse
from pathlib import Path

import throughput

PARTS = [*throughput.CONTESTS]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("build", type=Path, help="a build directory with the target `benchmarks`")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--without", nargs="+", default=[], metavar="PEER")
arguments = parser.parse_args()
programs = arguments.build.resolve() / "tests" / "benchmarks"
for part in arguments.only:
    throughput.compare(part, programs, arguments.rounds, arguments.without)
