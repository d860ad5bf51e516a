#include "runtime/lexer/indenter.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "runtime/input/token_source.hpp"

namespace plyx::detail {

void Indenter::take(const TokenMatch& token, bool counts_brackets, TokenQueue& out) {
    const TerminalId terminal(token.outcome);
    if (terminal == end_terminal) {
        end_input(token.begin, out);
    } else if (terminal == terminals_->newline) {
        if (line.open_brackets > 0) return;
        const bool had_token = line.has_token;
        line = {};
        if (!had_token) return;
    } else {
        if (!line.has_started) start_line(token.begin, out);
        line.has_token = true;
        if (counts_brackets) count_bracket(terminal);
    }
    out.push(token);
}

void Indenter::assume(TerminalId terminal, bool counts_brackets) {
    if (terminal == terminals_->newline) {
        line = {};
    } else {
        line.has_started = line.has_token = true;
        if (counts_brackets) count_bracket(terminal);
    }
}

void Indenter::count_bracket(TerminalId terminal) {
    if ((*brackets_)[terminal] > 0) ++line.open_brackets;
    if ((*brackets_)[terminal] < 0 && line.open_brackets > 0) --line.open_brackets;
}

void Indenter::skip_comment(Span comment) {
    read_up_to(comment.begin);
    margin_.part = Margin::Part::rest;
    read_until_ = std::max(read_until_, comment.end);
}

Indenter::Indentation Indenter::measure(std::size_t offset) {
    read_up_to(offset);
    if (!margin_.measured) margin_.measured = margin_.above.wide != 0 ? margin_.above : margin_.own;
    return *margin_.measured;
}

void Indenter::read_up_to(std::size_t offset) {
    if (read_until_ >= offset) return;
    const std::string_view text = context_->text().substr(0, offset);
    // Only the last line counts, unless the one before it may hold just a backslash.
    const std::string_view unread = text.substr(read_until_);
    const std::size_t last_break = unread.rfind('\n');
    if (last_break != std::string_view::npos && last_break > 0 && unread[last_break - 1] != '\\' &&
        unread[last_break - 1] != '\r') {
        margin_ = {};
        read_until_ += last_break + 1;
    }
    for (; read_until_ < offset; ++read_until_) {
        if (margin_.part == Margin::Part::rest) {
            read_until_ = std::min(text.find('\n', read_until_), offset);
        } else if (margin_.part == Margin::Part::blanks) {
            const std::size_t from = read_until_;
            while (read_until_ < offset && text[read_until_] == ' ') ++read_until_;
            margin_.own.wide += read_until_ - from;
            margin_.own.narrow += read_until_ - from;
        }
        if (read_until_ == offset) return;
        margin_.read(text[read_until_]);
    }
}

// If a line is preceded by lines that hold only a backslash, the first indented one of those gives
// its indentation, as in Python.
void Indenter::Margin::read(char byte) {
    if (byte == '\n') {
        const Indentation first = above.wide != 0 ? above : own;
        *this = {.above = part == Part::backslash ? first : Indentation()};
    } else if (part == Part::blanks && byte == '\f') {
        own = {};
    } else if (part == Part::blanks && (byte == ' ' || byte == '\t')) {
        own = {byte == ' ' ? own.wide + 1 : (own.wide / 8 + 1) * 8, own.narrow + 1};
    } else if (part != Part::backslash || byte != '\r') {
        part = part == Part::blanks && byte == '\\' ? Part::backslash : Part::rest;
    }
}

void Indenter::start_line(std::size_t offset, TokenQueue& out) {
    line.has_started = true;
    const Span here{offset, offset};
    const Indentation found = measure(offset);
    bool tabs_agree = true;
    if (found.wide > level(levels_.size()).wide) {
        tabs_agree = found.narrow > level(levels_.size()).narrow;
        levels_.push_back(found);
        out.push(match_of(terminals_->indent, here));
    } else {
        // A line between two levels stays in the inner one, so that INDENT and DEDENT still pair.
        while (!levels_.empty() && found.wide <= level(levels_.size() - 1).wide) {
            levels_.pop_back();
            out.push(match_of(terminals_->dedent, here));
        }
        if (found.wide != level(levels_.size()).wide) {
            context_->report(here, "indentation", "this line's indentation matches no outer level");
            levels_.back() = found;
        }
        tabs_agree = found.narrow == level(levels_.size()).narrow;
    }
    if (!tabs_agree) {
        context_->report(
            here, "indentation",
            "tabs and spaces are mixed, so this line's level depends on a tab's width");
    }
}

// If a bracket is still open, no NEWLINE or DEDENT is made. The parser then sees the end of the
// input directly, and reports what is missing.
void Indenter::end_input(std::size_t offset, TokenQueue& out) {
    if (line.open_brackets > 0) return;
    if (std::exchange(line, {}).has_token)
        out.push(match_of(terminals_->newline, {offset, offset}));
    for (; !levels_.empty(); levels_.pop_back()) {
        out.push(match_of(terminals_->dedent, {offset, offset}));
    }
}

}  // namespace plyx::detail
