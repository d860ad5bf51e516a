// The user's callables and types, as a language holds them. Tables hold none of this.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "model/language/ids.hpp"
#include "model/language/registration.hpp"
#include "plyx/detail/erase.hpp"
#include "plyx/detail/from_text.hpp"
#include "support/text/place.hpp"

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

// Whether the action was attached as in `g.action("sum", f)`, and not as in
// `g.action("sum : sum '+' term", f)`.
inline bool is_given_by_name(const Action& action) {
    return is_list_of_names(action.place.text());
}

// What `g.type<T>(name)` says of a rule, which may have parameters, as `commas<X>` has.
struct DeclaredRuleType {
    std::string name;
    const ValueType* type = nullptr;
    Place place;
};

// The user's code and types for the lexer.
struct TokenSemantics {
    IdVector<TerminalId, Conversion> values;  // `from_text` is null where a callback must give one
    IdVector<TerminalId, Place> typed_at;
    // From `Spec::invent`: each makes the value of a token that a repair has inserted.
    IdVector<TerminalId, std::shared_ptr<const Action>> inventions;
    IdVector<TokenRuleId, std::shared_ptr<const Callback>> callbacks;
    IdVector<LexerStateId, std::shared_ptr<const Callback>> on_error, on_eof;

    bool can_invent(TerminalId terminal) const {
        return values[terminal].make_default != nullptr || inventions[terminal] != nullptr;
    }
};

// A callable that takes a `Context<Env>` gets the user's own state for the parse, such as a symbol
// table. This says how a language's callables use it. All must name the same `Env`.
struct EnvUse {
    const EnvType* type = nullptr;
    bool changes = false;       // whether any `Context` is not const
    bool is_for_lexer = false;  // whether a callback takes one
    Place place;
    // Whether an action can change the tokens that the lexer makes. It can if it takes a Control,
    // which lets it switch the lexer's state, or a mutable `Context` while token callbacks take a
    // `Context` too.
    bool has_lexer_feedback = false;
};

}  // namespace plyx::detail
