// What a Spec holds: the log of its registrations, and the user's code and types beside it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "language/registration.hpp"
#include "plyx/spec.hpp"
#include "types/user_code.hpp"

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

    Log log;
    IdVector<EntryId, EntryCode> code;
};

struct TokenCode {
    Conversion conversion;
    std::shared_ptr<const Callback> callback;
};

struct DeclaredType {
    DeclaredTerminal terminal;
    Conversion conversion;
};

// A Spec's code, by the part of the definition that it belongs to.
struct SpecCode {
    SpecCode(const SpecData& spec, const Bindings& bindings);

    std::vector<TokenCode> tokens;
    std::vector<std::shared_ptr<const Callback>> error_handlers, eof_handlers;
    IdVector<AlternativeId, std::shared_ptr<const Action>> actions;
    std::vector<DeclaredType> declared_types;
};

// What the log says, as far as it can be read.
Definition definition_of(const Spec& spec);
// What `Spec::load` read, for a change that no registration can make.
Definition& loaded_definition(Spec& spec);

}  // namespace plyx::detail
