"""Runs Python tests, as CTest does: `run.py FOLDER.MODULE[.CLASS[.TEST]]`, from `tests/`.

A test is skipped where its oracle or its outside data is missing. Each such test is printed on a
line that starts with `skipped:`, which `.ci/run` collects, and the exit status tells CTest of it.
"""

import sys
import unittest
from pathlib import Path

from support import is_sanitized

SKIPPED = 77


class Loader(unittest.TestLoader):
    """Leaves out the classes that cannot run on the build under test."""

    deselected = 0

    def getTestCaseNames(self, test_class):
        names = super().getTestCaseNames(test_class)
        if getattr(test_class, "runs_under_sanitizers", True) or not is_sanitized():
            return names
        for name in names:
            print(f"deselected under a sanitizer: {test_class.__name__}.{name}")
        self.deselected += len(names)
        return []


def main():
    sys.path.append(str(Path(__file__).resolve().parents[1]))
    loader = Loader()
    try:
        result = unittest.main(module=None, testLoader=loader, verbosity=2, exit=False).result
    except unittest.SkipTest as reason:
        result = unittest.TestResult()
        result.addSkip(sys.argv[1], str(reason))
    for test, reason in result.skipped:
        print(f"skipped: {test}: {reason}")
    if not result.wasSuccessful():
        return 1
    if result.skipped:
        return SKIPPED
    return 0 if result.testsRun or loader.deselected else "no test was found"


if __name__ == "__main__":
    sys.exit(main())
