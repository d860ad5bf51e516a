// What a Spec holds: the log of its registrations, and the user's code and types beside it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "model/language/registration.hpp"
#include "plyx/spec.hpp"
#include "runtime/types/user_code.hpp"

namespace plyx::detail {

struct EntryCode {
    Conversion conversion = {};
    std::shared_ptr<const Callback> callback = {};
    std::shared_ptr<const Action> action = {};
};

struct SpecData {
    static SpecData& of(Spec& spec) { return *spec.data_; }
    static const SpecData& of(const Spec& spec) { return *spec.data_; }

    EntryId add(Registration entry, EntryCode entry_code = {});
    // Whether any action takes Comments.
    bool takes_comments() const;

    Log log;
    IdVector<EntryId, EntryCode> code;
    // The functions that `invent` was given. The text of each one's place names its terminal. No
    // table depends on them, so they are not in the log.
    std::vector<std::shared_ptr<const Action>> inventions;
};

struct TokenCode {
    Conversion conversion;
    std::shared_ptr<const Callback> callback;
};

struct DeclaredType {
    TypedSymbol terminal;
    Conversion conversion;
};

// A Spec's code, by the part of the definition that it belongs to.
struct SpecCode {
    SpecCode(const SpecData& spec, const Bindings& bindings);

    std::vector<TokenCode> tokens;
    std::vector<std::shared_ptr<const Callback>> error_handlers, eof_handlers;
    IdVector<AlternativeId, std::shared_ptr<const Action>> actions;
    std::map<std::pair<AlternativeId, std::string>, std::shared_ptr<const Action>> instance_actions;
    std::vector<DeclaredType> declared_types;
    std::vector<DeclaredRuleType> rule_types;
    std::vector<std::shared_ptr<const Action>> inventions;
};

}  // namespace plyx::detail
