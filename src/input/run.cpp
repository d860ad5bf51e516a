#include "input/run.hpp"

#include <algorithm>
#include <stdexcept>

#include "input/token_access.hpp"
#include "input/window.hpp"
#include "text/compose.hpp"
#include "text/excerpt.hpp"
#include "types/type_name.hpp"

namespace plyx::detail {

Run::Run(const Vocabulary& vocabulary, const Input& input, const Options& options, bool only_lexes)
    : vocabulary_(vocabulary), input_(input), options_(options), text_(input.text()) {
    if (text_.size() > max_text_size) {
        diagnostics_.push_back(text_too_long(input.name()));
        has_too_many_errors_ = true;
        text_ = text_.substr(0, 0);
    }
    if (only_lexes ? vocabulary.env.is_for_lexer : vocabulary.env.type != nullptr) bind_env();
}

Run::~Run() {
    token_value_.clear();
    if (owns_env_) vocabulary_.env.type->destroy(env_);
}

void Run::bind_env() {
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

Token Run::token(TerminalId terminal, Span span) {
    const std::string* name = vocabulary_.names.by_number()[terminal.index];
    if (window_ == nullptr) {
        return TokenAccess::make(name, terminal.index, text_.data(), span,
                                 lines_.mark_before(span.begin));
    }
    TextBlock& block = block_of(span);
    return TokenAccess::make(name, terminal.index, block.text().data(), span,
                             block.lines().mark_before(span.begin));
}

Position Run::position(std::size_t offset) {
    return (window_ == nullptr ? lines_ : block_of({offset, offset}).lines()).position(offset);
}

std::size_t Run::end_of_last_line() const {
    return window_ == nullptr ? text_.find_last_not_of("\r\n") + 1 : window_->end_of_last_line();
}

// In a stream that has not ended, a CR at the very end may be half of a CRLF.
bool Run::ends_lines_with_cr() const {
    if (window_ == nullptr) {
        return text_.find('\n') == std::string_view::npos &&
               text_.find('\r') != std::string_view::npos;
    }
    const std::optional<std::size_t> cr = window_->lone_cr();
    return cr && (!is_open_ || *cr + 1 < text_.size());
}

void Run::check_token_value(TerminalId terminal, const Place& maker) {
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

Diagnostic* Run::report(Span span, std::string code, std::string message, Cause cause) {
    if (has_too_many_errors_) return nullptr;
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

void Run::finish_diagnostics() {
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

// Illegal characters in a row are one piece.
void Run::add_trivia(const Trivia& text) {
    const auto is_illegal = [](const Trivia& one) { return !one.rule && !one.terminal; };
    if (is_illegal(text) && !trivia.empty() && is_illegal(trivia.back()) &&
        trivia.back().span.end == text.span.begin) {
        trivia.back().span.end = text.span.end;
    } else if (text.span.size() != 0) {
        trivia.push_back(text);
    }
}

Run::Bookmark Run::bookmark() const {
    return {diagnostics_.size(), trivia.size(), has_too_many_errors_, incomplete_, excused_until_};
}

void Run::go_back(const Bookmark& bookmark) {
    diagnostics_.resize(bookmark.diagnostics);
    trivia.resize(bookmark.trivia);
    has_too_many_errors_ = bookmark.has_too_many_errors;
    incomplete_ = bookmark.incomplete;
    excused_until_ = bookmark.excused_until;
}

void require_within(Span span, std::string_view text) {
    if (span.begin <= span.end && span.end <= text.size()) return;
    throw std::out_of_range(compose("plyx: the span from {} to {} is not in a text of {} bytes",
                                    span.begin, span.end, text.size()));
}

}  // namespace plyx::detail
