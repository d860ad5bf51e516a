"""Runs one module of tests for CTest: `run.py MODULE`.

A test skips where its oracle is not installed. With PLYX_NO_SKIPS set, as in CI, that is a failure.
"""

import os
import re
import sys
import unittest

SKIPPED = 77
# No package cures these.
EXCUSED = re.compile(r"sanitiz|outside test data|cannot trace here|optimized build")


def status_of(result, forbids_skips):
    if not result.wasSuccessful() or result.testsRun + len(result.skipped) == 0:
        return 1
    missing = [(test, why) for test, why in result.skipped if not EXCUSED.search(why)]
    if forbids_skips and missing:
        for test, why in missing:
            print(f"may not be skipped: {test}: {why}", file=sys.stderr)
        return 1
    return SKIPPED if missing or len(result.skipped) >= result.testsRun else 0


if __name__ == "__main__":
    try:
        outcome = unittest.main(module=None, verbosity=2, exit=False).result
    except unittest.SkipTest as reason:
        outcome = unittest.TestResult()
        outcome.addSkip(sys.argv[1], str(reason))
    sys.exit(status_of(outcome, bool(os.environ.get("PLYX_NO_SKIPS"))))
