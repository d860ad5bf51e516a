// Makes NEWLINE, INDENT and DEDENT by the rules of Python's tokenizer.
#pragma once

#include <cstddef>
#include <optional>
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
        bool has_error = false;  // so a repair may have closed brackets that are counted as open
        // Of the first line break that brackets have dropped since the last token.
        std::optional<std::size_t> dropped_break = {};
    };

    Indenter(Run& run, IndentTerminals terminals) : run_(run), terminals_(terminals) {}

    // Passes the token on, with what comes before it, or drops it.
    void take(const Hit& token, bool counts_brackets, TokenQueue& out);
    // For a repair: if that text is a bracket, it is open no longer.
    void take_back(Span opener);
    // Whether a token after a `dropped_break` stands where only a new line's first would.
    bool looks_like_line_start(const Hit& token);
    // Gives the `dropped_break` out after all, and forgets the open brackets.
    void restore_break(TokenQueue& out);
    // Gives out only what comes before a line's first token, which starts at `offset`.
    void start_line(std::size_t offset, TokenQueue& out);
    bool starts_line(TerminalId terminal) const {
        return !line.has_started && terminal != terminals_.newline && terminal != end_terminal;
    }
    bool drops(TerminalId terminal) const {
        return terminal == terminals_.newline && (line.open_brackets > 0 || !line.has_token);
    }
    // After this, it needs no text before `offset`.
    void read_up_to(std::size_t offset);

    Line line;

private:
    // Tabs and spaces agree if both ways of counting a tab order the lines alike.
    struct Indentation {
        std::size_t wide = 0;    // a tab goes to the next multiple of 8
        std::size_t narrow = 0;  // a tab is 1
    };

    // What has been read of one line of the text.
    struct Margin {
        enum class Part { blanks, backslash, rest };

        void read(char byte);

        Part part = Part::blanks;
        Indentation own = {};
        Indentation above = {};  // of the lines before it that hold only a backslash
        // Several lines of the grammar's may share it, and it is then measured once.
        std::optional<Indentation> measured = {};
    };

    // Of the line in which `offset` lies.
    Indentation measure(std::size_t offset);
    Indentation level(std::size_t depth) const {
        return depth == 0 ? Indentation() : levels_[depth - 1];
    }
    void end_input(std::size_t offset, TokenQueue& out);

    Run& run_;
    IndentTerminals terminals_;
    std::vector<Indentation> levels_;  // but for the outermost, which is none
    std::size_t read_until_ = 0;
    Margin margin_;
};

}  // namespace plyx::detail
