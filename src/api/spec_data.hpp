// What a Spec holds: the log of its registrations, and the user's code and types beside it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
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

struct Goal;
struct TreeParts;
using BuildFromLog = std::shared_ptr<const Built> (*)(const SpecData& spec, const Goal& goal,
                                                      const BuildOptions& options);

struct SpecData {
    static SpecData& of(Spec& spec) { return *spec.data_; }
    static const SpecData& of(const Spec& spec) { return *spec.data_; }

    EntryId add(Registration entry, EntryCode entry_code = {});

    Log log;
    IdVector<EntryId, EntryCode> code;
    // No table depends on these, so they are not in the log. The text of each place is a terminal.
    std::vector<std::shared_ptr<const Action>> inventions;
    // Only what needs it sets it, so that other programs on the runtime link no notation.
    BuildFromLog build_from_log = nullptr;
    const TreeParts* tree_parts = nullptr;  // likewise, for GLR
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
    std::map<std::pair<AlternativeId, std::string>, std::shared_ptr<const Action>> instance_actions;
    std::vector<DeclaredType> declared_types;
    std::vector<std::shared_ptr<const Action>> inventions;
};

}  // namespace plyx::detail
