// The log of a Spec: each call as it was made, with nothing read yet.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "language/ids.hpp"
#include "text/place.hpp"

namespace plyx::detail {

struct Definition;

struct Registration {
    // Each comment says what `text` is, and which other members count.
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
        action,         // the docstring
        expect,         // empty; `number`
    };

    Kind kind = Kind::spec;
    Place text;
    Place pattern = {};
    std::string word = {};
    std::size_t number = 0;
    std::size_t distance = 0;  // back to the entry of the token rule that this one adds to
    bool has_code = false;
    std::shared_ptr<const Definition> loaded = {};
};

using EntryId = Id<struct EntryTag>;
using Log = IdVector<EntryId, Registration>;

// A terminal that `tokens` names, and gives its type to.
struct DeclaredTerminal {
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

// Which entry's code belongs to each part of a definition. The vectors lie parallel to its own.
struct Bindings {
    std::vector<std::optional<EntryId>> tokens, error_handlers, eof_handlers;
    std::vector<std::optional<EntryId>>
        callbacks;  // of the tokens: their own entry, or a later one
    IdVector<AlternativeId, std::optional<EntryId>> actions;
    std::vector<InstanceAction> instance_actions;
    std::vector<DeclaredTerminal> declared;
};

}  // namespace plyx::detail
