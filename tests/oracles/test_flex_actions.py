"""The converter fails closed: an action has flex's tokens, or else a parse or a build says not."""

import re

from flex_oracle import Converting, needs_flex

HEAD = "%option noyywrap stack\n%x S NOTE STAR\n"
C = """
#include <string.h>
static int n, broken, back;
static char buffer[999];
#define yyerror(...)
"""
WORDS = "[a-z]+ return WORD;\n[ \\n] ;\n"


class ScannerTest(Converting):
    def assert_as_flex(self, scanner, *texts, names=("WORD", "STR", "BAD", "END")):
        self.convert(scanner)
        self.compile_scanner("s.l", names, C)
        for text in texts:
            self.assert_same_tokens("out.plyx", text.encode())

    def tokens(self, text):
        found = self.plyx_json("lex", "out.plyx", stdin=text)
        return [(token["symbol"], token["text"]) for token in found]

    def errors(self, text):
        return self.plyx("lex", "out.plyx", stdin=text, status=1).stderr


class Translated(ScannerTest):
    def test_these_are_translated_with_no_warning(self):
        head = "%x S\n%{\n#define TOKEN(t) (yylval.token = t)\n#define A 258\n#define OTHER A\n"
        head += "#define GIVE(t) return T_##t\nenum { B = 259 };\n%}\n%%\n"
        for action, rule in [
            ("return A;", "t_A = 'a'"),
            ("return B;", "t_B = 'a'"),
            ("return OTHER;", "t_A = 'a'"),
            ("{ return TOKEN(A); }", "t_A = 'a'"),
            ("GIVE(A);", "t_T_A = 'a'"),
            ("return {A};", "t_A = 'a'"),
            ("return yy::parser::token::A;", "t_A = 'a'"),
            ("return yy::parser::make_A(loc);", "t_A = 'a'"),
            ("yylval->n = atoi(yytext); return (A);", "t_A = 'a'"),
            ("return '\\x41';", "t_a = 'a' -> type('A')"),
            ("return yytext[0];", "t_a = 'a' -> type('a')"),
            ("BEGIN(S); return A;", "t_A = 'a' -> begin(S)"),
            ("yy_push_state(S, yyscanner);", "t_ignore_a = 'a' -> push(S)"),
            ("++yylineno; continue;", "t_ignore_a = 'a'"),
            ("yymore();", "t_a = 'a' -> more"),
            ("yyerror(\"stray '%c'\", *yytext);", "t_invalid = 'a' -> fail('stray')"),
        ]:
            with self.subTest(action):
                lines = self.convert(f"{head}a {action}\n")
                self.assertIn(rule, [line.partition("  #")[0] for line in lines])
                self.assertEqual(self.warnings, "")

    def test_code_that_leaves_the_tokens_alone_stands_as_a_comment_and_is_listed(self):
        functions = ["int seen(int token) { ++count; return token; }", "void enter() { BEGIN(S); }"]
        for action, rule in [
            ("count(); return A;", "t_A = 'a'"),
            ("return seen(A);", "t_A = 'a'"),
            ("enter(); return A;", "t_A = 'a' -> begin(S)"),
            ("BEGIN(S); print();", "t_ignore_a = 'a' -> begin(S)"),
            ("if (x) log(); else skip(); return A;", "t_A = 'a'"),
            ("for (;;) { if (x) break; } return A;", "t_A = 'a'"),
            ("auto f = [&] { return n; }; return A;", "t_A = 'a'"),
            ("each(list, [](int n) -> int { return n; }); return A;", "t_A = 'a'"),
            ("yylval.s = strdup(yytext);", "t_ignore_a = 'a'"),
            ('if (yyleng > 9) yyerror("long"); return A;', "t_A = 'a'"),
            ("if (++n > 99) yyterminate();", "t_ignore_a = 'a'"),
            ("if (x) yyterminate(); BEGIN(S); return A;", "t_A = 'a' -> begin(S)"),
            ('try { f(); } catch (...) { throw E("no"); } return A;', "t_A = 'a'"),
        ]:
            with self.subTest(action):
                tail = functions["enter" in action]
                lines = self.convert(f"%x S\n%%\na {action}\n%%\n{tail}\n")
                self.assertIn(rule, lines)
                above = lines[: lines.index(rule)]
                self.assertEqual(above[-2:], ["# Not translated (s.l:3):", f"#     {action}"])
                self.assertRegex(self.warnings, "^s.l:3:1: warning: .* not translated in full")

    def test_a_token_that_no_production_takes_is_a_rare_exit(self):
        grammar = "%token A BAD\n%%\ns : A ;\n"
        self.convert("%%\na+ { if (n) return BAD; return A; }\n", grammar)
        self.assertIn("on a rare path it returns BAD", self.warnings)
        self.plyx("parse", "out.plyx", stdin="aa")

    @needs_flex
    def test_a_rare_exit_is_not_taken_for_the_rule(self):
        self.assert_as_flex(
            f"{HEAD}%%\n{WORDS}"
            "# { if (++n > 99) yyterminate(); }\n' BEGIN(S);\n"
            "<S>[^']*' { if (broken) yyterminate(); BEGIN(INITIAL); return STR; }\n"
            "<<EOF>> { if (broken) return BAD; yyterminate(); }\n",
            "a # 'b c' d",
        )
        self.assertEqual(re.findall(r"rare path it (.*),", self.warnings)[-1], "returns BAD")

    @needs_flex
    def test_a_saved_start_condition_becomes_push_and_pop(self):
        self.assert_as_flex(
            f'{HEAD}%%\n<INITIAL,S>"/*" {{ back = YY_START; BEGIN(NOTE); }}\n'
            '"(" { back = S; BEGIN(NOTE); }\n'
            '<NOTE>"*" BEGIN(STAR);\n<NOTE>"!" BEGIN(INITIAL);\n<NOTE>. ;\n'
            '<STAR>"/" BEGIN(back);\n<STAR>. BEGIN(NOTE);\n'
            f"' BEGIN(S);\n<S>[a-z]+ return STR;\n<S>' BEGIN(INITIAL);\n{WORDS}",
            "a /* b * c */ d 'e /* f */ g' h",
            "a ( b */ c' d '/* e ! f /* g */ h /* open",
        )
        self.assertEqual(self.warnings, "")
        self.assertNotIn("no way out", self.findings)

    @needs_flex
    def test_yymore_joins_matches(self):
        self.assert_as_flex(f"{HEAD}%%\n[$@] yymore();\n{WORDS}", "$a @$b $ c")

    def test_a_string_that_is_collected_in_a_state_is_the_text_of_its_token(self):
        self.convert(
            f"{HEAD}%%\n' {{ n = 0; BEGIN(S); }}\n<S>[a-z ]+ strcat(buffer, yytext);\n"
            "<S>\\\\ BEGIN(STAR);\n<STAR>. { add(*yytext); BEGIN(S); }\n<*>\\n lines++;\n"
            "<S>' { BEGIN(INITIAL); yylval.s = buffer; return STR; }\n"
            "# BEGIN(NOTE);\n<NOTE>; { BEGIN(INITIAL); return END; }\n<NOTE>. ;\n" + WORDS
        )
        self.assertEqual(
            self.tokens("a\n'b \\' 1\nc' '' # note; d"),
            [("WORD", "a"), ("STR", "'b \\' 1\nc'"), ("STR", "''"), ("END", ";"), ("WORD", "d")],
        )
        self.assertIn("<stdin>:1:3: error:", self.errors("a 'b"))

    @needs_flex
    def test_a_redefined_yyterminate_or_echo_is_followed(self):
        self.assert_as_flex(
            f"{HEAD}%{{\n#define ECHO return BAD\n#define yyterminate() return 0\n%}}\n"
            f"%%\n{WORDS}; ECHO;\n",
            "a ? b;",
        )
        self.convert(f"%{{\n#define yyterminate() return END\n%}}\n%%\n{WORDS}; yyterminate();\n")
        self.assertEqual(self.symbols("a;b"), ["WORD", "END", "WORD", "END"])

    def test_hooks_that_plainly_leave_the_tokens_alone_are_passed_over(self):
        self.convert(
            "%{\n#define YY_USER_ACTION place.columns(yyleng);\n#define YY_BREAK step(); break;\n"
            "#define YY_DECL static int scan(void)\n"
            "#ifdef DEBUG\n#define TRACE(x) puts(#x)\n#else\n#define TRACE(x)\n#endif\n%}\n"
            "%%\n  place.step();\n[a-z]+ { TRACE(word); return WORD; }\n%%\n"
            "int yywrap(void) { return 1; }\nint yylex(void) { return scan(); }\n"
            "void reset(void) { BEGIN(INITIAL); }\n"
        )
        self.assertEqual(self.symbols("a"), ["WORD"])

    def test_the_flag_i_ignores_case_unless_the_file_says_otherwise(self):
        for head, texts in [("", ["4.87e-5"]), ("%option caseful\n", ["4.87", "5"])]:
            self.write("s.l", f'{head}%%\n[0-9.]+(E"-"[0-9]+)? return NUMBER;\n')
            self.write("out.plyx", self.plyx("convert", "-i", "s.l").stdout)
            self.assertEqual([text for _, text in self.tokens("4.87e-5")], texts)


