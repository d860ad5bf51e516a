// The errors for text that no rule matches.
#pragma once

#include <cstddef>
#include <optional>

#include "input/run.hpp"
#include "scan/token_walk.hpp"

namespace plyx::detail {

// A run of illegal characters is one error, and so is all of an unclosed token.
class IllegalText {
public:
    IllegalText(Run& run, TokenWalk& walk) : run_(run), walk_(walk) {}

    void report(Span character, LexerStateId state);
    // Whether the error for that character depends on text that a stream has yet to bring.
    bool lacks_text(std::size_t offset, LexerStateId state);

private:
    bool report_unclosed(Span character, LexerStateId state);

    Run& run_;
    TokenWalk& walk_;
    std::optional<std::size_t> illegal_until_;
    std::size_t unclosed_until_ = 0;
};

}  // namespace plyx::detail
