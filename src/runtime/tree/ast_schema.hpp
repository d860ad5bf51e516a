// The classes of a grammar's typed tree. The parser builds its nodes by this schema and the
// generated header is written from it, so the two cannot disagree.
//
//     job  : 'job' NAME@name ['after' NAME@after] '{' step* '}'
//     step : 'run' NAME ';' -> run | job | 'skip' ';' | error ';'
//
// `job` is one class, with a `name`, perhaps an `after`, and any number of `step`. The rule `step`
// is a union of four classes: the named `run`, the class of `job`, a plain class for the other
// alternatives, and the class that all alternatives with `error` share. A union has no nodes of its
// own, so `step : job` passes the node of the job on.
//
// The idea is that of rust-analyzer's syntax trees: typed views of one untyped tree.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/language/grammar.hpp"

namespace plyx::detail {

using AstTypeId = Id<struct AstTypeTag>;

// The type of every token, and of the `error` that a recovery leaves.
constexpr AstTypeId token_type{0};

// The children of a class that have one label.
struct AstAccessor {
    enum class Count { one, optional, many };

    std::uint32_t label;  // counts from 1 in `AstSchema::labels`
    Count count;
    std::set<AstTypeId> types;  // of the symbols that have the label
};

struct AstType {
    enum class Kind {
        token,
        whole_rule,  // the class of a rule that is no union
        named,       // the class of the alternatives that end in one `-> name`
        plain,       // the class of a union's alternatives that are in no other
        error,       // the class of the alternatives with `error`, of all unions
        union_type,
    };

    Kind kind;
    std::string name;                         // of its rule, or the one after `->`
    std::vector<RuleId> rules = {};           // its alternatives
    std::vector<AstAccessor> accessors = {};  // in the order of their first symbols
    std::set<AstTypeId> classes = {};         // a union's members, or else the type itself
};

struct AstSchema {
    explicit AstSchema(const Grammar& grammar);

    // The classes that a node of any of `some_types` can have.
    std::set<AstTypeId> classes_of(const std::set<AstTypeId>& some_types) const;

    IdVector<AstTypeId, AstType> types;
    IdVector<NonterminalId, AstTypeId> type_of_rule;  // only a written rule has one
    std::set<AstTypeId> roots;                        // the types of the start symbols

    // The grammar's labels, and then the names of the symbols that stand in for a missing label.
    std::vector<std::string> labels;
    // By `Grammar::number`: the label of a child that is written without one, or 0 for none.
    std::vector<std::uint32_t> default_labels;

    // A node's name is a number: that of a symbol, of a `-> name` after those, or the last number,
    // which is for the class `error`. A rule that passes its only child on has no name here.
    IdVector<RuleId, std::optional<std::uint32_t>> node_of_rule;
    std::vector<std::uint32_t> class_of_node;

    // A hash of all that generated code relies on.
    std::uint64_t fingerprint = 0;
};

}  // namespace plyx::detail
