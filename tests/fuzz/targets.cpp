#include "fuzz/targets.hpp"

#include <map>
#include <plyx/plyx.hpp>
#include <plyx/report.hpp>
#include <sstream>
#include <stdexcept>

#include "api/compiled_grammar.hpp"
#include "runtime/generated/twins/compare.hpp"
#include "runtime/generated/twins/languages.hpp"
#include "tools/convert/convert.hpp"

namespace plyx::fuzz {
namespace {

// Low limits keep each run short, and put the limits themselves to the test.
const BuildOptions small{
    .cache = false,
    .limits = {.pattern_size = 500, .dfa_states = 300, .lr_states = 300, .expansions = 32}};
const Options brief{.max_errors = 5, .max_repair_steps = 500, .max_glr_steps = 20'000};

void require(bool condition, const char* claim) {
    if (!condition) throw std::logic_error(claim);
}

// A definition, and after a NUL the text to run it on.
std::pair<std::string, std::string_view> split(std::string_view bytes) {
    const std::size_t end = std::min(bytes.find('\0'), bytes.size());
    return {std::string(bytes.substr(0, end)), bytes.substr(std::min(end + 1, bytes.size()))};
}

void parse_and_print(const Parser<Tree>& parser, std::string_view text) {
    Options options = brief;
    for (const bool repair : {false, true}) {
        options.repair = repair;
        const Result<Tree> result = parser.try_parse(text, options);
        require(result.has_value() || !result.ok(), "a parse gives a value or an error");
        std::ostringstream out;
        for (const Diagnostic& error : result.diagnostics()) out << error;
        if (result.has_value() && result.value().readings() < 100) {
            result.value().print(out, repair ? Tree::Format::json : Tree::Format::text);
            result.value().print(out, Tree::Format::dot);
        }
        if (result.ok()) return;
    }
}

void try_language(const Spec& spec, std::string_view text) {
    report(spec, static_cast<ReportFormat>(text.size() % 3), small, {.max_steps = 500});
    const Parser<Tree> parser = spec.build_tree(small);
    const detail::CompiledGrammar& built = *detail::CompiledGrammar::of(parser);
    require(deserialize(serialize(built.tables, built.key), built.key, built.language).has_value(),
            "tables that were just built are valid");
    parse_and_print(parser, text);
}

void run_pattern(std::string_view bytes) {
    const auto [pattern, text] = split(bytes);
    Spec g;
    if (text.starts_with('!')) g.flags("bytes");
    g.token("A", pattern, [](Lexeme& t) {
        require(t.group(0) == t.text(), "the DFA and the search for groups agree");
    });
    g.token("B", "[a-c]+");
    std::size_t end = 0;
    for (const Token& token : g.build_lexer(small).try_tokenize(text)) {
        require(token.offset() >= end && !token.text().empty(), "tokens advance");
        end = token.span().end;
    }
}

void run_docstring(std::string_view bytes) {
    const auto [docstring, text] = split(bytes);
    Spec g;
    g.token("A", "a");
    g.token<int>("N", R"(\d+)");
    g.left("'+'");
    g.algorithm(static_cast<Algorithm>(bytes.size() % 3));
    g.rule(docstring);
    try_language(g, text);
    const Result<void> result = g.build(small).try_parse(text, brief);
    require(result.has_value() || !result.ok(), "a parse gives a value or an error");
}

// It has states, a rule on Boost.Regex, EBNF, conflicts, recovery and values that own memory.
Spec statements(Algorithm algorithm) {
    Spec g;
    g.flags("ascii");
    g.algorithm(algorithm);
    g.state("raw", exclusive);
    g.ignore(" \n");
    g.token<std::string>("NAME", R"([a-z]+\b|(['"]).*?\1)").keywords({{"if", "IF"}});
    g.token<int>("N", R"(\d+)");
    g.token("OPEN", "<").push("raw");
    g.token("raw_TEXT", "[^>]+");
    g.token("raw_CLOSE", ">").pop();
    const auto joined = [](std::vector<std::string> all) { return all.empty() ? "" : all.back(); };
    g.rule("all : statement*  e : '[' e* % ',' ']'", joined);
    g.rule("statement : e ';' | '{' all '}'  e : NAME | '(' e ')'");
    g.rule("statement : error ';'", [](Control& c) { return c.errok(), std::string(40, 'e'); });
    g.rule("statement : IF e ':' statement ['!' statement]",
           [](Skip, std::string a, Skip, std::optional<std::string> b) { return b.value_or(a); });
    g.rule("e : e '+' e", [](std::string a, Skip) { return a; });
    g.rule("e : OPEN TEXT? CLOSE", [](Production& p) { return std::string(p[2].text()); });
    g.rule("e : N", [](int n, Control& c) {
        if (n == 0) c.fail("zero");
        return std::string(40, 'n');
    });
    return g;
}

constexpr const char* samples[] = {"if a: { 1 + 'b' + <c>; } ! [d, (2), []];", "a + ; { 0; ) \"x"};

struct Parsers {
    explicit Parsers(const BuildOptions& options, Algorithm algorithm)
        : tree(statements(algorithm).build_tree(options)),
          values(statements(algorithm).build<std::string>(options)) {}

