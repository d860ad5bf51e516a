// The edits of a repair, applied to the text, must give the tree that the repair gave.
#include <doctest/doctest.h>

#include <cstdlib>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/repair/support.hpp"

using repair_test::edited;
using repair_test::load;
using repair_test::repairing;
using repair_test::shape;

namespace {

// Checks the property for one broken text, and returns the edited one.
std::string check_edits(const plyx::Parser<plyx::Tree>& parser, const std::string& text) {
    const auto repaired = parser.try_parse(text, repairing);
    REQUIRE(repaired.has_value());
    std::string whole = edited(text, repaired.diagnostics());
    INFO("from [", text, "] to [", whole, "]");
    const auto again = parser.try_parse(whole);
    REQUIRE_MESSAGE(again.ok(), again.diagnostics()[0].render());
    REQUIRE(shape(again.value().root()) == shape(repaired.value().root()));
    REQUIRE(repaired.ok() == parser.try_parse(text).ok());
    return whole;
}

// A language of statements whose lexer has a random choice of features.
class RandomLanguage {
public:
    explicit RandomLanguage(std::mt19937& random) : random_(random) {
        const auto layout = random() % 3;
        indents_ = layout == 0;
        ends_lines_ = layout == 1;
        has_strings_ = random() % 2 == 0;
        has_comments_ = random() % 2 == 0;
        const bool is_contextual = ends_lines_ || random() % 2 == 0;

        grammar = is_contextual ? "%contextual\n" : "";
        grammar += indents_ || ends_lines_ ? "t_ignore = ' '\n" : "t_ignore = ' \\n'\n";
        grammar += "t_ignore_NOTE = '#.*'\nt_NAME = '[a-z]+'\n%left '+'\n%left '*'\n";
        if (has_comments_) {
            grammar += R"(%state comment exclusive
t_ignore_BEGIN = '<' -> push(comment)
t_comment_ignore_END = '>' -> pop
t_comment_ignore_REST = '[^>\n]+'
)";
        }
        if (has_strings_) {
            grammar += R"(%state text exclusive
t_OPEN = '"' -> push(text)
t_text_CLOSE = '"' -> pop
t_text_TEXT = r'[^"\n]+'
)";
        }
        if (indents_) {
            grammar +=
                "%indent\nall : s*\ns : simple NEWLINE | 'if' e ':' NEWLINE INDENT s+ DEDENT\n";
        } else if (ends_lines_) {
            grammar += "%eof -> insert(NL)\nt_NL = '\\n'\nt_ignore_NL = '\\n'\nall : s*\n";
            grammar += "s : simple (';' | NL) | 'if' e '{' s* '}'\n";
        } else {
            grammar += "all : s*\ns : simple ';' | 'if' e '{' s* '}'\n";
        }
        grammar += "simple : NAME '=' e | 'print' e\n";
        grammar += "e : e '+' e | e '*' e | NAME | NAME '(' [e+ % ','] ')' | '(' e ')'";
        if (has_strings_) grammar += " | OPEN [TEXT] CLOSE";
    }

    // The pieces of a correct text. Each is a token, or the blanks and comments between two.
    std::vector<std::string> pieces() {
        pieces_.clear();
        for (auto count = 1 + random_() % 4; count > 0; --count) add_statement(0);
        if (random_() % 3 == 0) pieces_.pop_back();
        return pieces_;
    }

    std::string grammar;

private:
    void add(std::initializer_list<const char*> tokens) {
        for (const char* token : tokens) {
            pieces_.emplace_back(token);
            pieces_.emplace_back(has_comments_ && random_() % 12 == 0 ? " <c> " : " ");
        }
    }
    void end_line() {
        if (random_() % 6 == 0) pieces_.emplace_back("# note");
        if (random_() % 6 == 0) pieces_.emplace_back("\n");
        pieces_.emplace_back("\n");
    }
    void add_expression(std::size_t depth) {
        const auto kind = depth > 2 ? 0 : random_() % 6;
        if (kind == 1 || kind == 2) {
            add_expression(depth + 1);
            add({kind == 1 ? "+" : "*"});
            add_expression(depth + 1);
        } else if (kind == 3) {
            add({"f", "("});
            add_expression(depth + 1);
            if (random_() % 4 == 0) end_line();
            add({")"});
        } else if (kind == 4 && has_strings_) {
            pieces_.insert(pieces_.end(), {"\"", "some text", "\"", " "});
        } else {
            add({"x"});
        }
    }
    void add_statement(std::size_t depth) {
        pieces_.emplace_back(2 * depth, ' ');
        const auto kind = random_() % (depth < 2 ? 3 : 2);
        if (kind == 0) add({"y", "="});
        if (kind != 0) add({kind == 1 ? "print" : "if"});
        add_expression(0);
        if (kind == 2) add({indents_ ? ":" : "{"});
        if (kind != 2 && !indents_ && !ends_lines_) add({";"});
        end_line();
        if (kind != 2) return;
        for (auto count = 1 + random_() % 2; count > 0; --count) add_statement(depth + 1);
        if (indents_) return;
        add({"}"});
        end_line();
    }

    std::mt19937& random_;
    bool indents_, ends_lines_, has_strings_, has_comments_;
    std::vector<std::string> pieces_;
};

