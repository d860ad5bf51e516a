"""What the tests that build other projects against plyx share."""

import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import BIN, ROOT, ProgramTest

BUILD = BIN.parent
STRICT = [
    "-Wall",
    "-Wextra",
    "-Wpedantic",
    "-Wshadow",
    "-Wconversion",
    "-Wmissing-declarations",
    "-Werror",
]
CALC = r"""
#include <iostream>
#include <plyx/plyx.hpp>
int main() {
    plyx::Spec g;
    g.token<int>("NUMBER", R"(\d+)");
    g.rule("product : NUMBER '*' NUMBER", [](int a, int b) { return a * b; });
    std::cout << g.build<int>().parse("6*7");
}
"""


def setting(name):
    """A cache variable of the build under test."""
    return re.search(rf"(?m)^{name}:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text())[1]


def compiler():
    """The compiler with the flags, such as a sanitizer's, that the library was built with."""
    return [setting("CMAKE_CXX_COMPILER"), *shlex.split(setting("CMAKE_CXX_FLAGS"))]


def compiled_files():
    """Each source that the build under test has compiled, with its object file."""
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        compiled = Path(entry["directory"]) / words[words.index("-o") + 1]
        if compiled.exists():
            yield entry["file"], compiled


def symbols_of(*arguments, kinds=None):
    """The demangled names that `nm` lists, or those of them with one of these letters."""
    listing = subprocess.run(["nm", "-C", *arguments], capture_output=True, text=True, check=True)
    found = re.findall(r"(?m)^[0-9a-f ]{8,16} (\w) (.+)", listing.stdout)
    return {name for kind, name in found if kinds is None or kind in kinds}


@functools.cache
def installation():
    directory = tempfile.TemporaryDirectory(prefix="plyx prefix ")
    command = [setting("CMAKE_COMMAND"), "--install", BUILD, "--prefix", directory.name]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return directory


def installed():
    return Path(installation().name)


class ProjectTest(ProgramTest):
    def call(self, *command, ok=True, env=None):
        """Returns all that the command printed."""
        result = subprocess.run(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            cwd=self.dir,
            env={**os.environ, "PLYX_CACHE_DIR": "off", **(env or {})},
            check=False,
        )
        self.assertEqual(result.returncode == 0, ok, result.stdout[-4000:])
        return result.stdout

    def configure(self, source, *options, build="the build", ok=True):
        same_compiler = [f"-D{v}={setting(v)}" for v in ("CMAKE_CXX_COMPILER", "CMAKE_CXX_FLAGS")]
        cmake = setting("CMAKE_COMMAND")
        return self.call(cmake, "-S", source, "-B", build, *same_compiler, *options, ok=ok)

    def build(self, *options, ok=True):
        jobs = f"-j{min(os.cpu_count(), 4)}"
        return self.call(setting("CMAKE_COMMAND"), "--build", "the build", jobs, *options, ok=ok)


class ConsumerTest(ProjectTest):
    """Checks a copy of plyx by building a real program on it."""

    def check_embed(self, *options):
        shutil.copytree(ROOT / "examples" / "embed", self.dir / "my app")
        self.configure("my app", *options)
        self.build()
        embed = self.dir / "the build" / "embed"
        self.assertEqual(self.call(embed, 'price < 10 and name in ["pear", "cheese"]'), "pear\n")
        self.assertIn("filter:1:8: error:", self.call(embed, "price <", ok=False))

    def check_pkg_config(self, prefix):
        libraries = prefix / setting("CMAKE_INSTALL_LIBDIR")
        env = {
            "PKG_CONFIG_PATH": str(libraries / "pkgconfig"),
            "LD_LIBRARY_PATH": str(libraries),
        }
        flags = shlex.split(self.call("pkg-config", "--cflags", "--libs", "plyx", env=env))
        self.call(*compiler(), self.write("calc.cpp", CALC), *flags, "-o", "calc")
        self.assertEqual(self.call("./calc", env=env), "42")
        return flags
