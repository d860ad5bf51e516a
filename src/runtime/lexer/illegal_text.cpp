#include "runtime/lexer/illegal_text.hpp"

#include <algorithm>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

bool is_invalid_at(std::string_view text, std::size_t offset) {
    return offset < text.size() && !next_code_point(text, offset);
}

void report_invalid_utf8(ParseContext& context, std::size_t offset) {
    std::string digits = hexadecimal(static_cast<unsigned char>(context.text()[offset]), 2);
    for (char& digit : digits) digit = digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
    Diagnostic* added =
        context.report({offset, offset + 1}, "invalid-utf8", "invalid UTF-8: the byte 0x" + digits);
    if (added != nullptr) added->notes.emplace_back("save the text as UTF-8");
}

void extend(Diagnostic& diagnostic, Span character) {
    diagnostic.span.end = character.end;
    diagnostic.highlight.end =
        std::min(diagnostic.highlight.end + character.size(), diagnostic.excerpt.size());
}

}  // namespace

void IllegalText::report(Span character, LexerStateId state) {
    if (character.begin < unclosed_until_ || context_.has_too_many_errors()) return;
    // A lexer that was restored to a checkpoint meets the same character again.
    if (illegal_until_ && character.begin < *illegal_until_) return;
    const bool continues_run = illegal_until_ == character.begin &&
                               context_.diagnostics().back().span.end == character.begin;
    if (report_unclosed(character, state)) return;
    illegal_until_ = character.end;
    if (continues_run) return extend(context_.diagnostics().back(), character);
    if (!context_.lexicon().flags.bytes && is_invalid_at(context_.text(), character.begin)) {
        return report_invalid_utf8(context_, character.begin);
    }
    const std::string_view rest = context_.text().substr(character.begin);
    Diagnostic* error = context_.report(
        character, "illegal", "illegal character " + short_repr(rest.substr(0, character.size())));
    const Lexicon& lexicon = context_.lexicon();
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
    if (!context_.is_open() || offset < unclosed_until_ || context_.has_too_many_errors())
        return false;
    const std::string_view text = context_.text();
    const std::string_view rest = text.substr(offset);
    const auto may_come = [&](const TokenRule& rule) {
        return rule.kind == TokenRule::Kind::quoted && rule.text.size() > rest.size() &&
               rule.text.starts_with(rest);
    };
    if (std::ranges::any_of(context_.lexicon().rules, may_come)) return true;
    const auto unclosed = scanner_.unclosed(state, offset);
    return unclosed && !context_.lexicon().flags.bytes && is_invalid_at(text, unclosed->offset) &&
           text.find('\n', unclosed->offset) == std::string_view::npos;
}

// Reports an unclosed string or comment that starts at `character`, or returns false if there is
// none. As in PLY, the text after that character is scanned as usual, but gives no further error.
bool IllegalText::report_unclosed(Span character, LexerStateId state) {
    const auto unclosed = scanner_.unclosed(state, character.begin);
    if (!unclosed) return false;
    const std::string_view text = context_.text();
    const bool at_end = unclosed->offset == text.size();
    if (at_end || text[unclosed->offset] == '\n') {
        const TokenRule& rule = context_.lexicon().rules[unclosed->rule];
        context_.report(character, "unclosed",
                        compose("unclosed {}: the {} ends before it does",
                                rule.terminal ? context_.grammar().name(*rule.terminal) : "comment",
                                at_end ? "input" : "line"),
                        at_end ? ParseContext::Cause::early_end : ParseContext::Cause::wrong_text);
    } else if (!context_.lexicon().flags.bytes && is_invalid_at(text, unclosed->offset)) {
        report_invalid_utf8(context_, unclosed->offset);
    } else {
        return false;
    }
    const std::size_t line_end = std::min(text.find('\n', unclosed->offset), text.size());
    unclosed_until_ = line_end;
    context_.suppress_errors_until(line_end);
    return true;
}

}  // namespace plyx::detail
