// Makes NEWLINE, INDENT and DEDENT by the rules of Python's tokenizer.
//
// It keeps a stack with the indentation of each open block. A line that is indented further than
// the top pushes its indentation, and starts with an INDENT. One that is indented less pops until
// the top is equal, with a DEDENT for each. So "a\n  b\nc\n" gives a NEWLINE INDENT b NEWLINE
// DEDENT c NEWLINE.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "runtime/input/parse_context.hpp"
#include "runtime/lexer/token_queue.hpp"

namespace plyx::detail {

// A NEWLINE is dropped inside brackets and where its line has no token. The indenter must see every
// NEWLINE, every bracket and the first token of each line. Other tokens may bypass it.
class Indenter {
public:
    // The state of the current logical line, which brackets can extend over several lines of text.
    struct Line {
        std::size_t open_brackets = 0;
        bool has_started = false;  // its INDENT or DEDENTs have been made
        bool has_token = false;

        friend bool operator==(const Line&, const Line&) = default;
    };

    // `brackets` has 1 for each terminal that opens a bracket, and -1 for each that closes one.
    Indenter(ParseContext& context, const IdVector<TerminalId, int>& brackets)
        : context_(&context), terminals_(&*context.lexicon().indent), brackets_(&brackets) {}

    // Appends the token to `out`, after any INDENT or DEDENTs that it causes. A NEWLINE may be
    // dropped instead.
    void take(const TokenMatch& token, bool counts_brackets, TokenQueue& out);
    // Updates the state for a token that a repair has inserted, and makes no tokens.
    void assume(TerminalId terminal, bool counts_brackets);
    // Ignores the line breaks in `comment`, so that the text after it counts as part of the line on
    // which the comment began.
    void skip_comment(Span comment);
    // Makes only the INDENT or DEDENTs before a line's first token, which starts at `offset`.
    void start_line(std::size_t offset, TokenQueue& out);
    bool starts_line(TerminalId terminal) const {
        return !line.has_started && terminal != terminals_->newline && terminal != end_terminal;
    }
    bool drops(TerminalId terminal) const {
        return terminal == terminals_->newline && (line.open_brackets > 0 || !line.has_token);
    }
    // Measures the margins up to `offset`, so that a stream can discard the text before it.
    void read_up_to(std::size_t offset);

    // True if both would treat the rest of one text alike.
    friend bool operator==(const Indenter& a, const Indenter& b) {
        return a.line == b.line && a.levels_ == b.levels_;
    }

    Line line;

private:
    // As in Python, a line is measured with two widths of a tab. If the two measures order some
    // lines differently, their mix of tabs and spaces is an error.
    struct Indentation {
        std::size_t wide = 0;    // a tab goes to the next multiple of 8
        std::size_t narrow = 0;  // a tab is 1

        friend bool operator==(const Indentation&, const Indentation&) = default;
    };

    // The leading blanks of one line of the text, as far as they have been read.
    struct Margin {
        enum class Part { blanks, backslash, rest };

        void read(char byte);

        Part part = Part::blanks;
        Indentation own = {};
        Indentation above = {};  // of the lines before it that hold only a backslash
        // If `;` is a NEWLINE too, several logical lines share this margin and its measure.
        std::optional<Indentation> measured = {};
    };

    // Returns the indentation of the line in which `offset` lies.
    Indentation measure(std::size_t offset);
    Indentation level(std::size_t depth) const {
        return depth == 0 ? Indentation() : levels_[depth - 1];
    }
    void count_bracket(TerminalId terminal);
    void end_input(std::size_t offset, TokenQueue& out);

    ParseContext* context_;
    const IndentTerminals* terminals_;
    const IdVector<TerminalId, int>* brackets_;
    std::vector<Indentation> levels_;  // of each open block
    std::size_t read_until_ = context_->text_start();
    Margin margin_;
};

}  // namespace plyx::detail
