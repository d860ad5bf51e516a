// Gives the library access to the private members of a Token.
#pragma once

#include <memory>

#include "plyx/token.hpp"

namespace plyx::detail {

struct TokenAccess {
    // The token counts its line from `known`, which must not lie after the start of `span`.
    static Token make(const std::string* symbol, std::uint32_t id, const char* input, Span span,
                      TextPosition known) {
        return {symbol, id, input, span, known};
    }

    static void set_invented(Token& token, bool is_invented) { token.is_invented_ = is_invented; }
    static Box* value(const Token& token) { return token.value_.get(); }
};

}  // namespace plyx::detail
