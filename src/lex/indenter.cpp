#include "lex/indenter.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "input/token_source.hpp"

namespace plyx::detail {
namespace {

// Zero unless the text is one byte long.
char only_byte(Run& run, Span span) {
    return span.size() == 1 ? run.text(span).front() : '\0';
}

bool is_opening_bracket(char byte) {
    return byte == '(' || byte == '[' || byte == '{';
}

bool is_closing_bracket(char byte) {
    return byte == ')' || byte == ']' || byte == '}';
}

}  // namespace

void Indenter::take(const Hit& token, bool counts_brackets, TokenQueue& out) {
    const TerminalId terminal(token.outcome);
    if (terminal == end_terminal) {
        end_input(token.begin, out);
    } else if (terminal == terminals_.newline) {
        if (line.open_brackets > 0) {
            line.dropped_break = line.dropped_break.value_or(token.begin);
            return;
        }
        const bool had_token = line.has_token;
        line = {};
        if (!had_token) return;
    } else {
        if (!line.has_started) start_line(token.begin, out);
        line.has_token = true;
        line.dropped_break.reset();
        if (counts_brackets) {
            const char byte = only_byte(run_, token.span());
            if (is_opening_bracket(byte)) ++line.open_brackets;
            if (is_closing_bracket(byte) && line.open_brackets > 0) --line.open_brackets;
        }
    }
    out.push(token);
}

void Indenter::take_back(Span opener) {
    if (is_opening_bracket(only_byte(run_, opener)) && line.open_brackets > 0) --line.open_brackets;
}

bool Indenter::looks_like_line_start(const Hit& token) {
    if (is_closing_bracket(only_byte(run_, token.span()))) return false;
    return measure(token.begin).wide <= level(levels_.size()).wide;
}

void Indenter::restore_break(TokenQueue& out) {
    const std::size_t offset = *std::exchange(line, {}).dropped_break;
    out.push(hit_of(terminals_.newline, {offset, offset}));
}

Indenter::Indentation Indenter::measure(std::size_t offset) {
    read_up_to(offset);
    if (!margin_.measured) margin_.measured = margin_.above.wide != 0 ? margin_.above : margin_.own;
    return *margin_.measured;
}

void Indenter::read_up_to(std::size_t offset) {
    const std::string_view text = run_.text().substr(0, offset);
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

// Of lines that hold only a backslash, the first that is indented counts, as in Python.
void Indenter::Margin::read(char byte) {
    if (byte == '\n') {
        const Indentation first = above.wide != 0 ? above : own;
        *this = {.above = part == Part::backslash ? first : Indentation()};
    } else if (part == Part::blanks && byte == '\f') {
        own = {};
    } else if (part == Part::blanks && (byte == ' ' || byte == '\t')) {
        own = {byte == ' ' ? own.wide + 1 : (own.wide / 8 + 1) * 8, own.narrow + 1};
    } else {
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
        out.push(hit_of(terminals_.indent, here));
    } else {
        // A line between two levels stays in the inner one, so that INDENT and DEDENT still pair.
        while (!levels_.empty() && found.wide <= level(levels_.size() - 1).wide) {
            levels_.pop_back();
            out.push(hit_of(terminals_.dedent, here));
        }
        if (found.wide != level(levels_.size()).wide) {
            run_.report(here, "indentation", "this line's indentation matches no outer level");
            levels_.back() = found;
        }
        tabs_agree = found.narrow == level(levels_.size()).narrow;
    }
    if (!tabs_agree) {
        run_.report(here, "indentation",
                    "tabs and spaces are mixed, so this line's level depends on a tab's width");
    }
}

// Inside brackets the parser meets the end itself, and can say what is missing.
void Indenter::end_input(std::size_t offset, TokenQueue& out) {
    if (line.open_brackets > 0) return;
    if (std::exchange(line, {}).has_token) out.push(hit_of(terminals_.newline, {offset, offset}));
    for (; !levels_.empty(); levels_.pop_back()) {
        out.push(hit_of(terminals_.dedent, {offset, offset}));
    }
}

}  // namespace plyx::detail
