// What a Spec holds: the definition, and the user's code and types beside it.
#pragma once

#include <memory>
#include <vector>

#include "grammar/definition.hpp"
#include "plyx/spec.hpp"
#include "runtime/semantics.hpp"

namespace plyx::detail {

struct TokenCode {
    Conversion conversion;
    std::shared_ptr<const Callback> callback;
};

struct DeclaredType {
    SymbolName terminal;
    Conversion conversion;
};

struct SpecData {
    static SpecData& of(Spec& spec) { return *spec.data_; }
    static const SpecData& of(const Spec& spec) { return *spec.data_; }

    Definition definition;
    Diagnostics problems;  // found while registering, and reported by `build`

    // These lie parallel to the definition's vectors.
    std::vector<TokenCode> tokens;
    std::vector<std::shared_ptr<const Callback>> error_handlers, eof_handlers;
    IdVector<AlternativeId, std::shared_ptr<const Action>> actions;

    std::vector<DeclaredType> declared_types;
};

}  // namespace plyx::detail
