#include "runtime/indenter.hpp"

#include "grammar/grammar.hpp"

namespace plyx::detail {

Indenter::Indenter(Scanner& scanner, IndentTerminals terminals)
    : scanner_(scanner),
      run_(scanner.run()),
      terminals_(terminals),
      window_(run_.arena()),
      levels_(1, run_.arena()) {}

bool Indenter::refill() {
    window_.clear();
    while (window_.empty()) {
        if (scanner_.next == scanner_.last) scanner_.refill();
        take(*scanner_.next++);
    }
    next = window_.data();
    last = next + window_.size();
    return true;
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
        count_bracket(token);
    }
    window_.push_back(token);
}

void Indenter::start_line(std::size_t offset) {
    const std::string_view before = run_.text().substr(0, offset);
    Indentation found;
    for (const char blank : before.substr(before.rfind('\n') + 1)) {
        if (blank == '\f') {
            found = {};
        } else if (blank == ' ' || blank == '\t') {
            found = {blank == ' ' ? found.wide + 1 : (found.wide / 8 + 1) * 8, found.narrow + 1};
        } else {
            break;
        }
    }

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
void Indenter::count_bracket(const Hit& token) {
    if (token.end - token.begin != 1) return;
    if (scanner_.window_state() != initial_lexer_state && scanner_.state() != initial_lexer_state) {
        return;
    }
    const char text = run_.text()[token.begin];
    if (text == '(' || text == '[' || text == '{') ++open_brackets_;
    if ((text == ')' || text == ']' || text == '}') && open_brackets_ > 0) --open_brackets_;
}

void Indenter::insert(TerminalId terminal, std::size_t offset) {
    window_.push_back(hit_of(terminal, {offset, offset}));
}

}  // namespace plyx::detail
