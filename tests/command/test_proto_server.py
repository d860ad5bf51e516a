"""`proto lsp`: the hooks of `plyx::serve`, across imported files."""

import random
import re

from lsp_client import Client, corners, point
from support import BIN, ProgramTest

SHAPES = """syntax = "proto3";
package geo;
// A place on a map.
message Point { enum Unit { METRE = 0; } }
"""
ROUTE = """syntax = "proto3";
package trip;
import "shapes.proto";
message Route {
  geo.Point start = 1;
}
"""


class ProtoServerTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.shapes = self.write("shapes.proto", SHAPES).as_uri()
        self.route = (self.dir / "route.proto").as_uri()
        self.client = Client([BIN / "proto", "lsp"]).initialize()
        self.addCleanup(self.client.close)
        self.assertEqual(self.client.open(self.route, ROUTE), [])

    def ask(self, method, line, column):
        return self.client.ask(method, self.route, position=point(line, column))

    def definitions(self):
        return [(one["uri"], corners(one["range"])) for one in self.ask("definition", 4, 8)]

    def test_definition_and_hover_reach_an_import_as_the_editor_has_it(self):
        self.assertEqual(self.definitions(), [(self.shapes, (3, 8, 3, 13))])
        self.assertEqual(
            self.ask("hover", 4, 8)["contents"]["value"], "// A place on a map.\nmessage Point"
        )
        self.client.open(self.shapes, "\n" + SHAPES)
        self.assertEqual(self.definitions(), [(self.shapes, (4, 8, 4, 13))])
        self.assertEqual(self.ask("definition", 4, 14), [])

    def test_a_syntax_error_is_the_only_error_and_leaves_the_definitions(self):
        errors = self.client.change(self.route, {"text": ROUTE + "message { Missing"})
        self.assertEqual({error["code"] for error in errors}, {"syntax"})
        self.assertEqual(self.definitions(), [(self.shapes, (3, 8, 3, 13))])

    def test_type_names_are_offered_only_where_a_type_can_come(self):
        def types(typed):
            self.client.change(self.route, {"text": ROUTE.replace("geo.Point start = 1;", typed)})
            items = self.ask("completion", 4, 2 + len(typed))
            return {
                (one["label"], corners(one["textEdit"]["range"])[1])
                for one in items
                if one["kind"] == 22
            }

        for typed, start in [("", 2), ("geo.P", 2), ("repeated R", 11), ("map<string, ", 14)]:
            expected = {(name, start) for name in ("Route", "geo.Point", "geo.Point.Unit")}
            self.assertEqual(types(typed), expected, typed)
        self.assertEqual(types("Route "), set())

    def test_a_document_is_checked_again_when_its_import_changes_on_disk_or_in_the_editor(self):
        def messages():
            return [one["message"] for one in self.client.diagnostics(self.route)]

        unknown = ["'geo.Point' is not defined in this file or its imports"]
        self.write("new", SHAPES.replace("Point", "Spot")).replace(self.dir / "shapes.proto")
        self.assertEqual(messages(), unknown)
        document = {"uri": self.shapes, "text": SHAPES}
        self.client.notify("textDocument/didOpen", textDocument=document)
        self.assertEqual(messages(), [])
        changes = [{"text": "package geo;"}]
        self.client.notify("textDocument/didChange", textDocument=document, contentChanges=changes)
        self.assertEqual(messages(), unknown)

    def test_formatting_gives_what_the_command_does(self):
        text = "message   A{optional A a=1;}"
        self.client.change(self.route, {"text": text})
        [edit] = self.client.ask("formatting", self.route, options={})
        _, start, _, end = corners(edit["range"])
        expected = self.run_program("proto", "format", self.write("a.proto", text)).stdout
        self.assertEqual(text[:start] + edit["newText"] + text[end:], expected)

    def test_every_request_is_answered_with_any_token_missing(self):
        text = ROUTE + 'message B { optional group G = 1 {} reserved "a", "b"; }\nenum E { A = 0; }'
        rng = random.Random(1)
        for token in re.finditer(r'"[^"]*"|\w+|\S', text):
            self.client.change(self.route, {"text": text[: token.start()] + text[token.end() :]})
            for method in ("definition", "hover", "completion"):
                self.ask(method, rng.randrange(8), rng.randrange(20))
        self.assertEqual(
            [one for one in self.client.passed if one["method"] == "window/showMessage"], []
        )
