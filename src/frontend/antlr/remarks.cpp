#include "frontend/antlr/remarks.hpp"

#include <algorithm>
#include <span>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail::antlr {
namespace {

bool mentions_any(std::string_view code, std::span<const std::string_view> words) {
    const std::string text = in_lower_case(code);
    return std::ranges::any_of(
        words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
}

// A parser's code can change the parse through its input, its lexer or an error. The runtimes of
// ANTLR and their languages name those with these words.
bool reaches_into_parse(std::string_view code) {
    constexpr std::string_view words[] = {"input",       "consume",      "lexer",     "stream",
                                          "tokensource", "token_source", "nexttoken", "emit",
                                          "match",       "mode",         "error",     "exception",
                                          "throw",       "raise",        "panic"};
    return mentions_any(code, words);
}

// An action is part of the rule's function, so a jump in it leaves the rule or one of its loops.
bool may_jump(std::string_view action) {
    constexpr std::string_view words[] = {"return", "break", "continue", "goto"};
    return mentions_any(action, words);
}

// Leaves out the settings of antlr-format, which mean nothing in the new file.
std::vector<Place> comments_to_keep(const File& file) {
    std::vector<Place> comments = file.comments;
    std::erase_if(comments,
                  [](const Place& one) { return one.text().starts_with("// $antlr-format"); });
    return comments;
}

}  // namespace

Remarks::Remarks(const G4Grammar& grammar) : grammar_(grammar) {
    for (const File* file : grammar.files) comments_.try_emplace(file, comments_to_keep(*file));
}

conversion::CommentQueue& Remarks::comments_of(const Rule& rule) {
    return comments_.at(&grammar_.file_of(rule.text));
}

std::string Remarks::head_of(const File& file) {
    std::string lines = comments_.at(&file).before(file.name);
    if (const auto base = file.options.find("superClass"); base != file.options.end()) {
        const std::string problem =
            compose("the base class {} of {} is left out", base->second, file.name);
        if (file.kind == File::Kind::lexer) {
            lines += todo(base->second, problem + ", and it may change the tokens");
        } else {
            omissions_.push_back({grammar_.place_of(base->second), problem});
            lines += conversion::as_comment(compose("The base class was {}.", base->second));
        }
    }
    for (const std::string_view code : file.code) {
        // Members can override the methods of the lexer and the parser.
        const bool has_members =
            code.substr(0, code.find('{')).find("members") != std::string_view::npos;
        lines += comments_.at(&file).before(code);
        lines += of_code(code, file.name,
                         has_members && reaches_into_parse(code.substr(code.find('{'))));
    }
    return lines;
}

std::string Remarks::before(const Rule& rule) {
    const bool is_apart =
        conversion::follows_empty_line(rule.text, grammar_.file_of(rule.text).whole);
    const std::string comments = comments_of(rule).before(rule.text);
    return is_apart ? comments + '\n' : comments;
}

void Remarks::skip(const Rule& rule) {
    comments_of(rule).before(rule.text.substr(rule.text.size()));
}

// Any code may call into a base class, of which nothing is known.
bool Remarks::can_change_parse(std::string_view parser_code) const {
    return grammar_.parser->options.contains("superClass") || reaches_into_parse(parser_code) ||
           may_jump(parser_code);
}

std::string Remarks::code_of(const Rule& rule) {
    std::string lines;
    for (const std::string_view code : rule.code) {
        const bool is_run = code.ends_with('}');
        lines += of_code(code, rule.name,
                         code.starts_with("catch") || (is_run && can_change_parse(code)));
    }
    for_each_element(rule.choices, [&](const Element& element) {
        const bool is_blank = element.text.find_first_not_of("{} \t\n") == std::string_view::npos;
        if (!element.is_code() || is_blank) return;
        lines += of_code(element.text, rule.name,
                         element.kind == Element::Kind::predicate || is_token_name(rule.name) ||
                             can_change_parse(element.text));
    });
    return lines;
}

std::string Remarks::of_code(std::string_view code, std::string_view owner, bool may_change_parse) {
    const std::string problem =
        compose("{} of {} is left out", code.ends_with('?') ? "a predicate" : "target code", owner);
    const std::string comment = conversion::as_comment(code, "  ");
    if (may_change_parse) return todo(code, problem + ", and it may change the parse") + comment;
    omissions_.push_back({grammar_.place_of(code), problem});
    return compose("# Target code of {}:\n{}", owner, comment);
}

std::string Remarks::todo(std::string_view part, const std::string& problem) {
    omissions_.push_back({grammar_.place_of(part), problem, /*may_change_parse=*/true});
    return compose("%todo {}\n", python_repr(problem));
}

}  // namespace plyx::detail::antlr
