// A lexer's state between two tokens, as a value. Restoring it makes the lexer go on from there.
#pragma once

#include <cstddef>
#include <optional>

#include "runtime/lexer/indenter.hpp"
#include "runtime/lexer/state_stack.hpp"
#include "runtime/lexer/token_queue.hpp"

namespace plyx::detail {

struct LexerCheckpoint {
    std::size_t offset = 0;  // The next match starts here.
    StateStack::Saved states = {};
    std::optional<Indenter> indenter = {};
    TokenQueue pending = {};                    // These tokens were made, and not yet read.
    std::optional<std::size_t> more_from = {};  // A token that is still growing starts here.
    TerminalId previous = end_terminal;  // The last token's terminal, if the language has `%after`.
    bool at_end = false;
    bool has_end_rules_left = true;
    // How many callbacks in a row have taken no text at `offset`.
    std::size_t empty_matches = 0;
    // In a PushParser, this is the number of fed tokens that have been read. Only this and `offset`
    // are used then.
    std::optional<std::size_t> fed_tokens = {};

    friend bool operator==(const LexerCheckpoint&, const LexerCheckpoint&) = default;
};

}  // namespace plyx::detail
