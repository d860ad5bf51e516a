"""The C header wrapper, against GCC."""

import re
import shutil
import subprocess
import unittest

from support import ProgramTest

# For each header, calls of its wrappers whose result is true.
USES = {
    "stdio.h": {
        "snprintf": 'logged_snprintf(0, 0, "%d", 123) == 3',
        "puts": 'logged_puts("") >= 0',
    },
    "stdlib.h": {"atoi": 'logged_atoi("42") == 42', "free": "(logged_free(0), 1)"},
    "signal.h": {"signal": "logged_signal(SIGUSR1, SIG_IGN) != SIG_ERR"},
    "pthread.h": {"pthread_self": "logged_pthread_self() == pthread_self()"},
    "sqlite3.h": {"sqlite3_complete": 'logged_sqlite3_complete("select 1;") == 1'},
}
# The second set brings in glibc's inline bodies.
FLAGS = ([], ["-O2", "-D_GNU_SOURCE", "-D_FORTIFY_SOURCE=2"])

AWKWARD = """
# 1 "awkward.h" 3 4
#pragma once
typedef int T, F(T x, char *), *P;
typedef void Nothing;
__extension__ typedef struct { T a : 3, : 0; T (*method)(void); } S;
F by_typedef, *not_a_function;
extern __typeof__(by_typedef) by_typeof;
void (*install(int, void (*)(int)))(int) __asm__("" "other") __attribute__((__nonnull__(2), const));
T (bracketed)(T (x), T (T)), (*pointer)(void), *second(const char *__restrict names[static 2]);
int (*row(int n, int arg3[n], unsigned))[3];
Nothing nothing(Nothing);
int later(), later(long n);
int say(const char *, ...);
static __inline T body(T a, P b) {
    T * c = b; a * *c; T (d); d = (T) - (a) - sizeof(T) * sizeof(a);
    if (a) if (d) return ({ (S){.a = 1}.a; }); else __asm__ __volatile__("" : "+r"(a) : : "memory");
    for (T i = 0; i < '}'; ++i) switch (i) { case 1 ... 2: default: continue; }
    return _Generic(a, T: 1, default: 2);
}
"""
PROTOTYPES = "{{#functions}}{{result}} {{name}}({{parameter_list}});\n{{/functions}}"


class CwrapTest(ProgramTest):
    def cwrap(self, *arguments, **options):
        return self.run_program("cwrap", *arguments, **options)

    def fill(self, template, header, **options):
        self.write("t.txt", template)
        return self.cwrap("--template", "t.txt", stdin=header, **options)


class OwnHeadersTest(CwrapTest):
    def test_declarators_are_taken_apart(self):
        self.assertEqual(
            self.fill(PROTOTYPES, AWKWARD).stdout.splitlines(),
            [
                "int by_typedef(T x, char *arg2);",
                "int by_typeof(T x, char *arg2);",
                "__typeof__(void (*)(int)) install(int arg1, void (*arg2)(int));",
                "T bracketed(T x, T arg2 (T));",
                "T * second(const char *__restrict names[static 2]);",
                "__typeof__(int (*)[3]) row(int n, int arg3[n], unsigned arg3_);",
                "Nothing nothing(void);",
                "int later(long n);",
                "int say(const char *arg1, ...);",
                "T body(T a, P b);",
            ],
        )

    def test_typedefs_are_listed_with_their_types(self):
        header = "typedef unsigned long size_t; typedef void (*handler)(int), *any; int x;"
        self.assertEqual(
            self.cwrap("--typedefs", stdin=header).stdout,
            "size_t: unsigned long\nhandler: void (*)(int)\nany: void *\n",
        )

    def test_a_template_has_lists_and_flags(self):
        template = (
            "{{#functions}}\\\n{{name}}{ {{#parameters}}{{^first}}; {{/first}}{{name}}: {{type}}"
            "{{/parameters}} }{{#returns}} -> {{result}}{{/returns}}\n{{/functions}}"
        )
        self.assertEqual(
            self.fill(template, "void f(int a, char **); long g(void);").stdout,
            "f{ a: int; arg2: char ** }\ng{  } -> long\n",
        )

    def test_the_shown_template_is_the_default(self):
        shown = self.cwrap("--show-template").stdout
        self.assertEqual(self.fill(shown, AWKWARD).stdout, self.cwrap(stdin=AWKWARD).stdout)

    def test_a_wrong_template_is_an_error_at_its_place(self):
        for template, message in {
            "\n{{#functions}}{{nmae}}{{/functions}}": "2:15: error: there is no text named 'nmae'",
            "{{#functions}}{{/typedefs}}": "1:15: error: expected {{/functions}}",
            "{{^functions}}{{name}}{{/functions}}": "1:15: error: there is no text named 'name'",
            "{{#functions}}": "1:15: error: unexpected end",
            "a {{name}": "1:3: error: a tag is",
            "{{^a}}" * 17 + "{{/a}}" * 17: "1:97: error: sections nest more than 16 deep",
        }.items():
            with self.subTest(template):
                self.assertIn(f"t.txt:{message}", self.fill(template, "int f();", status=2).stderr)

    def test_an_error_has_its_place_and_the_other_files_are_done(self):
        self.write("good.i", "\ufeffint good(void);\r\nint fine(void);")
        for text, message in {
            "int f(void)\nint g(void);\n": "2:1: error: unexpected 'int'",
            "int f(int a,);\n": "1:13: error: unexpected ')'",
            "int f(void) { return 1 + ; }\n": "1:26: error: unexpected ';'",
            "int f(void) {\n": "1:14: error: unexpected end",
            "int @;\n": "1:5: error: illegal character '@'",
            "#include <stdio.h>\n": "1:1: error: this file is not preprocessed",
        }.items():
            with self.subTest(text):
                self.write("bad.i", text)
                result = self.cwrap("--list", "bad.i", "good.i", status=1)
                self.assertIn(f"bad.i:{message}", result.stderr.split("\n")[0])
                self.assertEqual(result.stdout, "good\nfine\n")

    def test_a_wrong_call_has_status_2(self):
        self.assertIn("usage", self.cwrap("--list", "--typedefs", status=2).stderr)
        self.assertIn("usage", self.cwrap("--template", status=2).stderr)
        self.assertIn("missing", self.cwrap("--template", "missing", status=2).stderr)

    def test_deep_and_very_ambiguous_code_is_read(self):
        deep = "int " + "(" * 50_000 + "deep" + ")" * 50_000 + "(void);"
        ambiguous = "int sum(void) { return " + " - ".join(["(a)"] * 100) + "; }"
        self.assertEqual(self.cwrap("--list", stdin=deep + ambiguous).stdout, "deep\nsum\n")


