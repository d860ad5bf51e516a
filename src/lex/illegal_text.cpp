#include "lex/illegal_text.hpp"

#include <algorithm>

#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/utf8.hpp"

namespace plyx::detail {
namespace {

bool is_invalid_at(std::string_view text, std::size_t offset) {
    return offset < text.size() && !next_code_point(text, offset);
}

void report_invalid_utf8(Run& run, std::size_t offset) {
    std::string digits = hexadecimal(static_cast<unsigned char>(run.text()[offset]), 2);
    for (char& digit : digits) digit = digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
    Diagnostic* added =
        run.report({offset, offset + 1}, "invalid-utf8", "invalid UTF-8: the byte 0x" + digits);
    if (added != nullptr) added->notes.emplace_back("save the text as UTF-8");
}

void extend(Diagnostic& diagnostic, Span character) {
    diagnostic.span.end = character.end;
    diagnostic.highlight.end =
        std::min(diagnostic.highlight.end + character.size(), diagnostic.excerpt.size());
}

}  // namespace

void IllegalText::report(Span character, LexerStateId state) {
    if (character.begin < unclosed_until_ || run_.has_too_many_errors()) return;
    const bool continues_run =
        illegal_until_ == character.begin && run_.diagnostics().back().span.end == character.begin;
    if (report_unclosed(character, state)) return;
    illegal_until_ = character.end;
    if (continues_run) return extend(run_.diagnostics().back(), character);
    if (!run_.lexicon().flags.bytes && is_invalid_at(run_.text(), character.begin)) {
        return report_invalid_utf8(run_, character.begin);
    }
    const std::string_view rest = run_.text().substr(character.begin);
    Diagnostic* error = run_.report(
        character, "illegal", "illegal character " + short_repr(rest.substr(0, character.size())));
    const Lexicon& lexicon = run_.lexicon();
    const auto quoted = std::ranges::find_if(lexicon.rules, [&](const TokenRule& rule) {
        return rule.kind == TokenRule::Kind::quoted && rest.starts_with(rule.text);
    });
    if (error == nullptr || quoted == lexicon.rules.end()) return;
    if (lexicon.states[state].kind == inclusive) {
        error->notes.push_back(
            compose("{} does not match the start of a longer word", quoted->name));
    } else {
        error->notes.push_back(
            compose("{} is no token in the exclusive lexer state '{}', which has only its own "
                    "rules and the `literals`",
                    quoted->name, lexicon.states[state].name));
    }
}

bool IllegalText::lacks_text(std::size_t offset, LexerStateId state) {
    if (!run_.is_open() || offset < unclosed_until_ || run_.has_too_many_errors()) return false;
    const std::string_view text = run_.text();
    const std::string_view rest = text.substr(offset);
    const auto may_come = [&](const TokenRule& rule) {
        return rule.kind == TokenRule::Kind::quoted && rule.text.size() > rest.size() &&
               rule.text.starts_with(rest);
    };
    if (std::ranges::any_of(run_.lexicon().rules, may_come)) return true;
    const auto unclosed = walk_.unclosed(state, offset);
    return unclosed && !run_.lexicon().flags.bytes && is_invalid_at(text, unclosed->offset) &&
           text.find('\n', unclosed->offset) == std::string_view::npos;
}

// The rest of an unclosed token is scanned as usual, as in PLY, but gives no further error.
bool IllegalText::report_unclosed(Span character, LexerStateId state) {
    const auto unclosed = walk_.unclosed(state, character.begin);
    if (!unclosed) return false;
    const std::string_view text = run_.text();
    const bool at_end = unclosed->offset == text.size();
    if (at_end || text[unclosed->offset] == '\n') {
        const TokenRule& rule = run_.lexicon().rules[unclosed->rule];
        run_.report(character, "unclosed",
                    compose("unclosed {}: the {} ends before it does",
                            rule.terminal ? run_.grammar().name(*rule.terminal) : rule.name,
                            at_end ? "input" : "line"),
                    at_end ? Run::Cause::early_end : Run::Cause::wrong_text);
    } else if (!run_.lexicon().flags.bytes && is_invalid_at(text, unclosed->offset)) {
        report_invalid_utf8(run_, unclosed->offset);
    } else {
        return false;
    }
    const std::size_t line_end = std::min(text.find('\n', unclosed->offset), text.size());
    unclosed_until_ = line_end;
    run_.excuse_until(line_end);
    return true;
}

}  // namespace plyx::detail
