"""Finds the fenced blocks of the README and the docs. Run, it writes their C++ as one program.

Each block must be one of these, and `test_docs.py` checks it in the order of its page:

- After a line `<!-- file: NAME -->`: it is written to NAME, for later blocks to use.
- After a line `<!-- from: PATH -->`: its lines stand in that file of the project.
- After a line `<!-- copy: PATH -->`: it is that whole file of the project, and is also written under
  the file's own name.
- `cpp`: a program with `int main()`, or statements that need only the includes below. It is
  run, and must print the `output` block that follows it, or else nothing.
- `console`: each line after `$ ` is run by bash, and must print the lines below it.
- `text`: a picture, and no snippet.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDES = [
    "chrono",
    "iostream",
    "map",
    "memory",
    "optional",
    "sstream",
    "string",
    "vector",
    "plyx/plyx.hpp",
]
BLOCK = re.compile(
    r"(?:^<!-- (file|from|copy): (.+?) -->\n)?^```(\w*)\n((?s:.*?))^```$", re.MULTILINE
)


@dataclass
class Block:
    page: Path
    line: int
    marker: str
    path: str
    language: str
    text: str

    @property
    def name(self):
        return re.sub(r"\W", "_", f"{self.page.relative_to(ROOT)}_{self.line}")

    @property
    def is_cpp(self):
        return self.language == "cpp" and not self.marker


def pages():
    return sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def blocks_of(page):
    text = page.read_text()
    return [
        Block(page, text.count("\n", 0, found.start(4)) + 1, *found.groups(""))
        for found in BLOCK.finditer(text)
    ]


def as_cpp(block):
    code = f'#line 1 "main.cpp"\n{re.sub(r"(?m)^#include.*", "", block.text)}'
    if "int main()" in code:
        code = code.replace("int main()", "void run()")
    else:
        code = f"void run() {{\n{code}}}"
    return f"namespace {block.name} {{\n{code}\n}}\n"


def program():
    blocks = [block for page in pages() for block in blocks_of(page) if block.is_cpp]
    includes = set(INCLUDES)
    for block in blocks:
        includes.update(re.findall(r"(?m)^#include <(.+)>", block.text))
    return "".join(
        [f"#include <{name}>\n" for name in sorted(includes)]
        + [as_cpp(block) for block in blocks]
        + ["int main(int, [[maybe_unused]] char** argv) {\n"]
        + [f'if (argv[1] == std::string("{b.name}")) {b.name}::run();\n' for b in blocks]
        + ["}\n"]
    )


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(program())
