#include "runtime/input/parse_context.hpp"

#include <algorithm>
#include <stdexcept>

#include "runtime/input/cleaning.hpp"
#include "runtime/input/line_break.hpp"
#include "runtime/input/token_access.hpp"
#include "runtime/input/window.hpp"
#include "runtime/types/type_name.hpp"
#include "support/text/compose.hpp"
#include "support/text/excerpt.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {

ParseContext::ParseContext(const Vocabulary& vocabulary, const Input& input, const Options& options,
                           bool only_lexes)
    : vocabulary_(vocabulary), input_(input), options_(options), text_(input.text()) {
    if (text_.size() > max_text_size) {
        diagnostics_.push_back(text_too_long(input.name()));
        has_too_many_errors_ = true;
        text_ = text_.substr(0, 0);
    }
    const bool was_read = input.source_ && input.source_->was_read();
    if (!was_read && text_.starts_with(byte_order_mark) && cleaning_for(lexicon()).skips_bom)
        text_start_ = byte_order_mark.size();
    if (only_lexes ? vocabulary.env.is_for_lexer : vocabulary.env.type != nullptr) bind_env();
}

ParseContext::~ParseContext() {
    token_value_.clear();
    if (owns_env_) vocabulary_.env.type->destroy(env_);
}

void ParseContext::bind_env() {
    const EnvUse& use = vocabulary_.env;
    const EnvPointer& given = options_.env;
    const auto refuse = [&](const std::string& reason) {
        throw_grammar_error(
            use.place, "env",
            compose("this takes a Context<{}>, but {}", type_name(*use.type->id), reason));
    };
    if (given.address == nullptr) {
        if (use.type->create == nullptr) {
            refuse("Options::env is not set, and the type has no default constructor");
        }
        env_ = use.type->create();
        owns_env_ = true;
        return;
    }
    if (*given.type != *use.type->id) refuse("Options::env points at " + type_name(*given.type));
    if (given.is_const && use.changes) refuse("Options::env points at a const one");
    env_ = const_cast<void*>(given.address);
}

Token ParseContext::token(TerminalId terminal, Span span) {
    const std::string* name = vocabulary_.names.by_number()[terminal.index];
    if (window_ == nullptr) {
        return TokenAccess::make(name, terminal.index, text_.data(), span,
                                 lines_.known_before(span.begin));
    }
    TextBlock& block = block_of(span);
    return TokenAccess::make(name, terminal.index, block.text().data(), span,
                             block.lines().known_before(span.begin));
}

Position ParseContext::position(std::size_t offset) {
    return (window_ == nullptr ? lines_ : block_of({offset, offset}).lines()).position(offset);
}

bool ParseContext::find_line_break(std::size_t from, std::size_t to) const {
    if (to == on_a_later_line) return true;
    // A stream frees the start of a long gap, but never the text of the token after it.
    if (from < text_from_ && window_->last_line_break_before_block() >= from) return true;
    to = std::min(to, text_.size());
    for (std::size_t at = std::max(from, text_from_); at < to; ++at) {
        if (!is_line_break_at(text_, at)) continue;
        const auto deleted = std::ranges::upper_bound(deleted_lines_, at, {}, &Span::end);
        if (deleted == deleted_lines_.end() || at < deleted->begin) return true;
        at = deleted->end - 1;
    }
    return false;
}

void ParseContext::forget_line_breaks(Span deleted) {
    if (!has_line_break(deleted.begin, deleted.end)) return;
    for (; !deleted_lines_.empty() && deleted_lines_.back().end > deleted.begin;
         deleted_lines_.pop_back()) {
        const Span last = deleted_lines_.back();
        deleted = {std::min(deleted.begin, last.begin), std::max(deleted.end, last.end)};
    }
    deleted_lines_.push_back(deleted);
}

std::size_t ParseContext::end_of_last_line() const {
    return window_ == nullptr ? text_.find_last_not_of("\r\n") + 1 : window_->end_of_last_line();
}

