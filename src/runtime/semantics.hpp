// The user's code and types, bound to a language's symbols and rules. Tables hold none of this.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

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
    IdVector<TokenRuleId, std::shared_ptr<const Callback>> callbacks;
    IdVector<LexerStateId, std::shared_ptr<const Callback>> on_error, on_eof;
};

// How values lie on the parser's stack.
struct SlotLayout {
    SlotLayout() = default;
    // Every slot has room for any of `symbol_types`, and for `least_room` bytes.
    explicit SlotLayout(std::vector<const ValueType*> symbol_types, std::size_t least_room = 0);

    std::vector<const ValueType*> types;  // by symbol number; null for no value
    std::size_t stride = sizeof(Slot);
    std::size_t alignment = alignof(void*);
    bool copies_bytes = true;  // whether no type needs to be moved or destroyed
};

enum class TreeKind { none, compact, raw };

struct RuleSemantics {
    SlotLayout layout;
    IdVector<RuleId, Call> calls;
    TreeKind tree = TreeKind::none;
    // What the calls point at.
    std::vector<std::shared_ptr<const void>> owned;
};

// The type of every `Context` in a language.
struct EnvUse {
    const EnvType* type = nullptr;
    bool changes = false;       // whether any `Context` is not const
    bool is_for_lexer = false;  // whether a callback takes one
    Place place;
};

// As a user would write it; "void" for null.
std::string type_name(const ValueType* type);
std::string type_name(const std::type_info& type);

}  // namespace plyx::detail
