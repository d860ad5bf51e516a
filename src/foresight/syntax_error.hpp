// The messages for a token that cannot come where it stands.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "forest/graph_stack.hpp"
#include "input/run.hpp"
#include "plyx/detail/hit.hpp"
#include "scan/matcher.hpp"

namespace plyx::detail {

// Calls `visit` for each fixed text that makes a terminal.
void for_each_spelling(const Lexicon& lexicon,
                       const std::function<void(TerminalId, std::string_view)>& visit);

// Whether each terminal is made from a fixed text, such as a keyword.
std::vector<bool> spelt_terminals(const Lexicon& lexicon);

// What a message about an input calls each terminal.
IdVector<TerminalId, std::string> shown_terminals(const Language& language);

class SyntaxErrors {
public:
    // The parser's states as shifting the token at `span` left them.
    struct LastToken {
        Span span;
        std::size_t depth;
        GraphStack::BaseState state_at;
    };

    SyntaxErrors(Run& run, const Matcher& matcher, const ParserTables& tables)
        : run_(run), matcher_(matcher), tables_(tables) {}

    // Returns the diagnostic, or null past the limit of errors.
    Diagnostic* report(const Hit& found, std::span<const TerminalId> expected,
                       const LastToken& previous);
    // Adds to an error about the end of the input what could have come there.
    void note_expected(Diagnostic& error, std::span<const TerminalId> expected);

    const std::string& shown(TerminalId terminal);

private:
    std::string describe_found(const Hit& found);
    std::string one_of(std::span<const TerminalId> terminals, const LastToken* previous = nullptr);
    bool lacks_final_newline(std::span<const TerminalId> expected) const;
    std::optional<std::string_view> keyword_meant_for(const LastToken& previous,
                                                      TerminalId found) const;

    Run& run_;
    const Matcher& matcher_;
    const ParserTables& tables_;
    IdVector<TerminalId, std::string> shown_;  // filled when first used
};

void report_too_ambiguous(Run& run, Span place);

}  // namespace plyx::detail
