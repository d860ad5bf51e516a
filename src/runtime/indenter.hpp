// Makes NEWLINE, INDENT and DEDENT by the rules of Python's tokenizer.
#pragma once

#include <memory_resource>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/scanner.hpp"

namespace plyx::detail {

// Takes the scanner's tokens a line at a time. A newline token is dropped inside brackets and where
// its line has no token; the first token of a line is preceded by the change of its indentation.
class Indenter final : public TokenStream {
public:
    Indenter(Scanner& scanner, IndentTerminals terminals);

    bool refill() override;
    void change_state(StateChange change, Span place, const Hit* first_unread) override;
    bool report_open_state() override { return scanner_.report_open_state(); }

private:
    // Tabs and spaces agree if both ways of counting a tab order the lines alike.
    struct Indentation {
        std::size_t wide = 0;    // a tab goes to the next multiple of 8
        std::size_t narrow = 0;  // a tab is 1
    };

    // Of the line in which `before` ends.
    static Indentation measure(std::string_view before);
    static Indentation measure_blanks(std::string_view line);

    void take(const Hit& token);
    void take_rest_of_line();
    void start_line(std::size_t offset);
    void end_input(std::size_t offset);
    bool counts_brackets() const;
    std::size_t brackets_after(const Hit& token, std::size_t open) const;
    void insert(TerminalId terminal, std::size_t offset);

    Scanner& scanner_;
    Run& run_;
    const char* text_;  // its first byte can always be read
    IndentTerminals terminals_;
    std::pmr::vector<Hit> window_;
    std::pmr::vector<Indentation> levels_;
    std::size_t open_brackets_ = 0;
    bool line_has_token_ = false;

    // From `rest_start_` on, the window is a plain copy of the scanner's last tokens.
    std::size_t rest_start_ = 0;
    std::size_t brackets_before_rest_ = 0;
    bool rest_counts_brackets_ = false;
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