@unittest.skipUnless(shutil.which("gcc"), "GCC is missing")
class AgainstGccTest(CwrapTest):
    def run_tool(self, *command):
        result = subprocess.run(command, cwd=self.dir, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr[:3000])
        return result

    def preprocess(self, header, flags):
        self.write("header.c", f"#include <{header}>\n")
        command = ["gcc", *flags, "-E", "header.c", "-o", "header.i"]
        if subprocess.run(command, cwd=self.dir, capture_output=True, check=False).returncode:
            self.skipTest(f"{header} is missing")

    def assert_lists_what_gcc_does(self):
        self.run_tool("gcc", "-fsyntax-only", "-aux-info", "header.aux", "header.i")
        # The name stands before the first bracket that opens parameters, or else last.
        name = re.compile(r"\*/.*?(\w+)(?: \((?!\*)|;)")
        lines = (self.dir / "header.aux").read_text().splitlines()[1:]
        expected = {name.search(line)[1] for line in lines}
        self.assertGreater(len(expected), 5)
        self.assertEqual(sorted(self.cwrap("--list", "header.i").stdout.split()), sorted(expected))

    def test_real_headers_list_what_gcc_does(self):
        for header in [*USES, "math.h", "complex.h", "unistd.h", "sys/socket.h"]:
            for flags in FLAGS:
                with self.subTest(header=header, flags=flags):
                    self.preprocess(header, flags)
                    self.assert_lists_what_gcc_does()

    def test_an_awkward_header_lists_what_gcc_does_and_its_prototypes_fit(self):
        self.write("header.i", AWKWARD)
        self.assert_lists_what_gcc_does()
        again = self.fill(PROTOTYPES, AWKWARD).stdout
        self.write("again.c", AWKWARD + again + self.cwrap("header.i").stdout)
        self.run_tool("gcc", "-fsyntax-only", "again.c")

    def test_the_logging_wrappers_compile_and_run(self):
        for header, uses in USES.items():
            for flags in FLAGS:
                with self.subTest(header=header, flags=flags):
                    self.preprocess(header, flags)
                    self.write("logged.h", self.cwrap("header.i").stdout)
                    self.write(
                        "main.c",
                        f'#include <{header}>\n#include "logged.h"\n'
                        f"int main(void) {{ return !({' && '.join(uses.values())}); }}\n",
                    )
                    library = "-lsqlite3" if header == "sqlite3.h" else "-pthread"
                    self.run_tool("gcc", *flags, "-Wall", "-Wextra", "-Werror", "main.c", library)
                    log = self.run_tool(self.dir / "a.out").stderr
                    self.assertEqual(log, "".join(f"call {name}\n" for name in uses))
