// The log of a Spec: each call of a member, with its arguments as plain text. Nothing is parsed or
// checked until `build` replays the log, so that one error can list all that is wrong.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/language/ids.hpp"
#include "support/text/place.hpp"

namespace plyx::detail {

struct Definition;

struct Registration {
    // Each comment says what `text` holds, and then which other members are used.
    enum class Kind {
        spec,           // empty: where the Spec was made
        file,           // the whole file; `loaded`
        included_file,  // the whole file, one for each `%include` that the `file` before it led to
        include,        // empty; the next `number` entries are the log of the included Spec
        directive,      // the arguments; `word` is the directive's name
        token,          // the name; `pattern`
        token_states,   // the states; `distance`
        keyword,        // the terminal; `distance`, `word` is the keyword, `number` a KeywordCase
        token_action,   // the argument; `distance`, `word` is the action's name
        callback,       // the name of a token rule
        literals,       // the characters
        state,          // the names; `number` is a StateKind
        error_handler,  // the states
        eof_handler,    // the states
        rule,           // the docstring
        action,         // the docstring, or names
        rule_type,      // the names of rules
        expect,         // empty; `number`
    };

    Kind kind = Kind::spec;
    Place text;
    Place pattern = {};
    std::string word = {};
    std::size_t number = 0;
    std::size_t distance = 0;  // how many entries back the token rule is that this one adds to
    bool has_code = false;
    std::shared_ptr<const Definition> loaded = {};
};

using EntryId = Id<struct EntryTag>;
using Log = IdVector<EntryId, Registration>;

// Whether the text of `g.action` names rules or nodes. A production always has a colon.
inline bool is_list_of_names(std::string_view action_text) {
    return action_text.find(':') == std::string_view::npos;
}

// A terminal that `tokens<T>` gives its type to, or a rule that `type<T>` does.
struct TypedSymbol {
    std::string text;
    Place place;
    EntryId entry;
};

// An action for one instance of a template, in place of the template's own.
struct InstanceAction {
    AlternativeId alternative;
    std::string instance;
    EntryId entry;
};

// Tells which entry of the log has the user's code for each part of a Definition. A vector here has
// the same indexes as the Definition's vector of that name.
struct Bindings {
    std::vector<std::optional<EntryId>> tokens, error_handlers, eof_handlers;
    // For each token rule: its own entry if that has a callback, or the entry of a `g.callback`.
    std::vector<std::optional<EntryId>> callbacks;
    IdVector<AlternativeId, std::optional<EntryId>> actions;
    std::vector<InstanceAction> instance_actions;
    std::vector<TypedSymbol> declared;  // terminals
    std::vector<TypedSymbol> typed_rules;
};

}  // namespace plyx::detail
