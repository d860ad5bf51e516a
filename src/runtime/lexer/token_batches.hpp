// Gives `tokenize` its tokens many at a time. With no parser, only a token rule can switch the
// lexer state, so it is safe to scan ahead up to the next rule that needs the tokenizer.
#pragma once

#include <array>
#include <span>

#include "runtime/lexer/tokenizer.hpp"
#include "runtime/scanner/lanes.hpp"

namespace plyx::detail {

class TokenBatches {
public:
    TokenBatches(ParseContext& context, const Matcher& matcher);

    // Returns one or more tokens, which are valid until the next call. A callback runs only for the
    // first, so nothing that a user could see happens early. `$end`, or a token with a value, comes
    // alone. The result is empty if a stream must bring more text first.
    std::span<const TokenMatch> next();
    Tokenizer& tokenizer() { return tokenizer_; }

private:
    std::span<const TokenMatch> read();
    std::span<const TokenMatch> read_lanes();
    TokenMatch* scan_into(TokenMatch* out);

    Tokenizer tokenizer_;
    Lanes lanes_;
    FastPath fast_path_;
    // The match at which scanning ahead has stopped, which the tokenizer must see next. If its
    // outcome is `TokenMatch::none`, scanning can go on from its end.
    TokenMatch stopped_at_{TokenMatch::undecided, 0, 0};
    std::array<TokenMatch, 64> tokens_;
};

}  // namespace plyx::detail
