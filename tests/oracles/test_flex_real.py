"""Three real pairs of a scanner and a grammar, converted, on real input and against flex."""

import re

from flex_oracle import CLASSIC, FlexTest, needs_flex
from support import SHARED, needs_shared

SCANNERS = SHARED / "scanners"
REENTRANT = {
    "START": "yyscan_t s; YYSTYPE value; YYLTYPE place; yylex_init(&s); yyset_out(echoes, s);"
    "yy_scan_bytes(input, size, s);",
    "TEXT": "yyget_text(s)",
}

JQ_C = """
typedef int jv;
typedef struct { jv literal; } YYSTYPE;
typedef struct { int start, end; } YYLTYPE;
#define jv_string(...) 0
#define jv_string_sized(...) 0
#define jv_string_fmt(...) 0
#define jv_parse_sized(...) 0
#define jv_free(...)
#define jv_mem_alloc malloc
#define jv_mem_realloc realloc
#define jv_mem_free free
"""
JQ_EDITS = {
    83: r"""t_PAREN = r'\(' -> type('('), push(IN_PAREN)
t_BRACKET = r'\[' -> type('['), push(IN_BRACKET)
t_BRACE = r'\{' -> type('{'), push(IN_BRACE)""",
    87: r"""t_IN_PAREN_close = r'\)' -> type(')'), pop
t_IN_BRACKET_close = r'\]' -> type(']'), pop
t_IN_BRACE_close = r'\}' -> type('}'), pop
t_IN_QQINTERP_QQSTRING_INTERP_END = r'\)' -> pop""",
    105: r"t_IN_QQSTRING_QQSTRING_INTERP_START = r'\\\(' -> push(IN_QQINTERP)",
}

THRIFT_C = """
#include <cstring>
struct { long long iconst; double dconst; char* id; } yylval;
enum { INVALID, PROGRAM, STILL_CANDIDATE };
int g_parse_mode, g_doctext_lineno, g_program_doctext_lineno, g_program_doctext_status;
char *g_doctext, *g_program_doctext_candidate;
#define yyerror(...)
#define pdebug(...)
#define pwarning(...)
#define clear_doctext()
#define clean_up_doctext(text) text
#define emit_byte_type_warning()
"""
THRIFT_EDITS = {
    134: r"t_ignore_doctext = r'/\*\*(?:[^*]|\*+[^*/])*\*+/'",
    177: r"t_ignore_multicomment = r'/\*(?:[^*]|\*+[^*/])*\*+/'",
    285: r'''t_tok_literal = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""''',
}

PCAP_C = """
typedef unsigned bpf_u_int32;
typedef int compiler_state_t, YYLTYPE;
typedef struct { bpf_u_int32 h; char* s; } YYSTYPE;
#include <arpa/inet.h>
#define sdup(...) 0
#define bpf_set_error(...)
#define DIAG_OFF_FLEX
#define DIAG_ON_FLEX
"""
FILTERS = [
    "host 10.1.2.3 and (port 0x50 or ether src 0:1:2:a:b:c)",
    "tcp[tcpflags] & (tcp-syn|tcp-fin) != 0 && not src net 192.168.0.0/16",
    "ip6 host fe80::1:2 or dst host example.org || ! udp portrange 1-1023",
    "vlan 100 and icmp[icmptype] == icmp-echo and len >= 64 and ip[6:2] >> 3 = 0",
]


@needs_flex
@needs_shared
class RealPairs(FlexTest):
    def convert(self, scanner, grammar, listed, edits):
        """Only the rules that are listed get a hand: `edits` has new ones, by the line of the old."""
        self.scanner, self.grammar = SCANNERS / scanner, SCANNERS / grammar
        result = self.plyx("convert", self.scanner, self.grammar)
        lines = re.findall(rf"(?m){self.scanner.name}:(\d+):\d+: warning", result.stderr)
        self.assertEqual(sorted(set(map(int, lines))), listed)
        text = re.sub(r"(?m)^%todo .*", "", result.stdout)
        for line, rules in edits.items():
            old = re.search(rf"(?m)^# Not translated \(.*:{line}\):\n(#.*\n)*t_.*(\n +->.*)?", text)
            text = text.replace(old[0], rules)
        self.write("g.plyx", text)
        self.assertEqual(self.counts("g.plyx"), self.counts(self.grammar))

    def counts(self, grammar):
        [found] = self.plyx_json("check", grammar)
        return [found[name] for name in ("rules", "states", "shift_reduce", "reduce_reduce")]

    def compile_real_scanner(self, prelude, calls, compiler="cc"):
        """Its own actions run. The headers of its project are empty, and `prelude` stands in."""
        own = r'(?m)^#include (?:"(.+)"|<(config\.h|pcap/.+)>)'
        for names in re.findall(own, self.scanner.read_text()):
            header = self.dir / "".join(names)
            header.parent.mkdir(parents=True, exist_ok=True)
            header.touch()
        declarations = re.findall(
            r"(?m)^%(?:token|left|right|nonassoc)\b.*", self.grammar.read_text()
        )
        bare = re.sub(r'%\w+|<\w+>|"[^"]*"|\'.\'', " ", "\n".join(declarations))
        names = sorted(set(re.findall(r"\w+", bare)))
        self.compile_scanner(self.scanner, names, prelude, calls, compiler)

    def test_jq_needs_a_hand_at_three_of_four_listed_rules(self):
        self.convert("jq/lexer.l", "jq/parser.y", [83, 87, 105, 112], JQ_EDITS)
        program = SCANNERS / "jq/builtin.jq"
        self.plyx("parse", "g.plyx", program, "--quiet")
        self.compile_real_scanner(JQ_C, {**REENTRANT, "NEXT": "yylex(&value, &place, s)"})
        self.assertGreater(self.assert_same_tokens("g.plyx", program.read_bytes()), 2000)

    def test_thrift_needs_a_hand_at_three_of_eight_listed_rules(self):
        listed = [134, 177, 221, 245, 251, 260, 285, 336]
        self.convert("thrift/thriftl.ll", "thrift/thrifty.yy", listed, THRIFT_EDITS)
        program = SCANNERS / "thrift/ThriftTest.thrift"
        self.plyx("parse", "g.plyx", program, "--quiet")
        self.compile_real_scanner(THRIFT_C, CLASSIC, "c++")
        count = self.assert_same_tokens("g.plyx", program.read_bytes(), lengthened=["tok_literal"])
        self.assertGreater(count, 1000)

    def test_libpcap_needs_a_hand_at_none_of_two_listed_rules(self):
        self.convert("libpcap/scanner.l", "libpcap/grammar.y.in", [392, 395], {})
        self.plyx(
            "parse", "g.plyx", *(self.write(str(i), f) for i, f in enumerate(FILTERS)), "--quiet"
        )
        self.compile_real_scanner(PCAP_C, {**REENTRANT, "NEXT": "yylex(&value, s)"})
        self.assertGreater(self.assert_same_tokens("g.plyx", "\n".join(FILTERS).encode()), 60)