    void run(std::string_view text) const {
        parse_and_print(tree, text);
        if (values.try_parse(text, brief).ok())
            require(tree.try_parse(text, brief).ok(), "actions do not widen the language");
    }

    Parser<Tree> tree;
    Parser<std::string> values;
};

const Parsers& sound_parsers(bool forks) {
    static const Parsers lalr({.cache = false}, Algorithm::lalr);
    static const Parsers glr({.cache = false}, Algorithm::glr);
    return forks ? glr : lalr;
}

void run_parse(std::string_view text) {
    static const Parser<Tree> blocks = Spec::load(Source("blocks", R"(
        %indent  %algorithm glr  t_ignore = ' \t'  t_NAME = r'\w+'
        all : line*  pad :  e : pad e NAME | e e | '(' e? ')' | NAME
        line : e NEWLINE [INDENT all DEDENT] | error NEWLINE)"))
                                           .build_tree({.cache = false});
    sound_parsers(false).run(text);
    sound_parsers(true).run(text);
    parse_and_print(blocks, text);
}

std::string outcome_of(const Result<std::string>& result) {
    std::ostringstream out;
    out << (result.has_value() ? result.value() : "no value");
    for (const Diagnostic& error : result.diagnostics())
        out << error.span.begin << ' ' << error.message << '\n';
    return out.str();
}

// The first byte is the size of a piece.
void run_stream(std::string_view bytes) {
    if (bytes.empty()) return;
    const std::size_t piece = 1 + static_cast<unsigned char>(bytes[0]) % 16;
    const std::string_view text = bytes.substr(1);
    // `write` keeps a leading BOM, so the whole text must keep it too.
    std::istringstream file{std::string(text)};
    const Source whole = Source::read(file, "<input>", verbatim);
    for (const bool forks : {false, true}) {
        const Parser<std::string>& parser = sound_parsers(forks).values;
        auto stream = parser.stream("<input>", brief);
        for (std::size_t at = 0; at < text.size(); at += piece)
            stream.write(text.substr(at, piece));
        require(outcome_of(stream.finish()) == outcome_of(parser.try_parse(whole, brief)),
                "a stream gives what the whole text gives");
    }
}

// What an editor asks of a text that is still being typed.
void run_editing(std::string_view text) {
    static const Parser<Tree> lossless =
        statements(Algorithm::lalr).build_tree({.cache = false, .trivia = true});
    Options repairing = brief;
    repairing.repair = true;
    if (const Result<Tree> result = lossless.try_parse(text, repairing); result.has_value()) {
        std::string leaves;
        result.value().walk([&](Tree::Node node) {
            if (node.is_token()) leaves += node.text();
        });
        require(leaves == text, "the leaves hold every byte once");
    }
    for (const bool forks : {false, true}) {
        const Parser<std::string>& parser = sound_parsers(forks).values;
        const Result<std::string> result = parser.try_parse(text, repairing);
        require(result.has_value() || !result.ok(), "a parse gives a value or an error");
        const std::size_t offset = text.size() / 2;
        require(parser.complete(text, offset).span.begin <= offset,
                "a word begins before the cursor");
    }
}

// The first byte chooses the language. The rest gets a right header, so it reaches the validator.
void run_tables(std::string_view bytes) {
    if (bytes.empty()) return;
    const bool forks = bytes[0] % 2 != 0;
    const detail::CompiledGrammar& sound = *detail::CompiledGrammar::of(sound_parsers(forks).tree);
    const std::string sealed = detail::with_header(bytes.substr(1), sound.key);
    if (!deserialize(sealed, sound.key, sound.language))
        throw GrammarError({{.message = "the validator refuses these tables"}});
    const Tables tables(sealed);
    const Parsers parsers({.tables = &tables, .cache = false}, sound.grammar().algorithm);
    require(parsers.tree.origin() == Origin::linked, "valid tables are used");
    const std::size_t states = parsers.tree.states().size();
    for (const Conflict& one : parsers.tree.conflicts())
        require(one.state < states, "a conflict has a state");
    for (const char* text : samples) parsers.run(text);
}

void run_plyx(std::string_view bytes) {
    const auto [file, text] = split(bytes);
    try_language(Spec::load(Source("a.plyx", file)), text);
}

void run_bison(std::string_view bytes) {
    report(Spec::load(Source("a.y", std::string(bytes))), ReportFormat::text, small,
           {.max_steps = 500});
}

void run_antlr(std::string_view bytes) {
    const auto [file, text] = split(bytes);
    const Spec spec = Spec::load(Source("a.g4", file));
    spec.build_lexer(small);
    parse_and_print(spec.build_tree(small), text);
}

// A scanner, and after a NUL its Bison grammar.
void run_flex(std::string_view bytes) {
    const auto [scanner, grammar] = split(bytes);
    std::optional<Source> parser;
    if (!grammar.empty()) parser.emplace("a.y", std::string(grammar));
    detail::Diagnostics warnings;
    const std::string converted =
        detail::convert_to_plyx(Source("a.l", scanner), parser, false, warnings);
    Spec::load(Source("a.plyx", converted)).build_lexer(small);
}

// The first byte picks the language, and the rest is the input.
void run_generated(std::string_view bytes) {
    if (bytes.empty()) return;
    const std::size_t number =
        static_cast<unsigned char>(bytes[0]) % generated_test::languages().size();
    const auto [on_tables, generated] = generated_test::observe_twins(number, bytes.substr(1));
    require(generated == on_tables, "a generated parser does what its tables do");
}

}  // namespace

bool run(std::string_view target, std::string_view bytes) {
    static const std::map<std::string_view, void (*)(std::string_view)> targets{
        {"pattern", run_pattern}, {"docstring", run_docstring}, {"plyx", run_plyx},
        {"bison", run_bison},     {"tables", run_tables},       {"parse", run_parse},
        {"flex", run_flex},       {"stream", run_stream},       {"editing", run_editing},
        {"antlr", run_antlr},     {"generated", run_generated}};
    try {
        targets.at(target)(bytes);
        return true;
    } catch (const Error& error) {
        require(!error.diagnostics().empty(), "an error says what is wrong");
        return false;
    }
}

std::vector<std::string> seeds(std::string_view target) {
    using namespace std::string_literals;
    if (target == "pattern") {
        return {R"((?i)(?P<a>[^\Wé-ü]+?)\b|x{2,3}$|(?s:.)+?\Z)"s + '\0' + "aÉ xx\n",
                R"((a|b)(?>c*+)\1(?(1)d|e)(?<!ab)(?=.\x41)(?#n))"s + '\0' + "acad-A",
                R"((?xm) ^\p{Lu}\N{DIGIT ONE} \u00e9\0 [\d\s-]\B # c)"s + '\0' + "A1é",
                R"(\xff[^a]|\w+)"s + '\0' + "!\xFF\x80 a"};
    }
    if (target == "docstring") {
        return {"s : e* % ',' ['x' {N}] | error ';'  e : e '+' e | (A | N)+ %prec '+'"s + '\0' +
                    "1+a,2x",
                "s ::= t s A %priority 2 | s s | N ; t : %empty | 'if' t? # c"s + '\0' + "1aif2"};
    }
    if (target == "plyx") {
        return {"%left '+'  t_ignore = ' '  D = '[0-9]'  t_N = D + '+'  e : e '+' e | N"s + '\0' +
                "1 + 2 +"};
    }
    if (target == "bison") return {"%token N\n%left '+'\n%%\ne : e '+' e { $$ = $1; } | N;\n"};
    if (target == "antlr") {
        return {R"(grammar G; options { caseInsensitive = true; } tokens { T } @header { "}" }
                   s [int n] returns [int v] @init { } : x+=e+? (. | ~(N | '+'))?? EOF { f(); } ;
                   e : <assoc=right> e '^' e # Power | '-' e # Minus | l=e e # Pair | N # N_ ; // c
                   N : D+ ('.' ~[\u0000-/:-\u{10FFFF}]*)? ; fragment D : '0'..'9' | [\p{Nd}] ;
                   C : '/*' (C | .)*? ('*/' | EOF) -> channel(HIDDEN), type(T) ;)"s +
                '\0' + "1^-2/*/*a*/*/3+"};
    }
    if (target == "flex") {
        return {
            "%x C\nD [[:digit:]]\n%%\n{D}+/x? { yylval = 1; return N; }\n^\"/*\" BEGIN(C);\n"
            "<C>{\n.|\\n$ ;\n<<EOF>> return 0;\n}\n[+] return *yytext;\n"s +
            '\0' + "%token N\n%left '+'\n%%\ne : e '+' e | N;\n"};
    }
    if (target == "stream" || target == "editing") return {samples[0], samples[1]};
    if (target == "parse") return {samples[0], samples[1], "a (b\n c)\n\td\n  e f\n"};
    if (target == "generated") {
        std::mt19937 random(1);
        std::vector<std::string> texts;
        for (const generated_test::Language& language : generated_test::languages())
            texts.push_back(static_cast<char>(texts.size()) + random_text(language, random, 150));
        return texts;
    }
    std::vector<std::string> tables;
    for (const bool forks : {false, true}) {
        if (target != "tables") break;
        const detail::CompiledGrammar& built =
            *detail::CompiledGrammar::of(sound_parsers(forks).tree);
        const std::size_t header = detail::with_header("", built.key).size();
        tables.push_back((forks ? '1' : '0') + serialize(built.tables, built.key).substr(header));
    }
    return tables;
}

}  // namespace plyx::fuzz