class NotUnderstood(ScannerTest):
    def test_a_parse_that_reaches_such_an_action_fails_and_says_so(self):
        for action in [
            "if (x) BEGIN(S); return A;",
            "if (x) return A; BEGIN(S);",
            "if (x) return A;",
            "if (--depth == 0) BEGIN(S);",
            "return x ? A : B;",
            "switch (x) { case 1: return A; default: return B; }",
            "while (x) yy_pop_state();",
            "{\n#ifdef X\nreturn A;\n#else\nreturn B;\n#endif\n}",
            "return look_up(yytext);",
            "BEGIN(saved);",
            "goto done;",
            "yyterminate();",
            "yyless(0); BEGIN(S);",
            "while (input() != '}') ;",
            "yymore(); return A;",
            "KEYWORD(yytext);",
            "emit(A);",
            'if (*yytext == 0) yyerror("NUL");',
        ]:
            with self.subTest(action):
                self.convert(f"%x S\n%%\n; {action}\n{WORDS}")
                self.assertRegex(
                    self.warnings, "^s.l:3:1: warning: .* a parse that reaches it fails"
                )
                self.assertEqual(self.symbols("a b"), ["WORD", "WORD"])
                self.assertRegex(self.errors("a;"), r"1:2: error: .* not translated \(s.l:3\)")

    def test_an_illegal_character_is_an_error_however_it_is_reported(self):
        for action in [
            'if (yytext[0] < \' \') yyerror("a"); else yyerror("b");',
            'switch (*yytext) { case 0: yyerror("a"); break; default: yyerror("b"); }',
            'driver.error(place, "a");',
            'fprintf(stderr, "stray %s", yytext);',
            'std::cerr << "stray";',
            'printf("stray %s", yytext);',
            "complain(yytext);",
            "stop();",
        ]:
            for pattern in (".", '"?"'):
                with self.subTest(action, pattern=pattern):
                    rules = f"{WORDS}{pattern} {{ {action} }}"
                    self.convert(f"%%\n{rules}\n%%\nvoid stop() {{ exit(1); }}\n")
                    self.assertIn("<stdin>:1:2: error:", self.errors("a?b"))

    def test_a_variable_that_is_no_stack_is_not_taken_for_one(self):
        save = "{ back = YY_START; BEGIN(NOTE); }"
        for rules in [
            f"<*>@ {save}\n",
            f"@ {save}\n! BEGIN(NOTE);\n",
            f"@ {save}\n<NOTE>! back = other();\n",
        ]:
            with self.subTest(rules):
                self.convert(f"{HEAD}%%\n{rules}<NOTE>; BEGIN(back);\n")
                self.assertIn("not translated", self.errors("@;"))

    def test_an_end_of_input_that_depends_on_a_flag_fails(self):
        self.convert(f"%%\n{WORDS}<<EOF>> {{ if (!done++) return END; yyterminate(); }}\n")
        self.assertIn("not translated (s.l:4)", self.errors("a"))

    def test_code_outside_the_rules_stops_the_build_until_someone_has_looked(self):
        for code, rules, named in [
            ("#define YY_INPUT(b, n, max) n = lower(b, max)", "", "YY_INPUT"),
            ("#define YY_USER_ACTION if (skipping) break;", "", "YY_USER_ACTION"),
            ("#define YY_USER_ACTION if (n) return END;", "", "YY_USER_ACTION"),
            ("#define YY_USER_INIT BEGIN(S);", "", "YY_USER_INIT"),
            ("#define YY_BREAK", "", "YY_BREAK"),
            ("int yywrap(void) { return !next_file(); }", "", "yywrap"),
            ("#define yywrap() more_files()", "", "yywrap"),
            ("#define YY_DECL int raw(void)", "", "YY_DECL"),
            ("#define YY_DECL int raw(void)\nint yylex() { raw(); return raw(); }", "", "YY_DECL"),
            ("void expect_regex(void) { BEGIN(S); }", "", "expect_regex"),
            ("", "  if (first) { first = 0; return START; }\n", "before the first rule"),
            ("#ifdef X\n#define GIVE(t) return t\n#endif", "; GIVE(END);\n", "GIVE"),
            ("#if X\n#define K END\n#else\n#define K BAD\n#endif", "; return K;\n", "macro K"),
            ("", "; { SWITCH_STATE(); return END; }\n", "SWITCH_STATE"),
            ("extern int Kind;", "; return Kind;\n", "variable Kind"),
            ("", "; return kind;\n", "variable kind"),
        ]:
            with self.subTest(code or rules):
                self.write("s.l", f"%x S\n%{{\n{code}\n%}}\n%%\n{rules}{WORDS}")
                result = self.plyx("convert", "s.l")
                self.assertIn(named, result.stderr)
                self.write("out.plyx", result.stdout)
                self.assertIn(named, self.plyx("check", "out.plyx", status=2).stderr)
                self.write("out.plyx", re.sub(r"(?m)^%todo .*", "", result.stdout))
                self.assertEqual(self.symbols("a b"), ["WORD", "WORD"])

    def test_what_has_no_counterpart_is_named_with_its_line_and_a_remedy(self):
        self.convert(
            "%%\na {\n  REJECT;\n}\nc back();\nd yypush_buffer_state(next);\n%%\n"
            "void back() {\n  unput('c');\n}\n"
        )
        for named in (
            "s.l:3: REJECT: .*lookahead",
            "s.l:9: unput: .*resize",
            "s.l:6: yypush_buffer_state: there are no buffers",
        ):
            self.assertRegex(self.warnings, named)
