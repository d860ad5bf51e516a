// The pipeline from a Spec to what a Lexer or a Parser holds.
#pragma once

#include <memory>
#include <vector>

#include "api/machine.hpp"
#include "api/spec_data.hpp"
#include "plyx/spec.hpp"

namespace plyx::detail {

struct Built : Machine {
    using Machine::Machine;
    static const std::shared_ptr<const Built>& of(const ParserBase& parser) {
        return parser.built_;
    }
    static const GeneratedCode* code_of(const Tables& linked) { return linked.code_; }
    static MakeBacktracker backtracker_of(const Tables& linked) { return linked.make_backtracker_; }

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
    const TreeParts* tree_parts = nullptr;  // for `tree`

    bool runs_parser() const { return kind == Kind::tree || kind == Kind::values; }
};

// Throws one GrammarError with all that is wrong.
std::shared_ptr<const Built> build(const SpecData& spec, const Goal& goal,
                                   const BuildOptions& options);

// The rest are the steps that both ways to a Built share: from linked tables, and from the log.

// It points into the grammar's vectors, whose elements stay in place when the language is moved.
struct BoundCode {
    TokenSemantics tokens;
    EnvUse env;
    RuleSemantics rules = {};
};

struct Parts {
    Language language;
    TableSet tables;
    BoundCode code;
    Place place;
    TableKey key;
    Origin origin;
    std::vector<Diagnostic> warnings;
    const TreeParts* tree_parts;
};

void report_no_rules(const Place& place, Diagnostics& diagnostics);
BoundCode bind_code(const SpecCode& code, const Language& language, const Goal& goal,
                    std::string_view start, Diagnostics& diagnostics);
std::shared_ptr<const Built> assemble(Parts parts, const Goal& goal, const BuildOptions& options);

}  // namespace plyx::detail
