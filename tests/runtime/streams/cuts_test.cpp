// However a text is cut, a stream gives what the whole text does.
#include "runtime/streams/support.hpp"

namespace plyx::test {
namespace {

void check_lexer(const Spec& spec, const std::vector<std::string>& words,
                 std::size_t max_token_size = 600) {
    const Lexer lexer = spec.build_lexer();
    for (const std::string& text : texts_of(words))
        check_cuts(lexer, text, cramped(max_token_size));
}

// Both to a tree, which keeps all the text, and to nothing, which keeps the least.
void check_parser(const Spec& spec, const std::vector<std::string>& words) {
    const auto tree = spec.build_tree();
    const auto recognizer = spec.build<void>();
    for (const std::string& text : texts_of(words)) {
        if (text.size() < 100) check_cuts(tree, text);
        check_cuts(recognizer, text, cramped(600));
    }
}

TEST_CASE("a cut may lie in a character, a CRLF, or a token that could still grow") {
    check_lexer(spec_of(R"(
        t_ignore = ' '
        t_NEWLINE = r'\r?\n'  t_WORD = r'[^\W\d]+'  t_NUMBER = r'\d+(\.\d+)?'
        t_STRING = r'"[^"\n]*"'  t_DOTS = r'\.\.\.'  t_DOT = r'\.'
        t_ignore_COMMENT = r'/\*[\s\S]*?\*/')"),
                {"é", "語", "😀", "\r", "\n", "\r\n", "1", ".", "..", "\"", " ", "/*", "*/",
                 "\xF0\x9F", "\xFF", "\x80", "?"});
}

TEST_CASE("a cut may lie where a pattern looks ahead or behind") {
    for (const char* flags : {"", "%flags multiline\n", "%flags bytes\n", "%flags longest\n"}) {
        check_lexer(spec_of(flags + std::string(R"(
            %match ordered
            t_FIRST = r'^a'  t_LAST = r'b$'  t_END = r'c\Z'  t_WORD = r'\bab\b'
            t_CALL = r'a+(?=b\()'  t_AFTER = r'(?<=ab)c'  t_PLAIN = r'c(?!c)'
            t_ANY = r'[\s\S]')")),
                    {"a", "b", "c", "ab", "(", "\n", " ", "é"});
    }
}

TEST_CASE("a cut may lie in a nested comment, a heredoc or a long lookahead") {
    check_lexer(spec_of(R"(
        %match ordered
        t_NOTE = r'/\*(?:(?R)|[\s\S])*?\*/'  t_HERE = r'<(\w+)\n(?:.*\n)*?\1$'
        t_CALL = r'a++(?=\s*/)'  t_ANY = r'[\s\S]')"),
                {"/*", "*/", "<a\n", "<é\n", "a", "é", "\n", "\n"}, /*max_token_size=*/100'000);
}

TEST_CASE("a cut may lie in a long string, or in a rule on Boost.Regex") {
    check_lexer(spec_of(R"(
        %match ordered
        t_LONG = r'\[(=*)\[[\s\S]*?\]\1\]'  t_TWICE = r'(\w)\1+'  t_ANY = r'[\s\S]')"),
                {"[[", "[=[", "]]", "]=]", "a", "b", "\n", "]]]=]"});
}

TEST_CASE("a cut changes no lexer state, and no error about one") {
    check_parser(spec_of(R"(
        %state code exclusive
        t_TEXT = r'[^{}]+'  t_ANY_OPEN = r'\{\{' -> push(code)  t_ANY_CLOSE = r'\}\}' -> pop
        t_code_NAME = r'\w+'  t_code_ignore = ' \n'
        page : (TEXT | '==>' | code | error)*
        code : OPEN (NAME | code)* CLOSE)"),
                 {"{{", "}}", "{{a}}", "{", "a", " ", "\n", "==>", "="});
}

TEST_CASE("a cut may lie in a token that grows by more, or before one that after may drop") {
    check_parser(spec_of(R"(
        %state text exclusive  %after NAME STRING -> keep(NL)  %eof -> insert(NL)
        t_ignore = ' '  t_NAME = '[a-z]+'  t_NL = '\n'  t_tab = '\t' -> fail('no tabs')
        t_open = '"' -> push(text), more  t_text_plain = '[a-z+ ]' -> more
        t_text_STRING = '"' -> pop
        all : ((NAME | STRING)+ % '+' NL | error NL)*)"),
                 {"a", "\"", "\"a b\"", "+", "\n", "\n", " ", "\t"});
}

TEST_CASE("a cut changes no indentation") {
    const Spec spec = spec_of(R"(
        %indent
        t_ignore = ' \t\f'  t_NAME = r'\w+'  t_ignore_COMMENT = r'#.*'  t_ignore_JOIN = r'\\\n'
        items : item*
        item : word+ NEWLINE | word+ ':' NEWLINE INDENT item+ DEDENT | error NEWLINE
        word : NAME | '(' word* ')')");
    const std::vector<std::string> words{"a",  "a:\n  ", "\n", "\n  ", " ",  "\t",
                                         "\f", "(\n)",   "#c", "\\\n", "a\n"};
    check_lexer(spec, words);
    check_parser(spec, words);
}

TEST_CASE("a cut changes no choice among conflicting rules") {
    check_parser(spec_of(R"(
        %contextual
        t_ignore = ' \n'  t_NAME = '[a-z]+'  t_REGEX = r'/[^/\n]+/'
        all : (e ';' | 'let' type ';' | error ';')*
        type : NAME ['<' type '>']
        e : e '/' atom | e '>>' atom | atom
        atom : NAME | REGEX)"),
                 {"a/b/c;", "/a/;", "let a<b<c>>;", "a>>let;", "\n", "let", "/", ">", ";", " "});
}

TEST_CASE("a cut changes no error, no excerpt and no recovery") {
    const std::string rules = R"(
        t_ignore = ' \r\n'  t_NAME = '[a-zé]+'  t_STRING = r'"[^"]*"'
        all : statement*
        statement : 'while' NAME statement | NAME '=' (NAME | STRING) ';' | '{' all '}')";
    const std::vector<std::string> words{"while a ", "whiel a ", "a=é;", "a=\"\";", "{", "}",
                                         "\n",       "\r\n",     "?",    "\"",      "=", ";"};
    check_parser(spec_of(rules), words);
    check_parser(spec_of(rules + " | error ';'"), words);

    const auto parser = spec_of(rules).build<void>();
    const std::string gap = repeated("  \r\n", 400);
    for (const std::string& text :
         {"whiel" + gap + "a", "a =" + gap, repeated("a=b; ", 200) + "a;" + repeated("é", 90),
          std::string("a=b;\ra;\ra=b;"), repeated("?", 300)}) {
        check_cuts(parser, text, cramped());
    }
}

TEST_CASE("GLR, a choice among its readings, and repair give the same trees") {
    const auto parser =
        spec_of("%algorithm glr\nt_ignore = ' '\nt_N = '[0-9]+'\ne : e '+' e | N | '(' e ')'")
            .build_tree();
    const auto longest_first = [](Tree::Node node) {
        return std::optional(node.text().size() % 2);
    };
    for (const char* text : {"1+22+333", "(1+2+3)+(4+5+66)", "1+(2 3+", ""}) {
        check_cuts(parser, text, cramped(16));
        check_cuts(parser, text, {.choose = longest_first});
        check_cuts(parser, text, {.repair = true});
    }
}

TEST_CASE("trivia, and actions under GLR or repair, are the same too") {
    Spec g = spec_of("%algorithm glr\nt_ignore = ' '\nt_ignore_C = '#+'\nt_W = '[a-z]+'");
    g.rule("all : first W '!' | second W '?'",
           [](const std::string& one, std::string_view two) { return one + std::string(two); });
    g.rule("first : W", [](const std::string& word) { return "1" + word; });
    g.rule("second : W", [](const std::string& word) { return "2" + word; });
    const std::string gap = repeated("   ##@", 20);
    const std::string two_words = "ab" + gap + "cd" + gap + "?";
    for (const std::string& text : {two_words, "ab" + gap + "!"}) {
        check_cuts(g.build_tree({.trivia = true}), text, cramped(16));
        check_cuts(g.build<std::string>(), text, cramped(16));
        check_cuts(g.build<std::string>(), text, {.repair = true});
    }
}

TEST_CASE("callbacks run once each, with the same matches, groups and places") {
    std::string log;
    Spec g;
    g.match(Match::ordered);
    g.token("PAIR", R"((?:(a)\b|(a))=?)", [&](Lexeme& t) {
        log += fmt::format("{}|{}:{} ", t.group(1), t.group(2), t.position().column);
    });
    g.token("SPLIT", "b+", [&](Lexeme& t) {
        t.insert("PAIR");
        t.resize(1);
    });
    g.token("BAD", "!+", [](Lexeme& t) { t.fail("no"); });
    g.ignore(" \n");
    g.on_error([&](Lexeme& t) { log += t.text(); });
    g.on_eof([&](Lexeme& t) { log += fmt::format("end {}", t.position().line); });
    const Lexer lexer = g.build_lexer();
    for (const std::string& text : texts_of({"a", "=", "b", "!", " ", "\n", "é"})) {
        const auto observed = [&](TokenRange tokens) {
            const std::string found = described(std::move(tokens));
            return found + std::exchange(log, {});
        };
        const std::string whole = observed(lexer.try_tokenize(text));
        for (const Pieces& pieces : cuts_of(text)) {
            PieceBuffer buffer(pieces);
            std::istream in(&buffer);
            REQUIRE(observed(lexer.try_tokenize_stream(in, "<input>", verbatim, cramped())) ==
                    whole);
        }
    }
}

TEST_CASE("an action switches the lexer's state at the same place") {
    Spec g = spec_of(R"(
        %state raw exclusive
        t_ignore = ' '  t_WORD = '[a-z]+'  t_raw_LINE = r'[^\n]*\n' -> begin(INITIAL))");
    g.rule("all :", [] { return std::string(); });
    g.rule("all : all WORD | all to_raw LINE", [](Production p) {
        return p[1].take<std::string>() + described(p[p.size()].take<Token>());
    });
    g.rule("to_raw : '!'", [](Control control) { control.begin("raw"); });
    const auto parser = g.build<std::string>();
    for (const std::string& text : texts_of({"a", " ", "!", "!a b\n"}))
        check_cuts(parser, text, cramped());
}

TEST_CASE("a long text, which is read in lanes, gives the same values") {
    Spec g;
    g.ignore(" \n");
    g.token<double>("NUMBER", R"(\d+(\.\d+)?)");
    g.rule("sum :", [] { return 0.0; });
    g.rule("sum : sum NUMBER ','", [](double sum, double number) { return sum + number; });
    g.rule("all : sum", [](double sum) { return fmt::format("{}", sum); });
    g.start("all");
    std::string text;
    for (int i = 0; text.size() < 150'000; ++i)
        text += fmt::format("{}.25,{}", i * 7, i % 9 == 0 ? "\n" : "");
    const auto parser = g.build<std::string>();
    for (const std::string& input : {text, text + ",\n"}) {
        const std::string whole = described(parser.try_parse(input));
        for (const std::size_t size : {5'003, 70'001}) {
            Pieces pieces;
            for (std::size_t at = 0; at < input.size(); at += size)
                pieces.push_back(input.substr(at, size));
            CHECK(described(written(parser, pieces, {.max_kept_text = 0})) == whole);
        }
    }
}

}  // namespace
}  // namespace plyx::test
