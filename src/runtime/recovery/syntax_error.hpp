// The message for a syntax error: which token came, which could have come, and what was probably
// meant.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/detail/token_match.hpp"
#include "runtime/input/parse_context.hpp"
#include "runtime/parser/strategy.hpp"
#include "runtime/scanner/matcher.hpp"

namespace plyx::detail {

// Calls `visit` for each fixed text that makes a terminal.
void for_each_spelling(const Lexicon& lexicon,
                       const std::function<void(TerminalId, std::string_view)>& visit);

// Returns the name by which a message about an input calls each terminal.
IdVector<TerminalId, std::string> shown_terminals(const Language& language);

class SyntaxErrors {
public:
    SyntaxErrors(Driver& driver, const Matcher& matcher)
        : driver_(driver), context_(driver.context()), matcher_(matcher) {}

    // Reports that `parser` cannot shift `found`. Returns the diagnostic, or null past the limit of
    // errors.
    Diagnostic* report(const TokenMatch& found, Strategy& parser);
    // Adds to an error about the end of the input what could have come there.
    void note_expected(Diagnostic& error, std::span<const TerminalId> expected);

    const std::string& shown(TerminalId terminal);

private:
    using Stack = Simulator::Stack;

    Diagnostic* report(const TokenMatch& found, std::span<const TerminalId> expected, Stack stack,
                       Span previous, bool has_break);
    std::string describe_found(const TokenMatch& found, bool names_terminal);
    std::vector<std::string> names_of(std::span<const TerminalId> terminals,
                                      std::optional<Stack> stack, bool has_break);
    IdVector<TerminalId, const std::string*> displayed_rules(std::span<const TerminalId> expected,
                                                             Stack stack, bool has_break);
    bool lacks_final_newline(Stack stack);
    std::optional<std::string_view> keyword_meant_for(Span previous, Stack stack, TerminalId found);

    Driver& driver_;
    ParseContext& context_;
    const Matcher& matcher_;
    IdVector<TerminalId, std::string> shown_;  // filled when first used
};

}  // namespace plyx::detail
