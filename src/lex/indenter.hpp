// Makes NEWLINE, INDENT and DEDENT by the rules of Python's tokenizer.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "input/run.hpp"
#include "lex/token_queue.hpp"

namespace plyx::detail {

// A newline token is dropped inside brackets and where its line has no token. The first token of a
// line is preceded by the change of its indentation. It must see those tokens, and the brackets.
class Indenter {
public:
    // All that a token after the start of its line can change.
    struct Line {
        std::size_t open_brackets = 0;
        bool has_started = false;  // its indentation has been given out
        bool has_token = false;
    };

    Indenter(Run& run, IndentTerminals terminals) : run_(run), terminals_(terminals) {}

    // Passes the token on, with what comes before it, or drops it.
    void take(const Hit& token, bool counts_brackets, TokenQueue& out);
    // Gives out only what comes before a line's first token, which starts at `offset`.
    void start_line(std::size_t offset, TokenQueue& out);
    bool starts_line(TerminalId terminal) const {
        return !line.has_started && terminal != terminals_.newline && terminal != end_terminal;
    }
    bool drops(TerminalId terminal) const {
        return terminal == terminals_.newline && (line.open_brackets > 0 || !line.has_token);
    }

    Line line;

private:
    // Tabs and spaces agree if both ways of counting a tab order the lines alike.
    struct Indentation {
        std::size_t wide = 0;    // a tab goes to the next multiple of 8
        std::size_t narrow = 0;  // a tab is 1
    };

    // Of the line in which `offset` lies.
    Indentation measure(std::size_t offset);
    static Indentation measure_blanks(std::string_view text);
    Indentation level(std::size_t depth) const {
        return depth == 0 ? Indentation() : levels_[depth - 1];
    }
    void end_input(std::size_t offset, TokenQueue& out);

    Run& run_;
    IndentTerminals terminals_;
    std::vector<Indentation> levels_;  // but for the outermost, which is none
    // Several lines of the grammar's may share one of the text, which is then measured once.
    std::size_t measured_at_ = 0;
    std::optional<Indentation> measured_;
};

}  // namespace plyx::detail
