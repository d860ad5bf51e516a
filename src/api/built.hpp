// The pipeline from a Spec to what a Lexer or a Parser holds.
#pragma once

#include <memory>
#include <vector>

#include "api/machine.hpp"
#include "plyx/spec.hpp"

namespace plyx::detail {

struct Built : Machine {
    using Machine::Machine;
    static const std::shared_ptr<const Built>& of(const ParserBase& parser) {
        return parser.built_;
    }
    static const GeneratedCode* code_of(const Tables& linked) { return linked.code_; }

    TableKey key;
    Origin origin = Origin::built;
    std::vector<Diagnostic> warnings;
};

struct Goal {
    // `tables` makes all that the language has, and nothing that runs them.
    enum class Kind { lexer, tables, tree, values };

    Kind kind;
    // For `values`: the type of the start symbols, and where it was asked for.
    const ValueType* result = nullptr;
    Place place = {};
    bool heeds_expect = true;
};

// Throws one GrammarError with all that is wrong.
std::shared_ptr<const Built> build(const SpecData& spec, const Goal& goal,
                                   const BuildOptions& options);

}  // namespace plyx::detail
