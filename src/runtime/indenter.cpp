#include "runtime/indenter.hpp"

#include <algorithm>
#include <array>

#include "language/grammar.hpp"

namespace plyx::detail {
namespace {

constexpr auto bracket_steps = [] {
    std::array<std::int16_t, 256> steps{};
    steps['('] = steps['['] = steps['{'] = 1;
    steps[')'] = steps[']'] = steps['}'] = -1;
    return steps;
}();

}  // namespace

Indenter::Indenter(Scanner& scanner, IndentTerminals terminals)
    : scanner_(scanner),
      run_(scanner.run()),
      text_(run_.text().empty() ? "" : run_.text().data()),
      terminals_(terminals),
      window_(run_.arena()),
      levels_(1, run_.arena()) {}

bool Indenter::refill() {
    window_.clear();
    while (window_.empty()) {
        if (scanner_.next == scanner_.last) scanner_.refill();
        take(*scanner_.next++);
    }
    take_rest_of_line();
    next = window_.data();
    last = next + window_.size();
    return true;
}

// These tokens change nothing that `change_state` cannot put back.
void Indenter::take_rest_of_line() {
    rest_start_ = window_.size();
    brackets_before_rest_ = open_brackets_;
    if (!line_has_token_) return;
    rest_counts_brackets_ = counts_brackets();

    const Hit* const first = scanner_.next;
    const Hit* const limit = scanner_.last;
    const Hit* token = first;
    std::size_t open = open_brackets_;
    for (; token != limit && token->outcome != terminals_.newline.index &&
           token->outcome != end_terminal.index;
         ++token) {
        open = brackets_after(*token, open);
    }
    if (rest_counts_brackets_) open_brackets_ = open;
    if (token != limit && token->outcome == terminals_.newline.index && open_brackets_ == 0) {
        line_has_token_ = false;
        ++token;
    }
    window_.insert(window_.end(), first, token);
    scanner_.next = token;
}

void Indenter::change_state(StateChange change, Span place, const Hit* first_unread) {
    const Hit* const rest = window_.data() + rest_start_;
    const Hit* const kept = std::max(first_unread, rest);
    if (kept < last) {
        scanner_.next -= last - kept;
        last = kept;
        line_has_token_ = true;
        open_brackets_ = brackets_before_rest_;
        for (const Hit* token = rest; rest_counts_brackets_ && token != kept; ++token) {
            open_brackets_ = brackets_after(*token, open_brackets_);
        }
    }
    scanner_.change_state(change, place, scanner_.next);
}

void Indenter::take(const Hit& token) {
    if (token.outcome == end_terminal.index) {
        end_input(token.begin);
    } else if (token.outcome == terminals_.newline.index) {
        if (open_brackets_ > 0 || !line_has_token_) return;
        line_has_token_ = false;
    } else {
        if (!line_has_token_) start_line(token.begin);
        line_has_token_ = true;
        if (counts_brackets()) open_brackets_ = brackets_after(token, open_brackets_);
    }
    window_.push_back(token);
}

// Of lines that hold only a backslash, the first that is indented counts, as in Python.
Indenter::Indentation Indenter::measure(std::string_view before) {
    // Nearly every line starts with spaces alone.
    const std::size_t start = before.find_last_not_of(' ') + 1;
    if (start >= 2 && before[start - 1] == '\n' && before[start - 2] != '\\') {
        return {before.size() - start, before.size() - start};
    }

    const auto last_line = [](std::string_view text) { return text.substr(text.rfind('\n') + 1); };
    std::string_view line = last_line(before);
    Indentation found = measure_blanks(line);
    for (before.remove_suffix(line.size()); before.ends_with("\\\n");
         before.remove_suffix(line.size())) {
        before.remove_suffix(2);
        line = last_line(before);
        if (line.find_first_not_of(" \t\f") != std::string_view::npos) break;
        if (const Indentation above = measure_blanks(line); above.wide != 0) found = above;
    }
    return found;
}

Indenter::Indentation Indenter::measure_blanks(std::string_view line) {
    Indentation found;
    for (const char blank : line) {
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

void Indenter::start_line(std::size_t offset) {
    const Indentation found = measure(run_.text().substr(0, offset));
    bool tabs_agree = true;
    if (found.wide > levels_.back().wide) {
        tabs_agree = found.narrow > levels_.back().narrow;
        levels_.push_back(found);
        insert(terminals_.indent, offset);
    } else {
        // A line between two levels stays in the inner one, so that INDENT and DEDENT still pair.
        while (levels_.size() > 1 && found.wide <= levels_[levels_.size() - 2].wide) {
            levels_.pop_back();
            insert(terminals_.dedent, offset);
        }
        if (found.wide != levels_.back().wide) {
            run_.report({offset, offset}, "indentation",
                        "this line's indentation matches no outer level");
            levels_.back() = found;
        }
        tabs_agree = found.narrow == levels_.back().narrow;
    }
    if (!tabs_agree) {
        run_.report({offset, offset}, "indentation",
                    "tabs and spaces are mixed, so this line's level depends on a tab's width");
    }
}

// Inside brackets the parser meets the end itself, and can say what is missing.
void Indenter::end_input(std::size_t offset) {
    if (open_brackets_ > 0) return;
    if (std::exchange(line_has_token_, false)) insert(terminals_.newline, offset);
    for (; levels_.size() > 1; levels_.pop_back()) insert(terminals_.dedent, offset);
}

// A bracket that lies wholly in another lexer state, as in a string, is only text.
bool Indenter::counts_brackets() const {
    return scanner_.window_state() == initial_lexer_state ||
           scanner_.state() == initial_lexer_state;
}

// Runs for every token, so it is written to need no branch.
std::size_t Indenter::brackets_after(const Hit& token, std::size_t open) const {
    const std::uint32_t is_one_byte = token.end - token.begin == 1 ? 1 : 0;
    const auto byte = static_cast<unsigned char>(text_[token.begin * is_one_byte]);
    const std::ptrdiff_t step = bracket_steps[byte * is_one_byte];
    return static_cast<std::size_t>(
        std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(open) + step, 0));
}

void Indenter::insert(TerminalId terminal, std::size_t offset) {
    window_.push_back(hit_of(terminal, {offset, offset}));
}

}  // namespace plyx::detail
