// Makes NEWLINE, INDENT and DEDENT by the rules of Python's tokenizer.
#pragma once

#include <memory_resource>
#include <optional>
#include <vector>

#include "runtime/scanner.hpp"

namespace plyx::detail {

// Takes the scanner's tokens one at a time. A newline token is dropped inside brackets and where
// its line has no token; the first token of a line is preceded by the change of its indentation.
class Indenter final : public TokenStream {
public:
    Indenter(Scanner& scanner, IndentTerminals terminals);

    bool refill() override;
    void change_state(StateChange change, Span place, const Hit* /*first_unread*/) override {
        scanner_.change_state(change, place, scanner_.next);
    }
    bool report_open_state() override { return scanner_.report_open_state(); }

private:
    // Tabs and spaces agree if both ways of counting a tab order the lines alike.
    struct Indentation {
        std::size_t wide = 0;    // a tab goes to the next multiple of 8
        std::size_t narrow = 0;  // a tab is 1
    };

    void take(const Hit& token);
    void start_line(std::size_t offset);
    void end_input(std::size_t offset);
    void count_bracket(const Hit& token);
    void insert(TerminalId terminal, std::size_t offset);

    Scanner& scanner_;
    Run& run_;
    IndentTerminals terminals_;
    std::pmr::vector<Hit> window_;
    std::pmr::vector<Indentation> levels_;
    std::size_t open_brackets_ = 0;
    bool line_has_token_ = false;
};

// A language's own lexer: the scanner, behind the indentation helper if it asks for that.
class Lexing {
public:
    explicit Lexing(Run& run) : scanner_(run) {
        if (const auto& indent = run.machine().lexicon().indent)
            indenter_.emplace(scanner_, *indent);
    }

    TokenStream& tokens() { return indenter_ ? static_cast<TokenStream&>(*indenter_) : scanner_; }

private:
    Scanner scanner_;
    std::optional<Indenter> indenter_;
};

}  // namespace plyx::detail