// In a stream that has not ended, a CR at the very end may be half of a CRLF.
bool ParseContext::ends_lines_with_cr() const {
    if (window_ == nullptr) {
        return text_.find('\n') == std::string_view::npos &&
               text_.find('\r') != std::string_view::npos;
    }
    const std::optional<std::size_t> cr = window_->lone_cr();
    return cr && (!is_open_ || *cr + 1 < text_.size());
}

void ParseContext::check_token_value(TerminalId terminal, const Place& maker) {
    const Conversion& wanted = vocabulary_.tokens.values[terminal];
    const ValueType* given = token_value_.type();
    if (wanted.type == nullptr) {
        token_value_.clear();
    } else if (given != nullptr ? !same_type(given, wanted.type) : wanted.from_text == nullptr) {
        throw_grammar_error(
            maker, "type",
            compose("the terminal {} has a value of the type {}, but is made with {}",
                    grammar().name(terminal), type_name(wanted.type),
                    given == nullptr ? "none" : "one of the type " + type_name(given)));
    }
}

// A repair lexes the token at an error again, and must not repeat that token's own errors.
bool ParseContext::has_reported(Span span, std::string_view code, std::string_view message) const {
    constexpr std::ptrdiff_t recent = 4;
    return std::any_of(diagnostics_.end() - std::min(recent, std::ssize(diagnostics_)),
                       diagnostics_.end(), [&](const Diagnostic& earlier) {
                           return earlier.span.begin == span.begin && earlier.code == code &&
                                  earlier.message == message;
                       });
}

Diagnostic* ParseContext::report(Span span, std::string code, std::string message, Cause cause) {
    if (is_speculating) ++speculative_errors;
    if (has_too_many_errors_ || is_speculating) return nullptr;
    if (options_.repair && has_reported(span, code, message)) return nullptr;
    incomplete_ = cause == Cause::early_end && (diagnostics_.empty() || incomplete_);
    has_too_many_errors_ = diagnostics_.size() >= std::max<std::size_t>(options_.max_errors, 1);
    if (!is_excerpt_whole(span.begin)) unfinished_excerpts_.push_back(diagnostics_.size());
    Diagnostic& added = diagnostics_.emplace_back(
        window_ == nullptr ? pointing_at(input_.name(), text_, span, position(span.begin))
                           : pointing_into_stream(span));
    if (has_too_many_errors_) {
        added.code = "limit";
        added.message =
            compose("more errors follow, past the limit max_errors of {}", diagnostics_.size() - 1);
        return nullptr;
    }
    added.code = std::move(code);
    added.message = std::move(message);
    return &added;
}

void ParseContext::finish_diagnostics() {
    if (diagnostics_.empty()) return;
    unfinished_excerpts_.clear();
    // The note that more errors follow stays last.
    std::stable_sort(
        diagnostics_.begin(), diagnostics_.end() - (has_too_many_errors_ ? 1 : 0),
        [](const Diagnostic& a, const Diagnostic& b) { return a.span.begin < b.span.begin; });
    if (ends_lines_with_cr()) {
        diagnostics_.front().notes.emplace_back(
            "the text has CRs and no LF, and a CR alone ends no line: save it with LF or CRLF");
    }
}

// Adjacent illegal characters become one leaf of the tree.
void ParseContext::add_trivia(const Trivia& text) {
    const auto is_illegal = [](const Trivia& one) { return !one.rule && !one.terminal; };
    if (is_illegal(text) && !trivia.empty() && is_illegal(trivia.back()) &&
        trivia.back().span.end == text.span.begin) {
        trivia.back().span.end = text.span.end;
    } else if (text.span.size() != 0) {
        trivia.push_back(text);
    }
}

void require_within(Span span, std::string_view text) {
    if (span.begin <= span.end && span.end <= text.size()) return;
    throw std::out_of_range(compose("plyx: the span from {} to {} is not in a text of {} bytes",
                                    span.begin, span.end, text.size()));
}

}  // namespace plyx::detail
