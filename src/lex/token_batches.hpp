// A lexer's tokens many at a time, for a reader that cannot switch its state.
#pragma once

#include <array>
#include <span>

#include "lex/tokenizer.hpp"

namespace plyx::detail {

class TokenBatches {
public:
    TokenBatches(Run& run, const Matcher& matcher);

    // One or more tokens, valid until the next call. A callback runs only for the first, so nothing
    // that a user could see happens early. `$end`, or a token with a value, comes alone. None if a
    // stream must bring more text first.
    std::span<const Hit> next();
    Tokenizer& tokenizer() { return tokenizer_; }

private:
    std::span<const Hit> read_lanes();
    template <class Scan>
    Hit* scan_into(Hit* out, Scan scan);

    Tokenizer tokenizer_;
    Lease lease_;
    // What the scans have come to. With no outcome, it is the end of the last token.
    Hit stopped_at_{Hit::undecided, 0, 0};
    std::array<Hit, 64> tokens_;
};

}  // namespace plyx::detail
