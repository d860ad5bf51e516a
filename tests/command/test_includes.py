"""`%include`, with real files."""

from support import ProgramTest


class Includes(ProgramTest):
    def files(self, texts):
        for name, text in texts.items():
            (self.dir / name).parent.mkdir(exist_ok=True)
            self.write(name, text)

    def refusal(self, texts):
        self.files(texts)
        return self.plyx("check", "main.plyx", status=2).stderr

    def test_a_file_is_read_once_by_a_path_from_its_includer(self):
        self.files(
            {
                "main.plyx": "%include 'lib/a.plyx'\n%include 'b.plyx'\ns : atom+",
                "lib/a.plyx": "%include 'base.plyx'\n%extend atom\natom : 'a'",
                "b.plyx": "%include 'lib/../lib/base.plyx'\n%extend atom\nt_B = digit + 'b'\natom : B",
                "lib/base.plyx": "\ufeffdigit = '[0-9]'\r\nt_N = digit\r\natom : N\r\nspare : atom",
            }
        )
        self.assertNotIn("warning", self.plyx("check", "main.plyx").stderr)
        [tree] = self.plyx_json("parse", "main.plyx", stdin="1a2b")
        self.assertEqual([child["text"] for child in tree["children"]], ["1", "a", "2b"])

    def test_a_change_in_an_included_file_is_not_hidden_by_the_cache(self):
        cached = {"PLYX_CACHE_DIR": str(self.dir / "cache")}
        self.files({"main.plyx": "%include 'lib.plyx'\ns : x x"})
        for rule, text, child in [
            ("x : 'a'", "aa", {"symbol": "'a'"}),
            ("x : 'b'", "bb", {"symbol": "'b'"}),
            ("x : 'b'@label", "bb", {"field": "label"}),
            ("x : 'b' -> named", "bb", {"symbol": "named"}),
        ]:
            self.write("lib.plyx", rule)
            [tree] = self.plyx_json("parse", "main.plyx", stdin=text, env=cached)
            self.assertLessEqual(child.items(), tree["children"][0].items())

    def test_a_missing_file_is_an_error_at_its_include(self):
        errors = self.refusal({"main.plyx": "s : 'a'\n%include 'no.plyx'\n%include '.'"})
        self.assertIn("main.plyx:2:10: error: cannot include 'no.plyx'", errors)
        self.assertIn("main.plyx:3:10: error: cannot include '.': it is no plain file", errors)

    def test_a_circle_is_shown(self):
        errors = self.refusal(
            {"main.plyx": "%include 'a.plyx'", "a.plyx": "\n%include 'main.plyx'"}
        )
        self.assertIn("a.plyx:2:10: error:", errors)
        self.assertIn("main.plyx -> a.plyx -> main.plyx", errors)

    def test_a_mistake_is_shown_in_the_file_that_has_it(self):
        errors = self.refusal({"main.plyx": "%include 'a.plyx'\ns : x", "a.plyx": "\nx : ("})
        self.assertTrue(errors.startswith("a.plyx:2:6: error:"), errors)

    def test_a_clash_is_shown_in_the_including_file_with_its_cure(self):
        for main in ("%include 'a.plyx'\nx : 'b'", "\nx : 'b'\n%include 'a.plyx'"):
            errors = self.refusal({"main.plyx": main, "a.plyx": "x : 'a'"})
            self.assertIn(
                "main.plyx:2:1: error: 'x' is defined by an included grammar too (a.plyx:1)", errors
            )
            self.assertIn("%extend x", errors)

    def test_an_extended_rule_does_not_become_the_start_in_silence(self):
        main = "%include 'a.plyx'\n%extend atom\natom : '[' sum ']'\n"
        self.files({"a.plyx": "sum : atom '+' atom\natom : 'a'", "main.plyx": main})
        self.assertRegex(
            self.plyx("check", "main.plyx").stderr, r"(?s)main.plyx:3:1: .*`%start sum`"
        )
        self.files({"main.plyx": main + "%start sum"})
        self.assertNotIn("warning", self.plyx("check", "main.plyx").stderr)

    def test_two_included_files_clash_too(self):
        texts = {
            "main.plyx": "%include 'a.plyx' 'b.plyx'",
            "a.plyx": "x : 'a'",
            "b.plyx": "x : 'b'",
        }
        self.assertIn("b.plyx:1:1: error: 'x' is defined", self.refusal(texts))

    def test_a_long_chain_is_refused(self):
        chain = {f"{i}.plyx": f"%include '{i + 1}.plyx'" for i in range(100)}
        self.assertIn("limit of 50", self.refusal({"main.plyx": "%include '0.plyx'", **chain}))
