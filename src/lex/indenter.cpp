#include "lex/indenter.hpp"

#include <utility>

#include "input/token_source.hpp"

namespace plyx::detail {

void Indenter::take(const Hit& token, bool counts_brackets, TokenQueue& out) {
    const TerminalId terminal(token.outcome);
    if (terminal == end_terminal) {
        end_input(token.begin, out);
    } else if (terminal == terminals_.newline) {
        if (line.open_brackets > 0) return;
        const bool had_token = line.has_token;
        line = {};
        if (!had_token) return;
    } else {
        if (!line.has_started) start_line(token.begin, out);
        line.has_token = true;
        if (counts_brackets && token.end - token.begin == 1) {
            const char byte = run_.text(token.span()).front();
            if (byte == '(' || byte == '[' || byte == '{') ++line.open_brackets;
            if ((byte == ')' || byte == ']' || byte == '}') && line.open_brackets > 0) {
                --line.open_brackets;
            }
        }
    }
    out.push(token);
}

// Of lines that hold only a backslash, the first that is indented counts, as in Python.
Indenter::Indentation Indenter::measure(std::size_t offset) {
    const std::string_view since = run_.text({std::exchange(measured_at_, offset), offset});
    if (measured_ && since.rfind('\n') == std::string_view::npos) return *measured_;

    const auto last_line = [](std::string_view text) { return text.substr(text.rfind('\n') + 1); };
    std::string_view before = run_.text({0, offset});
    std::string_view text = last_line(before);
    measured_ = measure_blanks(text);
    for (before.remove_suffix(text.size()); before.ends_with("\\\n");
         before.remove_suffix(text.size())) {
        before.remove_suffix(2);
        text = last_line(before);
        if (text.find_first_not_of(" \t\f") != std::string_view::npos) break;
        if (const Indentation above = measure_blanks(text); above.wide != 0) measured_ = above;
    }
    return *measured_;
}

Indenter::Indentation Indenter::measure_blanks(std::string_view text) {
    Indentation found;
    for (const char blank : text) {
        if (blank == '\f') {
            found = {};
        } else if (blank == ' ' || blank == '\t') {
            found = {blank == ' ' ? found.wide + 1 : (found.wide / 8 + 1) * 8, found.narrow + 1};
        } else {
            break;
        }
    }
    return found;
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
