"""What `plyx lsp GRAMMAR` knows from `%scope`, `%define`, `%declare` and `%refer`."""

from lsp_client import Client, corners, point
from support import BIN, ROOT, ProgramTest

LUA = ROOT / "examples/languages/lua.plyx"
JOBS = r"""
t_ignore = ' \n'
t_NAME = '[a-z]+'
file   : job*
job    : 'job' NAME@name ['after' list@after] '{' (let | run)* '}'
list   : NAME+ % ','@items
let    : 'let' NAME@name ';'
run    : 'run' NAME@argument ';'
%scope job
%define function job.name
%refer function job.after.items
%declare variable let.name
%refer variable run.argument
"""
DOC = "file:///doc"


class NamesTest(ProgramTest):
    def serve(self, grammar):
        self.client = Client([BIN / "plyx", "lsp", grammar]).initialize()
        self.addCleanup(self.client.close)

    def type(self, text):
        """Opens the text, with the cursor at its `|`. Returns its diagnostics."""
        before = text.partition("|")[0].split("\n")
        self.cursor = point(len(before) - 1, len(before[-1].encode("utf-16-le")) // 2)
        return self.client.open(DOC, text.replace("|", ""))

    def ask(self, method, **params):
        return self.client.ask(method, DOC, position=self.cursor, **params)

    def starts(self, method, **params):
        return [corners(one["range"])[:2] for one in self.ask(method, **params)]

    def names_offered(self, text):
        self.type(text)
        return sorted(item["label"] for item in self.ask("completion") if "detail" in item)

    def rename(self, name):
        return self.client.call(
            "textDocument/rename", textDocument={"uri": DOC}, position=self.cursor, newName=name
        )

    def test_definition_and_references_follow_the_scopes_in_a_broken_document_too(self):
        self.serve(LUA)
        for rest in ("", "\nif ("):
            self.type("local a = '😀' local a = a\r\ndo local a end\r\nprint(a|, a)" + rest)
            self.assertEqual(self.starts("definition"), [(0, 21)])
            uses = self.starts("references", context={"includeDeclaration": False})
            self.assertEqual(uses, [(2, 6), (2, 9)])
            self.assertCountEqual(self.starts("references"), [(0, 21), *uses])

    def test_a_global_has_references_but_no_definition_hover_or_rename(self):
        self.serve(LUA)
        self.type("|g() do local g g() end g()")
        self.assertEqual(self.starts("references"), [(0, 0), (0, 23)])
        self.assertEqual(
            [self.ask(one) for one in ("definition", "hover", "prepareRename")], [[], None, None]
        )
        self.assertIn("not defined", self.rename("h")["error"]["message"])

    def test_a_hover_has_the_defining_line_and_its_comments(self):
        self.serve(LUA)
        self.type(
            "-- Not this.\n\ndo\n  -- Adds.\n  -- Twice.\n  local function add(a)\n  end\n  a|dd() end"
        )
        self.assertEqual(
            self.ask("hover")["contents"]["value"], "-- Adds.\n-- Twice.\nlocal function add(a)"
        )

    def test_a_rename_edits_each_use_or_says_what_it_would_capture_or_hide(self):
        self.serve(LUA)
        self.type("local |a\nlocal b\nprint(a)")
        self.assertEqual(corners(self.ask("prepareRename")), (0, 6, 0, 7))
        edits = self.rename("c")["result"]["changes"][DOC]
        self.assertEqual(
            [(corners(one["range"]), one["newText"]) for one in edits],
            [((0, 6, 0, 7), "c"), ((2, 6, 2, 7), "c")],
        )
        self.assertRegex(self.rename("b")["error"]["message"], "^line 3: .*line 2: .*hide")
        self.assertRegex(self.rename("print")["error"]["message"], "^line 3: .*'print'")
        for name in ("end", "a b", "", "1"):
            self.assertIn("cannot be a name", self.rename(name)["error"]["message"])

    def test_completion_has_the_visible_names_of_the_kinds_that_can_come(self):
        self.serve(LUA)
        for text, names in [
            ("local a do local b end local c = a|", ["a"]),
            ("local a function f(p) local b | end local z", ["a", "b", "p"]),
            ("local a function f(p) local b |", ["a", "b", "p"]),
            ("local a function f(p) return 1 + | end", ["a", "p"]),
            ("local abc do local abd\n ab|\n end", ["abc", "abd"]),
            ("local a do local b = x| end", ["a"]),
            ("local a for i = 1, 2 do print(|", ["a", "i"]),
            ("local a ::top:: goto |", ["top"]),
            ("local a local |", []),
            ("local a a.|", []),
            ("local a -- a|", []),
        ]:
            with self.subTest(text):
                self.assertEqual(self.names_offered(text), names)

    def test_a_word_that_is_begun_may_become_a_name_of_another_kind(self):
        grammar = """t_ignore = ' '  t_NAME = '[a-z]+'
            file : (def | call | var)*   def : 'def' NAME ';'   call : NAME '(' ')'   var : NAME
            %define function def.name  %refer function call.name  %refer variable var.name"""
        self.serve(self.write("g.plyx", grammar))
        self.assertEqual(self.names_offered("def foo; fo|"), ["foo"])

    def test_completion_follows_a_path_of_labels(self):
        self.serve(self.write("g.plyx", JOBS))
        self.assertEqual(self.names_offered("job a { let x; } job b after a, | { }"), ["a", "b"])
        self.assertEqual(self.names_offered("job a { let x; run | ; let y; }"), ["x"])

    def test_unknown_and_duplicate_names_are_warnings_beside_the_errors(self):
        for algorithm in ("lalr", "glr"):
            self.serve(self.write("g.plyx", JOBS + f"%algorithm {algorithm}"))
            found = self.type("job a { run x; } job a { ")
            self.assertEqual(
                [(one["severity"], one["code"]) for one in found],
                [(1, "syntax"), (2, "unknown-name"), (2, "duplicate-name")],
            )
        self.assertEqual(
            corners(found[2]["relatedInformation"][0]["location"]["range"]), (0, 4, 0, 5)
        )

    def test_a_grammar_may_gain_its_names_while_it_is_served(self):
        grammar = self.write("g.plyx", JOBS.partition("%scope")[0])
        self.serve(grammar)
        self.assertEqual(self.type("job a after |a, b { }"), [])
        self.assertEqual(self.starts("definition"), [])
        self.write("new", JOBS).replace(grammar)
        self.assertEqual([one["code"] for one in self.client.diagnostics(DOC)], ["unknown-name"])
        self.assertEqual(self.starts("definition"), [(0, 4)])
