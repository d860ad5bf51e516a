// The library's way to the inside of a Token.
#pragma once

#include <memory>

#include "plyx/token.hpp"

namespace plyx::detail {

struct TokenAccess {
    // `mark` is not after the span's start.
    static Token make(const std::string* symbol, std::uint32_t id, const char* input, Span span,
                      Mark mark) {
        return {symbol, id, input, span, mark};
    }

    static void set_invented(Token& token, bool is_invented) { token.is_invented_ = is_invented; }
    static Box* value(const Token& token) { return token.value_.get(); }
};

}  // namespace plyx::detail