const std::string assignments = R"(
%indent
t_ignore = ' '
t_NAME = '[a-z]+'
t_N = '[0-9]+'
all : line*
line : NAME '=' value NEWLINE | 'if' value ':' NEWLINE INDENT line+ DEDENT
value : N | NAME | value '+' N)";

}  // namespace

// PLYX_MUTANTS asks for more than the usual number of each language.
TEST_CASE("on seeded languages and mutants, the edited text gives the repaired tree") {
    const char* asked = std::getenv("PLYX_MUTANTS");
    const std::size_t count = asked != nullptr ? std::stoul(asked) : 12;
    std::mt19937 random(25);
    std::set<std::string> grammars;
    std::size_t broken = 0;
    while (grammars.size() < 20) {
        RandomLanguage language(random);
        if (!grammars.insert(language.grammar).second) continue;
        INFO(language.grammar);
        const auto parser = load(language.grammar).build_tree({.cache = false});
        for (std::size_t round = 0; round < count; ++round) {
            std::vector<std::string> pieces = language.pieces();
            for (auto changes = 1 + random() % 2; changes > 0; --changes) {
                const auto kind = random() % 7;
                const std::string other = kind == 0 ? "@" : pieces[random() % pieces.size()];
                std::string& piece = pieces[random() % pieces.size()];
                if (kind >= 3) piece.clear();
                if (kind < 5) piece.insert(0, other);
            }
            std::string text;
            for (const std::string& piece : pieces) text += piece;
            if (check_edits(parser, text) != text) ++broken;
        }
    }
    CHECK(broken > 5 * count);
}

TEST_CASE("edits give the repaired tree where after drops line breaks, and tokens fail or grow") {
    const auto parser = load(R"(
        %after NAME STRING ')' -> keep(NL)  %eof -> insert(NL)  %state text exclusive
        t_ignore = ' '  t_NAME = '[a-z]+'  t_NL = '\n'  t_tab = '\t' -> fail('no tabs')
        t_open = '"' -> push(text), more  t_text_plain = '[^"]' -> more  t_text_STRING = '"' -> pop
        %left '+'
        all : (NAME '=' e NL | 'say' STRING NL)*
        e : e '+' e | NAME | STRING | '(' e ')')")
                            .build_tree({.cache = false});
    CHECK(check_edits(parser, "a = (b +\nc\nd = e") == "a = (b +\nc)\nd = e");
    CHECK(check_edits(parser, "a = \tb") == "a = b");
    CHECK(check_edits(parser, "say\n") == "say\"\"\n");
    const std::vector<std::string> words{"a ", "= ", "b = c\n", "+",    "(",     ")",
                                         "\n", "\t", "\"",      "say ", "\"s\"", "@"};
    std::mt19937 random(28);
    for (std::size_t round = 0; round < 200; ++round) {
        std::string text;
        for (auto count = 1 + random() % 8; count > 0; --count)
            text += words[random() % words.size()];
        check_edits(parser, text);
    }
}

TEST_CASE("edits give the repaired tree where the parser heeds line breaks") {
    const std::string grammar = R"(
        t_ignore = ' \n\r'  t_ignore_NOTE = '#.*'  t_NAME = '[a-z]'  t_TEXT = '`[^`]*`'
        %state note exclusive  t_ignore_OPEN = '<' -> push(note)
        t_note_ignore_CLOSE = '>' -> pop  t_note_ignore_REST = '[^>]+'
        %inline end
        all : stmt*
        stmt : e end | 'ret' [%sameline e] end | '{' stmt* '}' | 'let' NAME %sameline '=' e end
        end : %insert(';' before '}')
        e : NAME | TEXT | e '(' e ')' | '(' e ')' | e '.' NAME | e %sameline '!' | '!' NAME)";
    const std::vector<std::string> words{"a ", "b\n", "ret ", "let ", "=",  ";", "(",    ")",   "{",
                                         "}",  ".",   "!",    "\n",   "\r", "@", "#c\n", "`\n`"};
    for (const char* options : {"", "%contextual", "%algorithm glr"}) {
        INFO(options);
        const auto parser = load(options + grammar).build_tree({.cache = false});
        // In these, the '=' can be inserted only after the line break, where it may not stand.
        for (const char* text : {"let b\n@", "let b <\n>", "let b\n<"}) check_edits(parser, text);
        std::mt19937 random(7);
        for (std::size_t round = 0; round < 400; ++round) {
            std::string text;
            for (auto count = 1 + random() % 8; count > 0; --count)
                text += words[random() % words.size()];
            check_edits(parser, text);
        }
    }
}

