// The user's callables and types, as a language holds them. Tables hold none of this.
#pragma once

#include <memory>
#include <utility>

#include "language/ids.hpp"
#include "plyx/detail/erase.hpp"
#include "plyx/detail/from_text.hpp"
#include "text/place.hpp"

namespace plyx::detail {

// Owns a user's callable, and knows where it was registered.
template <class Erased>
struct Registered : Erased {
    Registered(const Erased& erased, Place where) : Erased(erased), place(std::move(where)) {}
    Registered(const Registered&) = delete;
    Registered& operator=(const Registered&) = delete;
    ~Registered() { this->destroy(this->object); }

    Place place;
};

using Action = Registered<ErasedAction>;
using Callback = Registered<ErasedCallback>;

struct TokenSemantics {
    IdVector<TerminalId, Conversion> values;  // `from_text` is null where a callback must give one
    IdVector<TerminalId, Place> typed_at;
    IdVector<TerminalId, std::shared_ptr<const Action>> inventions;
    IdVector<TokenRuleId, std::shared_ptr<const Callback>> callbacks;
    IdVector<LexerStateId, std::shared_ptr<const Callback>> on_error, on_eof;

    bool can_invent(TerminalId terminal) const {
        return values[terminal].make_default != nullptr || inventions[terminal] != nullptr;
    }
};

// The type of every `Context` in a language.
struct EnvUse {
    const EnvType* type = nullptr;
    bool changes = false;       // whether any `Context` is not const
    bool is_for_lexer = false;  // whether a callback takes one
    Place place;
    // Whether an action can change what the lexer makes: by its Control, or by such a `Context`.
    bool steers_lexer = false;
};

}  // namespace plyx::detail
