"""docs/reference/api.md lists exactly the public names of the headers, as clang reads them."""

import functools
import json
import re
import shutil
import subprocess
import unittest
from collections.abc import Iterator
from typing import Any

from support import ROOT

CLANG = shutil.which("clang++-16") or shutil.which("clang++")
PAGE = ROOT / "docs/reference/api.md"

Declaration = dict[str, Any]
RECORDS = {"CXXRecordDecl", "EnumDecl"}
TEMPLATES = {
    "ClassTemplateDecl",
    "FunctionTemplateDecl",
    "VarTemplateDecl",
    "TypeAliasTemplateDecl",
}
NAMED = RECORDS | {
    "CXXConstructorDecl",
    "CXXMethodDecl",
    "EnumConstantDecl",
    "FieldDecl",
    "FunctionDecl",
    "TypeAliasDecl",
    "VarDecl",
}


@functools.cache
def namespaces() -> list[Declaration]:
    """Each `namespace plyx { ... }` of the public headers."""
    source = "".join(f'#include "{path}"\n' for path in sorted(ROOT.glob("include/plyx/*.hpp")))
    command = [str(CLANG), "-std=c++20", "-fsyntax-only", f"-I{ROOT}/include", "-xc++", "-"]
    command += ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=plyx"]
    dump = subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout
    return json.loads("[" + dump.replace("\n}\n{", "\n},\n{") + "]")


def public_parts(parent: Declaration) -> Iterator[Declaration]:
    is_public = parent.get("tagUsed") != "class"
    for part in parent.get("inner", []):
        if part["kind"] == "AccessSpecDecl":
            is_public = part["access"] == "public"
        elif is_public and not part.get("isImplicit"):
            if part["kind"] in TEMPLATES:
                part = next(inner for inner in part["inner"] if inner["kind"] in NAMED)
            if part["kind"] in NAMED and "name" in part:
                yield part


def declarations() -> Iterator[tuple[str, Declaration]]:
    """Each public declaration, with the name of its class, or "" in the namespace."""
    owners: dict[str, str] = {}
    bases = {
        record.get("name"): record
        for space in namespaces()
        for inner in space.get("inner", [])
        if inner.get("name") == "detail"
        for record in inner.get("inner", [])
        if record.get("completeDefinition")
    }

    def under(parent: Declaration, owner: str) -> Iterator[tuple[str, Declaration]]:
        for part in public_parts(parent):
            # A nested class may be defined after the class that declares it.
            home = owners.get(part.get("parentDeclContextId", ""), owner)
            if part["name"] == "Iterator" or (home != owner and part["kind"] not in RECORDS):
                continue
            if "parentDeclContextId" in part and part["parentDeclContextId"] not in owners:
                continue
            yield home, part
            if part["kind"] in RECORDS:
                name = owners[part["id"]] = f"{home}::{part['name']}".lstrip(":")
                yield from under(part, name)
                for base in part.get("bases", []):
                    inherited = bases.get(base["type"]["qualType"].removeprefix("detail::"))
                    if inherited and base["access"] == "public":
                        yield from under(inherited, name)

    for space in namespaces():
        if space["kind"] == "NamespaceDecl" and space["name"] == "plyx":
            yield from under(space, "")


def names_in_headers() -> set[str]:
    return {
        f"{owner}::{part['name']}".lstrip(":")
        for owner, part in declarations()
        if part["kind"] != "CXXConstructorDecl" and not re.match(r"operator\b|~", part["name"])
    }


def names_on_page() -> set[str]:
    """Reads `### `Class`` headings, and the first column: `name(...)` or `Name {member, ...}`."""
    names = set()
    owner = ""
    for line in PAGE.read_text().splitlines():
        if line.startswith("#"):
            heading = re.match(r"#+ `([\w:]+)", line)
            owner = heading[1] if heading else ""
            names.add(owner)
        elif line.startswith("| `"):
            for code in re.findall("`(.+?)`", line.split(" | ")[0]):
                entry = re.match(r"([\w:]+)(?:<.*?>)?(?: \{(.*)\})?", code)
                if entry and entry[1] != owner.split("::")[-1]:
                    name = f"{owner}::{entry[1]}".lstrip(":")
                    names.add(name)
                    names.update(f"{name}::{part}" for part in re.findall(r"\w+", entry[2] or ""))
    return names - {""}


@unittest.skipUnless(CLANG, "clang is missing")
class PublicNamesTest(unittest.TestCase):
    runs_under_sanitizers = False  # It runs none of our programs.

    def test_the_page_has_every_public_name(self) -> None:
        self.assertEqual(sorted(names_in_headers() - names_on_page()), [], f"add these to {PAGE}")

    def test_the_page_has_no_other_name(self) -> None:
        self.assertGreater(len(names_on_page()), 300)
        self.assertEqual(sorted(names_on_page() - names_in_headers()), [])

    def test_only_a_few_constructors_take_a_private_type(self) -> None:
        def takes_private_type(function: Declaration) -> bool:
            parameters = [p for p in function.get("inner", []) if p["kind"] == "ParmVarDecl"]
            return any("detail::" in p["type"]["qualType"] for p in parameters)

        found = {owner for owner, part in declarations() if takes_private_type(part)}
        # Generated code calls or inherits these, and std::function converts to a Document.
        self.assertEqual(found, {"AstTree", "AstUnion", "AstView", "Document", "Tables"})
