#include "frontend/syntax/grammar_file.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "frontend/syntax/antlr_file.hpp"
#include "frontend/syntax/bison_file.hpp"
#include "frontend/syntax/notation.hpp"
#include "support/text/compose.hpp"
#include "support/text/file.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

struct OtherFormat {
    std::string_view what;
    std::string_view endings[3];
    std::string_view line_starts[4] = {};  // lines that show the format, whatever the name
    std::string_view advice = "plyx reads its own notation, Bison's and flex's: rewrite it in one";
};

constexpr OtherFormat other_formats[] = {
    {"an ANTLR grammar",
     {".g"},
     {"grammar ", "lexer grammar ", "parser grammar "},
     "if it is for ANTLR 4, give it the ending .g4"},
    {"a Lark grammar", {".lark"}, {"%import common", "?start:", "%ignore "}},
    {"a Python program",
     {".py"},
     {"import ply", "from ply", "def p_", "def t_"},
     "if it uses PLY, `ply2plyx` converts it"},
    {"a tree-sitter grammar", {"grammar.js"}, {"module.exports = grammar("}},
    {"a Jison grammar", {".jison"}, {"%lex\n"}},
    {"a parsing expression grammar", {".peg", ".pegjs", ".peggy"}},
    {"a pest grammar", {".pest"}},
    {"a LALRPOP grammar", {".lalrpop"}},
    {"an OCaml grammar or lexer", {".mly", ".mll"}},
    {"a JavaCC grammar", {".jj", ".jjt"}, {"PARSER_BEGIN("}},
    {"a Lemon grammar", {".lemon"}, {"%token_type ", "%extra_argument "}},
    {"a re2c scanner", {".re", ".re2c"}, {"/*!re2c"}},
    {"a Ragel machine", {".rl"}, {"%%{"}},
    {"a grammar in a dialect of BNF", {".ebnf", ".bnf", ".abnf"}},
};

bool has_line_start(const Source& source, std::string_view start) {
    return source.text().starts_with(start) ||
           source.text().find('\n' + std::string(start)) != std::string_view::npos;
}

bool is_valid_plyx(const Source& source) {
    Diagnostics problems;
    IncludedFiles none;
    read_plyx_file(with_line_feeds(source), none, problems);
    return problems.error_count() == 0;
}

[[noreturn]] void throw_other_format(const Place& place, std::string_view what,
                                     std::string_view advice) {
    Diagnostics only;
    only.error(place, "notation", compose("this seems to be {}", what)).notes.emplace_back(advice);
    throw GrammarError(only.all());
}

}  // namespace

Notation notation_by_name(const std::string& path) {
    if (is_bison_file(path)) return Notation::bison;
    const std::string ending = ending_of(path);
    if (ending == ".g4") return Notation::antlr;
    for (const std::string_view flex : {".l", ".ll", ".lex", ".lpp", ".lxx", ".l++", ".flex"}) {
        if (ending == flex) return Notation::flex;
    }
    return Notation::plyx;
}

Notation notation_of(const Source& source) {
    const std::string name = in_lower_case(source.name());
    const Notation named = notation_by_name(name);
    if (named == Notation::plyx || name.ends_with(".y") || name.ends_with(".yy")) return named;
    return is_valid_plyx(source) ? Notation::plyx : named;
}

Definition read_grammar_file(const Source& source, IncludedFiles& files) {
    const Notation notation = notation_of(source);
    if (notation == Notation::flex) {
        throw_other_format(Place::of_file(source).part({}), "a flex scanner",
                           "`plyx convert` makes a .plyx file of it");
    }
    if (notation == Notation::antlr) return read_antlr_file(source, files);
    Diagnostics problems;
    Definition definition = notation == Notation::bison
                                ? read_bison_file(source, problems).definition
                                : read_plyx_file(source, files, problems);
    throw_reading_errors(source, notation, problems);
    definition.file_warnings = problems.all();
    return definition;
}

void throw_reading_errors(const Source& source, Notation read_as, const Diagnostics& problems) {
    if (problems.error_count() == 0) return;
    const std::string name = in_lower_case(source.name());
    const Place start = Place::of_file(source).part({});
    const bool has_sections = has_line_start(source, "%%");
    // If the file looks like what its name says, a line such as `import ply` in its code or
    // comments must not hide the real mistake.
    const bool trusts_name = read_as == Notation::plyx ? name.ends_with(".plyx") : has_sections;
    for (const OtherFormat& format : other_formats) {
        const auto ends_name = [&](std::string_view end) {
            return !end.empty() && name.ends_with(end);
        };
        const auto starts_line = [&](std::string_view line) {
            return !trusts_name && !line.empty() && has_line_start(source, line);
        };
        if (std::ranges::any_of(format.endings, ends_name) ||
            std::ranges::any_of(format.line_starts, starts_line)) {
            throw_other_format(start, format.what, format.advice);
        }
    }
    if (read_as == Notation::plyx && has_sections && !trusts_name) {
        throw_other_format(start, "a file for Bison or flex",
                           "give it the ending .y for Bison, or .l for flex");
    }
    if (read_as != Notation::plyx && source.text().find_first_of(":=") != std::string_view::npos &&
        !has_sections && is_valid_plyx(source) && !name.ends_with(".y") && !name.ends_with(".yy")) {
        throw_other_format(start, "plyx's own notation", "it needs no conversion");
    }
    problems.throw_errors();
}

}  // namespace plyx::detail
