// The shared packed parse forest of the stretch of input on which a parse has several stacks.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "language/grammar.hpp"
#include "plyx/detail/tree_data.hpp"

namespace plyx::detail {

using ForestId = Id<struct ForestTag>;

class Forest {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    // One way to derive a node.
    struct Packing {
        RuleId rule;
        std::uint32_t first_child;
        std::uint32_t next;
    };

    struct Node {
        enum class Kind { token, slot, reduced };

        Kind kind;
        // In `tokens()`, on the driver's stack, or of the newest packing.
        std::uint32_t index = none;
        std::uint32_t end = 0;  // of the token before the lookahead that reduced it
    };

    explicit Forest(const Grammar& grammar) : grammar_(grammar) {}

    // `offset` is where the last token before the forest ends.
    void reset(std::uint32_t offset) {
        nodes_.clear();
        packings_.clear();
        children_.clear();
        tokens_.clear();
        offset_ = offset;
    }

    ForestId add_token(const NodeData& token) {
        tokens_.push_back(token);
        offset_ = token.end;
        return nodes_.add({Node::Kind::token, static_cast<std::uint32_t>(tokens_.size() - 1)});
    }
    ForestId add_slot(std::uint32_t index) { return nodes_.add({Node::Kind::slot, index}); }
    ForestId add_reduced() { return nodes_.add({Node::Kind::reduced, none, offset_}); }

    // A node keeps only its derivations of the highest priority.
    void pack(ForestId id, RuleId rule, std::span<const ForestId> children) {
        std::uint32_t& newest = nodes_[id].index;
        if (newest != none) {
            const int kept = grammar_.rules[packings_[newest].rule].priority;
            if (grammar_.rules[rule].priority < kept) return;
            if (grammar_.rules[rule].priority > kept) newest = none;
        }
        packings_.push_back({rule, static_cast<std::uint32_t>(children_.size()), newest});
        newest = static_cast<std::uint32_t>(packings_.size() - 1);
        for (const ForestId child : children) children_.push_back(child);
    }

    void keep_only(ForestId id, Packing packing) {
        packing.next = none;
        packings_[nodes_[id].index] = packing;
    }

    std::size_t size() const { return nodes_.size(); }
    const Node& operator[](ForestId id) const { return nodes_[id]; }
    const std::vector<NodeData>& tokens() const { return tokens_; }
    std::span<const ForestId> children(const Packing& packing) const {
        return {children_.data() + packing.first_child, grammar_.rules[packing.rule].rhs.size()};
    }
    template <class Visit>
    void for_each_packing(ForestId id, Visit visit) const {
        if (nodes_[id].kind != Node::Kind::reduced) return;
        for (std::uint32_t i = nodes_[id].index; i != none; i = packings_[i].next)
            visit(packings_[i]);
    }

private:
    const Grammar& grammar_;
    IdVector<ForestId, Node> nodes_;
    std::vector<Packing> packings_;
    std::vector<ForestId> children_;
    std::vector<NodeData> tokens_;
    std::uint32_t offset_ = 0;
};

}  // namespace plyx::detail
