// The shared packed parse forest (Tomita 1985): all the parse trees of the text that a GLR parser
// reads while it has several stacks.
//
// There can be exponentially many trees, so they are kept as one graph. Trees with a common subtree
// share its node, and several derivations of one symbol over the same text are packed into one
// node. With `e : e '+' e | N`, the two trees of `1+2+3` are:
//
//     e[1+2+3]  packs  e[1+2] '+' e[3]  and  e[1] '+' e[2+3]
//     e[1+2]    is     e[1] '+' e[2]
//     e[2+3]    is     e[2] '+' e[3]
//
// A parser can have several stacks for a whole input, and then its forest has a node for every
// reduction of each. So nodes are small: a derivation holds only its rule and its children, in four
// bytes each. Its span follows from its leaves.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/language/grammar.hpp"
#include "plyx/detail/token_match.hpp"
#include "runtime/forest/step_budget.hpp"
#include "runtime/forest/word_array.hpp"

namespace plyx::detail {

using ForestId = Id<struct ForestTag>;

class Forest {
public:
    enum class Kind : std::uint32_t {
        token,
        stack_symbol,  // a symbol that was on the parser's stack before the forest began
        derivation,    // a rule, with a child for each symbol of its right-hand side
        packed,        // a list of derivations
    };

    explicit Forest(const Grammar& grammar) : grammar_(grammar) {}

    void clear();
    ForestId add_token(const TokenMatch& token);
    ForestId add_stack_symbol(std::size_t depth);
    ForestId add_derivation(RuleId rule, std::span<const ForestId> children) {
        // `pack` may turn this node into a packed one, which needs a word after the header.
        const ForestId node =
            add_node(Kind::derivation, std::max<std::size_t>(children.size(), 1), rule);
        std::uint32_t* next = &words_[node.index + 1];
        for (const ForestId id : children) *next++ = id.index;
        return node;
    }
    // Gives `node` another derivation. It keeps only those whose rules have the highest priority.
    void pack(ForestId node, RuleId rule, std::span<const ForestId> children);
    // Drops all derivations of a packed node but this one.
    void keep_only(ForestId node, ForestId derivation);
    // An alternative with many options ends in a helper rule, its tail, which the user never sees.
    // This moves each ambiguity of a tail under `roots` up to the node of the alternative itself.
    void lift_ambiguous_tails(std::span<const ForestId> roots, StepBudget& budget);

    // Every id is below this number, though not every number below it is an id.
    std::size_t id_limit() const { return words_.size(); }
    std::size_t bytes() const { return words_.size() * sizeof(std::uint32_t); }
    // False if no node has ever had two derivations.
    bool may_be_ambiguous() const { return may_be_ambiguous_; }
    // Call this once every node that will still be read has only one derivation.
    void mark_as_settled() { may_be_ambiguous_ = has_ambiguous_tail_ = false; }

    Kind kind(ForestId node) const { return static_cast<Kind>(words_[node.index] & kind_mask); }
    bool is_leaf(ForestId node) const { return kind(node) <= Kind::stack_symbol; }
    bool is_ambiguous(ForestId node) const {
        return kind(node) == Kind::packed && words_[word(node, 1) - 1] != none;
    }
    TokenMatch token(ForestId node) const { return {word(node, 1), word(node, 2), word(node, 3)}; }
    std::size_t depth(ForestId stack_symbol) const { return word(stack_symbol, 1); }

    // The next two functions take any node that is not a leaf. The first derivation is the one
    // whose rule is written first.
    std::vector<ForestId> derivations(ForestId node) const;
    ForestId first_derivation(ForestId node) const {
        return kind(node) == Kind::derivation ? node : first_of_packed(node);
    }

    RuleId rule(ForestId derivation) const { return RuleId(words_[derivation.index] >> kind_bits); }
    std::size_t child_count(ForestId derivation) const {
        return grammar_.rules[rule(derivation)].rhs.size();
    }
    ForestId child(ForestId derivation, std::size_t index) const {
        return ForestId(word(derivation, 1 + index));
    }

private:
    static constexpr std::uint32_t kind_bits = 2;
    static constexpr std::uint32_t kind_mask = (1U << kind_bits) - 1;
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::uint32_t word(ForestId node, std::size_t index) const {
        return words_[node.index + index];
    }
    void lift_tails_into(ForestId node, StepBudget& budget);
    ForestId first_of_packed(ForestId node) const;
    // Leaves the `size` words after the header for the caller to fill.
    ForestId add_node(Kind kind, std::size_t size, RuleId rule = {}) {
        const ForestId node(words_.size());
        *words_.extend(1 + size) = rule.index << kind_bits | static_cast<std::uint32_t>(kind);
        return node;
    }

    const Grammar& grammar_;
    // A node's id is the index of its header, which holds its kind. The words after that are:
    //
    //     token         its terminal, begin and end
    //     stack symbol  its depth
    //     derivation    its children; the rule is in the header
    //     packed        its newest derivation; the word before each derivation names the next older
    WordArray words_;
    bool may_be_ambiguous_ = false;
    bool has_ambiguous_tail_ = false;
};

// Goes through one tree of a forest from left to right, by the first derivation of each node. It
// does not recurse, since a tree can be as deep as its text is long.
class ForestWalk {
public:
    // A leaf is visited once. Any other node is visited before its children and again after them.
    struct Visit {
        ForestId node;
        bool is_after_children = false;
    };

    ForestWalk(const Forest& forest, std::span<const ForestId> roots);

    std::optional<Visit> next();

private:
    const Forest& forest_;
    std::vector<Visit> to_visit_;
};

}  // namespace plyx::detail