TEST_CASE("under %indent, an edit leaves its line in its block") {
    const auto parser = load(assignments).build_tree({.cache = false});
    for (const auto& [text, wanted] : {
             std::pair{"if a:\n    x = 1\n    = 2\n", "if a:\n    x = 1\n    a= 2\n"},
             {"x = 1\n\n= 2\n", "x = 1\n\na= 2\n"},
             {"x = 1\n+ y = 2\n", "x = 1\ny = 2\n"},
             {"if a:\nx = 1\ny = 2\n", "if a:\n    x = 1\ny = 2\n"},
             {"if a:\n  x = 1\n    y = 2\n    z = 3\n  w = 4\n",
              "if a:\n  x = 1\n  y = 2\n  z = 3\n  w = 4\n"},
             {"if a:\n  x = 1 y = 2\n", "if a:\n  x = 1\n  y = 2\n"},
         }) {
        CHECK(check_edits(parser, text) == wanted);
        CHECK(parser.try_parse(text, repairing).diagnostics().size() == 1);
    }
}

TEST_CASE("under %indent, an illegal tab in a margin gets one edit") {
    const auto parser = load(R"(
        %indent  t_ignore = ' '  t_NAME = '[a-z]+'
        f : st*    st : NAME NEWLINE | NAME ':' NEWLINE INDENT st+ DEDENT
    )")
                            .build_tree({.cache = false});
    CHECK(check_edits(parser, "a:\n\tb\n") == "a:\n    b\n");
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text = "a:\n  b\n  c:\n    d\n\ne\n";
        for (auto count = 1 + random() % 2; count > 0; --count)
            text.insert(random() % text.size(), "\t");
        check_edits(parser, text);
    }
}

TEST_CASE("an inserted operator binds as it does in the edited text") {
    const auto parser = load(
                            "t_ignore = ' '  t_N = '[0-9]'  %left '*'  %left '^'\n"
                            "s : e ';'  e : e '*' e | e '^' '(' e ')' | N")
                            .build_tree({.cache = false});
    CHECK(check_edits(parser, "1 * 2 (3);") == "1 * 2^ (3);");
}

TEST_CASE("a keyword that is nearly spelt wins over others") {
    const auto parser = load(
                            "t_ignore = ' '  t_NAME = '[a-z]+'\n"
                            "file : ('enum' | 'message') NAME ';'")
                            .build_tree({.cache = false});
    CHECK(check_edits(parser, "mesage m;") == "message m;");
    CHECK(check_edits(parser, "enun m;") == "enum m;");
}

TEST_CASE("a token that the end of the input makes costs no edit") {
    const auto parser = load(R"(
%contextual
%eof -> insert(NL)
t_NL = '\n'
t_ignore_NL = '\n'
s : ('x' '=' 'y' (';' | NL))*)")
                            .build_tree({.cache = false});
    CHECK(check_edits(parser, "x=;") == "x=y;");
}

TEST_CASE("of repairs that are equal otherwise, the one that deletes least wins") {
    const auto parser = load(
                            "t_ignore = ' \\n'  t_NAME = '[a-z]+'\n"
                            "all : (NAME '=' NAME+ % '.' ';')*")
                            .build_tree({.cache = false});
    CHECK(check_edits(parser, "x = y.\n z = w;") == "x = y.\n z;a = w;");
}

TEST_CASE("a comment that is left open in a pushed state gets its end") {
    const auto parser = load(R"(
%state comment exclusive
t_ignore = ' \n'
t_NAME = '[a-z]+'
t_ignore_OPEN = r'/\*' -> push(comment)
t_comment_ignore_CLOSE = r'\*/' -> pop
t_comment_ignore_TEXT = r'(?s).'
all : (NAME ';')*)")
                            .build_tree({.cache = false});
    CHECK(check_edits(parser, "a; /* b c") == "a; /* b c*/");
    CHECK(check_edits(parser, "a /* b\n") == "a /* b\n*/;");
}

TEST_CASE("a pushed state that %eof leaves is no error, and is still open for an insertion") {
    const auto parser = load(R"(
%state block inclusive
%eof block -> insert(NL)
%eof -> allow
t_ignore = ' '
t_NL = '\n'
t_OPEN = r'\{' -> push(block)
t_block_CLOSE = r'\}' -> pop
all : ('x' NL | OPEN NL all CLOSE | OPEN 'end' NL)*)")
                            .build_tree({.cache = false});
    CHECK(check_edits(parser, "{ end") == "{ end");
    CHECK(check_edits(parser, "{\nx") == "{\nx\n}");
}
