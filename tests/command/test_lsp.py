"""`plyx lsp GRAMMAR` and `php --lsp`: the protocol, and what it offers for a language."""

import random
import re

from lsp_client import Client, corners, extent, framed, point
from support import BIN, ROOT, ProgramTest

GRAMMAR = r"""
t_ignore = ' \n'
t_ignore_COMMENT = r'#.*|/\*(?s:.*?)\*/'
t_NAME = '[a-z]+' -> keywords(STOP='stop')
t_STRING = '"[^"]*"'
file : item*
item : job | 'run' STRING ';' | STOP ';' | lone ';'
job  : 'job' NAME@name '{' item* '}'
lone : NAME
%highlight string STRING
%outline function job
%outline variable lone
"""
DOC = "file:///doc.jobs"
NESTING = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class ServerTest(ProgramTest):
    def launch(self, program, *arguments):
        client = Client([BIN / program, *arguments], cwd=self.dir)
        self.addCleanup(client.close)
        return client

    def serve(self, grammar=GRAMMAR, capabilities=None):
        self.write("g.plyx", grammar)
        return self.launch("plyx", "lsp", "g.plyx").initialize(capabilities)


class ProtocolTest(ServerTest):
    def test_the_order_of_initialize_shutdown_and_exit(self):
        client = self.launch("plyx", "lsp")
        self.assertEqual(client.call("shutdown")["error"]["code"], -32002)
        client.initialize()
        self.assertEqual(client.call("initialize")["error"]["code"], -32600)
        self.assertIsNone(client.call("shutdown")["result"])
        self.assertEqual(client.call("textDocument/foldingRange")["error"]["code"], -32600)
        client.notify("exit")
        self.assertEqual(client.process.wait(timeout=60), 0)

    def test_an_end_without_shutdown_has_the_status_1(self):
        client = self.serve()
        client.notify("exit")
        self.assertEqual(client.process.wait(timeout=60), 1)
        client = self.serve()
        client.write(b"Content-Length: 90\r\n\r\n{")
        self.assertEqual(client.close(), 1)

    def test_a_bad_message_gets_its_error_and_the_server_goes_on(self):
        client = self.serve()
        client.open(DOC, "stop;")
        deep = b"[" * 20_000 + b"]" * 20_000
        for data, code in [
            (framed(b"{"), -32700),
            (framed(b""), -32700),
            (framed(b'"\xff"'), -32700),
            (b"Content-Length: ten\r\n\r\n{}", -32700),
            (b"Content-Length: -1\r\n\r\n{}", -32700),
            (b"Content-Type: text\r\n\r\n{}", -32700),
            (b"Content-Length: 2\r\n\r\n{ }", -32700),
            (b"Content-Length: 70000000\r\n\r\n" + b"x" * 9000, -32600),
            (b"Content-Length: " + b"9" * 30 + b"\r\n\r\n", -32600),
            (framed([]), -32600),
            (framed(deep), -32600),
            (framed(b'{"jsonrpc":"2.0","method":"shutdown","id":%s}' % deep), -32600),
            (framed({"id": 1, "method": "shutdown"}), -32600),
            (framed({"jsonrpc": "2.0", "id": 1, "method": 5}), -32600),
            (framed(b'{"jsonrpc":"2.0","id":"a","method":"$/new","params":%s}' % deep), -32601),
            (framed({"jsonrpc": "2.0", "id": 1, "method": "textDocument/moniker"}), -32601),
            (framed({"jsonrpc": "2.0", "id": 1, "method": "textDocument/completion"}), -32602),
        ]:
            with self.subTest(data[:60]):
                client.write(data)
                self.assertEqual(client.response()["error"]["code"], code)
                self.assertEqual(client.ask("foldingRange", DOC), [])

    def test_other_headers_and_unknown_notifications_are_passed_over(self):
        client = self.serve()
        client.notify("new/method")
        client.write(framed({"jsonrpc": "2.0", "id": 3, "result": None}))
        body = b'{"jsonrpc":"2.0","id":"x","method":"shutdown"}'
        client.write(b"content-length:%d\r\nContent-Type: a/b\r\n\r\n%s" % (len(body), body))
        self.assertEqual(client.response(), {"jsonrpc": "2.0", "id": "x", "result": None})
        self.assertEqual(client.passed, [])

    def test_a_place_that_is_in_no_document_is_refused(self):
        client = self.serve()
        client.open(DOC, "stop;")
        for uri, position in [
            ("x", point(0, 0)),
            (self.dir.as_uri(), point(0, 0)),
            (DOC, point(-1, 0)),
        ]:
            answer = client.call(
                "textDocument/completion", textDocument={"uri": uri}, position=position
            )
            self.assertEqual(answer["error"]["code"], -32602)
        changes = [{"text": "?"}, {"range": extent(0, 3, 0, 1), "text": ""}]
        client.notify("textDocument/didChange", textDocument={"uri": DOC}, contentChanges=changes)
        self.assertIn("ends before", client.notification("window/showMessage")["message"])
        self.assertEqual(client.change(DOC, {"range": extent(0, 99, 1, 0), "text": "stop;"}), [])
        self.assertEqual(len(client.colours(DOC)), 4)

    def test_it_takes_the_options_that_vs_code_passes(self):
        self.write("g.plyx", GRAMMAR)
        for arguments in (
            ["--stdio", "--clientProcessId=1"],
            ["g.plyx", "--clientProcessId", "1", "--stdio"],
        ):
            client = self.launch("plyx", "lsp", *arguments).initialize()
            self.assertEqual(len(client.open(DOC, "?")), 1)

    def test_a_place_past_the_last_line_is_the_end_of_the_text(self):
        client = self.serve()
        client.open(DOC, "stop;\nrun")
        self.assertEqual(client.change(DOC, {"range": extent(1, 0, 7, 3), "text": "stop;"}), [])
        self.assertEqual(client.change(DOC, {"range": extent(9, 0, 9, 0), "text": "stop;"}), [])
        self.assertEqual([colour[:2] for colour in client.colours(DOC)][-2:], [(1, 5), (1, 9)])
        item, *_ = client.ask("completion", DOC, position=point(5, 5))
        self.assertEqual(corners(item["textEdit"]["range"]), (1, 10, 1, 10))

    def test_half_of_a_surrogate_pair_is_one_replacement_character(self):
        client = self.serve()
        client.open(DOC, 'run "\udc00😀\\ud800";')
        for edit, size in [
            ({"range": extent(0, 5, 0, 5), "text": "\ud83d"}, 12),
            ({"range": extent(0, 8, 0, 9), "text": ""}, 11),
        ]:
            self.assertEqual(client.change(DOC, edit), [])
            self.assertEqual(client.colours(DOC)[1], (0, 4, size, "string"))
        (error,) = client.change(DOC, {"text": "\ud83d"})
        self.assertIn("\ufffd", error["message"])

    def test_bytes_that_are_no_utf_8_do_not_lose_their_message(self):
        client = self.serve()
        params = b'{"textDocument":{"uri":"a","text":"run \\"\xe9\xed\xa0\x80\\";"}}'
        client.write(
            framed(b'{"jsonrpc":"2.0","method":"textDocument/didOpen","params":%s}' % params)
        )
        self.assertEqual(client.colours("a")[1], (0, 4, 4, "string"))

    def test_a_file_that_is_not_open_is_read_from_the_disk(self):
        client = self.serve()
        uri = self.write("closed.jobs", "job a { stop }").as_uri()
        self.assertEqual([one["name"] for one in client.ask("documentSymbol", uri)], ["a"])
        (fix,) = client.ask("codeAction", uri, range=extent(0, 0, 0, 0))
        self.assertEqual(list(fix["edit"]["changes"]), [uri])
        self.write("closed.jobs", "job b {}")
        self.assertEqual([one["name"] for one in client.ask("documentSymbol", uri)], ["b"])

    def test_a_client_gets_only_what_it_offered(self):
        for capabilities, has_fixes, kind in ((None, True, 23), ({}, False, 5)):
            client = self.serve(GRAMMAR + "%outline struct job", capabilities)
            client.open(DOC, "job a { stop }")
            self.assertEqual("codeActionProvider" in client.capabilities, has_fixes)
            self.assertEqual(
                bool(client.ask("codeAction", DOC, range=extent(0, 0, 0, 0))), has_fixes
            )
            self.assertEqual([one["kind"] for one in client.ask("documentSymbol", DOC)], [kind])

    def test_closing_a_document_clears_its_diagnostics(self):
        client = self.serve()
        self.assertEqual(len(client.open(DOC, "stop")), 1)
        client.notify("textDocument/didClose", textDocument={"uri": DOC})
        self.assertEqual(client.diagnostics(DOC), [])

    def test_random_edits_keep_the_text_in_step_in_each_encoding(self):
        grammar = "t_WORD = '[^ \\r\\n]+'\nt_ignore = ' \\r\\n'\ns : WORD*\n%highlight string WORD"
        pieces = ["a", "é", "€", "😀", " ", "\n", "\r\n", "\r"]
        for name, (codec, width) in UNITS.items():
            offered = {"general": {"positionEncodings": ["utf-7", name, "utf-16"]}}
            client = self.serve(grammar, offered)
            self.assertEqual(client.capabilities["positionEncoding"], name)

            def place(text, index, codec=codec, width=width):
                lines = re.split("\r\n|\r|\n", text[:index])
                return len(lines) - 1, len(lines[-1].encode(codec)) // width

            rng, text = random.Random(1), "\ufeff"
            client.open(DOC, text)
            for _ in range(60):
                changes = []
                for _ in range(rng.randint(1, 3)):
                    cuts = [i for i in range(1, len(text) + 1) if text[i - 1 : i + 1] != "\r\n"]
                    first = rng.randrange(len(cuts))
                    begin, end = cuts[first], rng.choice(cuts[first : first + 4])
                    added = "".join(rng.choices(pieces, k=rng.randint(0, 4)))
                    edited = extent(*place(text, begin), *place(text, end))
                    changes.append({"range": edited, "text": added})
                    text = text[:begin] + added + text[end:]
                client.change(DOC, *changes)
                words = [
                    (*place(text, word.start()), len(word[0].encode(codec)) // width, "string")
                    for word in re.finditer("[^ \r\n\ufeff]+", text)
                ]
                self.assertEqual(client.colours(DOC), words, repr(text))


class LanguageTest(ServerTest):
    def test_each_error_has_its_place_and_a_fix_that_mends_it(self):
        client = self.serve()
        errors = client.open(DOC, 'run "😀" stop;\r\n' + "stop;\r\n" * 9 + "job a a {}\r\n")
        self.assertEqual([corners(e["range"]) for e in errors], [(0, 9, 0, 13), (10, 6, 10, 7)])
        self.assertEqual(client.ask("codeAction", DOC, range=extent(4, 0, 4, 0)), [])
        fixes = client.ask("codeAction", DOC, range=extent(0, 0, 11, 0), context={})
        self.assertEqual([fix["title"] for fix in fixes], ["Insert ';'", "Delete 'a'"])
        self.assertEqual([fix["diagnostics"][0] for fix in fixes], errors)
        edits = [edit for fix in fixes for edit in fix["edit"]["changes"][DOC]]
        changes = [{"range": edit["range"], "text": edit["newText"]} for edit in reversed(edits)]
        self.assertEqual(client.change(DOC, *changes), [])

    def test_completion_offers_the_keywords_that_can_come(self):
        client = self.serve()
        client.open(DOC, "run ;\njob a { st\njob ")
        items = client.ask("completion", DOC, position=point(1, 10))
        self.assertCountEqual([item["label"] for item in items], ["job", "run", "stop"])
        self.assertEqual(corners(items[0]["textEdit"]["range"]), (1, 8, 1, 10))
        self.assertEqual(client.ask("completion", DOC, position=point(0, 4)), [])

    def test_a_keyword_with_a_sign_triggers_completion_and_may_be_a_plain_pattern(self):
        client = self.serve("t_INCLUDE = r'\\#include'\ns : INCLUDE | '@all' | 'any' '+'")
        triggers = client.capabilities["completionProvider"]["triggerCharacters"]
        self.assertEqual(triggers, ["#", "@"])
        client.open(DOC, "")
        items = client.ask("completion", DOC, position=point(0, 0))
        self.assertCountEqual([item["label"] for item in items], ["#include", "@all", "any"])

    def test_completion_replaces_all_that_was_typed_of_a_keyword(self):
        client = self.serve("t_ignore = ' '\ns : 'sort-by' | '@all' | 'group by' | 'group' 'most'")
        for text, starts in [
            ("sort-b", {"sort-by": 0}),
            (" @a", {"@all": 1}),
            ("group ", {"group by": 0, "most": 6}),
        ]:
            client.open(DOC, text)
            items = client.ask("completion", DOC, position=point(0, len(text)))
            found = {item["label"]: corners(item["textEdit"]["range"])[1] for item in items}
            self.assertEqual({label: found.get(label) for label in starts}, starts)

    def test_colours_come_from_hints_and_else_from_looks(self):
        text = 'run "a\nb"; # c\nstop x'
        keyword, string, operator, comment = "keyword", "string", "operator", "comment"
        client = self.serve()
        client.open(DOC, text)
        self.assertEqual(
            client.colours(DOC),
            [(0, 0, 3, keyword), (0, 4, 2, string), (1, 0, 2, string)]
            + [(1, 2, 1, operator), (1, 4, 3, comment), (2, 0, 4, keyword)],
        )
        data = client.ask("semanticTokens/range", DOC, range=extent(2, 0, 3, 0))["data"]
        self.assertEqual(data[:3] + [len(data)], [2, 0, 4, 5])
        client = self.serve(GRAMMAR + "%highlight macro COMMENT 'run'")
        client.open(DOC, text)
        self.assertEqual([c[:2] for c in client.colours(DOC) if c[3] == "macro"], [(0, 0), (1, 4)])

    def test_an_indented_block_ends_at_its_last_token(self):
        grammar = """%indent
t_ignore = ' '
t_ignore_COMMENT = '#.*'
t_NAME = '[a-z]+'
%outline function block
file : block*
block : NAME ':' NEWLINE INDENT (NAME NEWLINE)+ DEDENT"""
        client = self.serve(grammar, capabilities=NESTING)
        client.open(DOC, "a:\n b\n\n# of c\nc:\n d\n")
        folds = client.ask("foldingRange", DOC)
        self.assertEqual([(f["startLine"], f["endLine"]) for f in folds], [(0, 1), (4, 5)])
        symbols = client.ask("documentSymbol", DOC)
        self.assertEqual([corners(s["range"]) for s in symbols], [(0, 0, 2, 0), (4, 0, 6, 0)])

    def test_folds_selections_and_the_outline_follow_the_tree_despite_an_error(self):
        client = self.serve(capabilities=NESTING)
        client.open(DOC, "# a\n# b\njob out {\n job in {\n  x;\n }\n stop\n}\n/*\n*/")
        self.assertEqual(
            [
                (f["startLine"], f["endLine"], f.get("kind"))
                for f in client.ask("foldingRange", DOC)
            ],
            [(0, 1, "comment"), (2, 7, None), (3, 5, None), (8, 9, "comment")],
        )
        (outer,) = client.ask("documentSymbol", DOC)
        (inner,) = outer["children"]
        self.assertEqual(
            [
                (s["name"], s["kind"], corners(s["range"]))
                for s in (outer, inner, *inner["children"])
            ],
            [("out", 12, (2, 0, 7, 1)), ("in", 12, (3, 1, 5, 2)), ("x", 13, (4, 2, 4, 3))],
        )
        (selection,) = client.ask("selectionRange", DOC, positions=[point(3, 6)])
        self.assertEqual(corners(selection["range"]), (3, 5, 3, 7))
        self.assertEqual(selection["parent"]["range"], inner["range"])

    def test_an_empty_and_a_very_deep_document_have_answers(self):
        for capabilities, count in ((NESTING, 1), ({}, 3000)):
            client = self.serve(capabilities=capabilities)
            for text, symbols in (("", 0), ("job a {" * 3000 + "}" * 3000, count)):
                self.assertEqual(client.open(DOC, text), [])
                self.assertEqual(len(client.ask("documentSymbol", DOC)), symbols)
                self.assertEqual(
                    len(client.ask("selectionRange", DOC, positions=[point(0, 21000)])), 1
                )

    def test_an_ambiguous_text_is_no_error_and_is_coloured_once(self):
        client = self.serve("%algorithm glr\ne : e '+' e | 'x'")
        self.assertEqual(client.open(DOC, "x" + "+x" * 30), [])
        self.assertEqual([colour[1] for colour in client.colours(DOC)], list(range(61)))

    def test_it_follows_its_grammar_and_outlives_an_invalid_one(self):
        part = self.write("part.plyx", "word : 'a'")
        refreshes = {"workspace": {"semanticTokens": {"refreshSupport": True}}}
        client = self.serve("%include 'part.plyx'\ns : word", refreshes)
        self.assertTrue(client.open(DOC, "bb"))

        def save(text):
            self.write("next", text).rename(part)

        save("word : 'bb'")
        client.notification("workspace/semanticTokens/refresh")
        self.assertEqual(client.diagnostics(DOC), [])
        save("word : missing")
        self.assertIn("missing", client.notification("window/showMessage")["message"])
        self.assertEqual(corners(client.diagnostics(part.as_uri())[0]["range"]), (0, 7, 0, 14))
        self.assertEqual(client.diagnostics(DOC), [])
        part.unlink()
        self.assertIn("cannot include", client.notification("window/showMessage")["message"])
        save("word : 'ccc'")
        self.assertEqual(client.diagnostics((self.dir / "g.plyx").as_uri())[0]["severity"], 1)
        self.assertEqual(client.diagnostics((self.dir / "g.plyx").as_uri()), [])
        self.assertTrue(client.diagnostics(DOC))

    def test_a_grammar_may_be_invalid_at_the_start_but_not_missing(self):
        client = self.serve("s : :")
        self.assertIn("g.plyx:1", client.notification("window/showMessage")["message"])
        self.assertEqual((client.open(DOC, "a"), client.colours(DOC)), ([], []))
        self.assertIn("cannot read", self.plyx("lsp", "none.plyx", status=2).stderr)

    def test_a_hint_that_names_nothing_is_an_error(self):
        for line, message in [
            ("%highlight strnig STRING", "did you mean 'string'?"),
            ("%highlight string", "takes a type of token, then terminals"),
            ("%highlight string STRNIG", "STRNIG"),
            ("%highlight string job", "only tokens have a colour"),
            ("%outline procedure job", "editors know no kind of symbol 'procedure'"),
            ("%outline function NAME", "the outline lists nodes"),
            ("%inline lone", "makes no node for the outline"),
        ]:
            self.write("g.plyx", GRAMMAR + line)
            self.assertIn(message, self.plyx("check", "g.plyx", status=2).stderr)

    def test_lua_has_an_outline(self):
        client = self.launch("plyx", "lsp", ROOT / "examples/languages/lua.plyx").initialize()
        self.assertEqual(client.open(DOC, "local function f() end\nfunction a.b:c() end"), [])
        self.assertEqual([s["name"] for s in client.ask("documentSymbol", DOC)], ["f", "a.b:c"])


class PhpTest(ServerTest):
    def test_it_warns_of_a_variable_that_is_read_before_it_is_set(self):
        for flags in ([], ["--linked"]):
            client = self.launch("php", "--lsp", *flags).initialize()
            found = client.open(DOC, '<?php\n$a = $a + 1\necho "$a $b";')
            self.assertEqual(
                [(one["severity"], one["source"], corners(one["range"])) for one in found],
                [(1, "php", (2, 0, 2, 4)), (2, "php", (1, 5, 1, 7)), (2, "php", (2, 9, 2, 11))],
            )
            self.assertEqual(found[2]["message"], "$b is read before it is set")
            self.assertIn((1, 0, 2, "variable"), client.colours(DOC))
            self.assertEqual([s["name"] for s in client.ask("documentSymbol", DOC)], ["$a"])
