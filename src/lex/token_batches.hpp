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
    // that a user could see happens early. `$end`, or a token with a value, comes alone.
    std::span<const Hit> next();
    bool report_open_state() { return tokenizer_.report_open_state(); }

private:
    template <class Scan>
    Hit* scan_into(Hit* out, Scan scan);

    Tokenizer tokenizer_;
    Lease lease_;
    Hit stopped_at_{};
    std::array<Hit, 256> tokens_;
};

}  // namespace plyx::detail
