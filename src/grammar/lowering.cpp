#include "grammar/lowering.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grammar/expansions.hpp"
#include "grammar/item_notation.hpp"
#include "grammar/leaves.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

// Of one alternative. Each tail holds the next, and later stages walk them by recursion.
constexpr std::size_t max_tails = 200;

struct TooManyTails {};

class Lowering {
public:
    Lowering(const Leaves& leaves, std::size_t limit, SymbolTable& symbols, Grammar& grammar)
        : leaves_(leaves), limit_(limit), symbols_(symbols), grammar_(grammar) {}

    // Throws TooManyTails.
    void add(AlternativeId written, const Alternative& alternative) {
        const NonterminalId lhs = symbols_.nonterminal(alternative.lhs);
        const bool is_inline = grammar_.nonterminals[lhs].role == Nonterminal::Role::inlined;
        std::vector<std::uint32_t> labels;
        if (has_labels() && !is_inline) {
            for (const Leaf& leaf : leaves_.of(alternative.items)) labels.push_back(leaf.label);
        }
        alternative_ = &alternative;
        tail_count_ = 0;
        next_leaf_ = is_inline ? inline_leaves_[lhs] : 0;
        for (Expansion& expansion : expand(alternative.items)) {
            Rule& rule = add_rule(lhs, std::move(expansion), alternative.place);
            rule.priority = alternative.priority;
            rule.alternative = written;
            rule.labels = labels;
            if (alternative.node) rule.node = number_of_node(alternative.node->text);
        }
        if (is_inline) inline_leaves_[lhs] = next_leaf_;
    }

    RuleSources sources;

private:
    struct Helper {
        std::optional<NonterminalId> symbol;  // none where only the empty text repeats
        bool may_be_absent = false;
    };

    bool has_labels() const { return !grammar_.labels.empty(); }

    std::uint32_t number_of_node(const std::string& name) {
        const auto [known, is_new] = node_numbers_.try_emplace(name, grammar_.node_names.size());
        if (is_new) grammar_.node_names.push_back(name);
        return known->second;
    }

    Rule& add_rule(NonterminalId lhs, Expansion expansion, const Place& place) {
        sources.resize(grammar_.rules.size());
        const bool repeats = grammar_.nonterminals[lhs].role == Nonterminal::Role::repetition;
        sources.add(repeats ? nullptr : alternative_);
        return grammar_.rules.emplace_back(Rule{.lhs = lhs,
                                                .rhs = std::move(expansion.symbols),
                                                .items = std::move(expansion.shapes),
                                                .place = place,
                                                .leaves = std::move(expansion.leaves)});
    }

    Expansion spelt_as(SymbolId symbol, std::uint32_t leaf) const {
        Expansion expansion{.symbols = {symbol}};
        if (has_labels()) expansion.leaves = {leaf};
        return expansion;
    }

    // Numbers the leaves of `item`, and returns the first.
    std::uint32_t take_leaves(const Item& item) {
        const std::size_t count = has_labels() ? leaves_.of(item).size() : 0;
        return std::exchange(next_leaf_, next_leaf_ + static_cast<std::uint32_t>(count));
    }

    Expansions expand(const Sequence& items) {
        std::vector<Expansions> parts;
        for (const Item& item : items) parts.push_back(expand(item));
        return join(std::move(parts));
    }

    Expansions expand(const Item& item) {
        Expansions all;
        const auto add = [&](Expansion inner, Shape::Kind kind) {
            all.push_back(enclosed(std::move(inner), kind, item));
        };
        switch (item.kind) {
            case Item::Kind::symbol:
                add(spelt_as(symbols_.use(item.symbol), take_leaves(item)), Shape::Kind::symbol);
                break;
            case Item::Kind::mid_rule_action:
                add(spelt_as(mid_rule_marker(item), take_leaves(item)), Shape::Kind::symbol);
                break;
            case Item::Kind::group:
                for (const Sequence& choice : item.choices) {
                    for (Expansion& inner : expand(choice))
                        add(std::move(inner), Shape::Kind::group);
                }
                break;
            case Item::Kind::option:
                add({}, Shape::Kind::option);
                for (Expansion& inner : expand(item.operand))
                    add(std::move(inner), Shape::Kind::option);
                // Where two spellings are the same, an earlier option is the one that is present.
                if (!all.back().symbols.empty())
                    std::rotate(all.begin(), all.begin() + 1, all.end());
                break;
            case Item::Kind::star:
            case Item::Kind::plus:
                const std::uint32_t leaf = take_leaves(item);
                const Helper helper = repetition(item);
                if (helper.symbol) add(spelt_as(*helper.symbol, leaf), Shape::Kind::repetition);
                if (helper.may_be_absent || item.kind == Item::Kind::star)
                    add({}, Shape::Kind::repetition);
        }
        return all;
    }

    Expansions join(std::vector<Expansions> parts) {
        if (parts.size() == 1) return product(Expansions(1), std::move(parts[0]));
        const bool has_choices =
            std::ranges::any_of(parts, [](const Expansions& part) { return part.size() > 1; });
        Expansions heads(1);
        for (Expansions& part : parts) {
            if (has_choices && heads.size() * part.size() > limit_) return fold(std::move(parts));
            heads = product(std::move(heads), has_choices ? Expansions(part) : std::move(part));
        }
        return heads;
    }

    Expansions fold(std::vector<Expansions> parts) {
        Expansions tails(1);
        for (; !parts.empty(); parts.pop_back()) {
            Expansions heads = std::move(parts.back());
            if (heads.size() > 1) tails = as_tail(std::move(tails));
            if (heads.size() * tails.size() > limit_) heads = as_tail(std::move(heads));
            tails = product(std::move(heads), std::move(tails));
        }
        return tails;
    }

    // At most two expansions for the same spellings: a new helper, and the empty one.
    Expansions as_tail(Expansions all) {
        const auto is_empty = [](const Expansion& one) { return one.symbols.empty(); };
        if (std::ssize(all) - std::ranges::count_if(all, is_empty) < 2) return all;
        if (++tail_count_ > max_tails) throw TooManyTails();
        const NonterminalId tail = grammar_.nonterminals.add(
            {.name = compose("{}…{}", alternative_->lhs.text, ++helper_numbers_),
             .role = Nonterminal::Role::tail,
             .place = alternative_->place});
        Expansions fewer{spelt_as(tail, 0)};
        for (const Shape& item : all[0].shapes) {
            fewer[0].shapes.push_back(
                {.kind = item.kind,
                 .count = 1,
                 .punctuation = item.punctuation,
                 .place = item.place,
                 .tail_item = static_cast<std::uint32_t>(fewer[0].shapes.size())});
        }
        for (Expansion& one : all) {
            if (!is_empty(one)) {
                add_rule(tail, std::move(one), alternative_->place);
            } else if (fewer.size() == 1) {
                fewer.push_back(std::move(one));
            }
        }
        return fewer;
    }

    NonterminalId mid_rule_marker(const Item& item) {
        const NonterminalId marker =
            grammar_.nonterminals.add({.name = compose("$@{}", ++markers_),
                                       .role = Nonterminal::Role::mid_rule_action,
                                       .place = item.place});
        grammar_.rules.add({.lhs = marker, .place = item.place});
        return marker;
    }

    Helper repetition(const Item& item) {
        std::string name = notation_of(item.operand[0], Labels::hidden) + '+';
        if (!item.separator.empty()) name += " % " + notation_of(item.separator[0], Labels::hidden);
        if (const auto known = helpers_.find(name); known != helpers_.end()) return known->second;

        Helper helper;
        const std::uint32_t outer_leaf = std::exchange(next_leaf_, 0);
        Expansions elements = expand(item.operand);
        Expansions separators = expand(item.separator);
        next_leaf_ = outer_leaf;
        for (Expansion& separator : separators) separator.shapes.clear();
        if (item.separator.empty()) {
            helper.may_be_absent = std::erase_if(elements, [](const Expansion& one) {
                                       return one.symbols.empty();
                                   }) > 0;
        }
        if (!elements.empty()) {
            helper.symbol = grammar_.nonterminals.add({.name = name,
                                                       .role = Nonterminal::Role::repetition,
                                                       .list = ListRecursion::left,
                                                       .place = item.place});
            Expansions longer =
                join({{spelt_as(*helper.symbol, 0)}, std::move(separators), elements});
            for (Expansions* rules : {&elements, &longer}) {
                for (Expansion& one : *rules) add_rule(*helper.symbol, std::move(one), item.place);
            }
        }
        return helpers_[name] = helper;
    }

    const Leaves& leaves_;
    std::size_t limit_;
    SymbolTable& symbols_;
    Grammar& grammar_;
    std::map<std::string, Helper> helpers_;
    std::map<std::string, std::uint32_t> node_numbers_;
    std::map<NonterminalId, std::uint32_t> inline_leaves_;  // of the alternatives so far
    std::size_t markers_ = 0;
    std::size_t helper_numbers_ = 0;

    // Of the alternative in hand.
    const Alternative* alternative_ = nullptr;
    std::size_t tail_count_ = 0;
    std::uint32_t next_leaf_ = 0;
};

}  // namespace

RuleSources lower_alternatives(const Instantiated& alternatives, std::size_t max_expansions,
                               SymbolTable& symbols, Grammar& grammar, Diagnostics& diagnostics) {
    const Leaves leaves(alternatives, symbols, grammar, diagnostics);
    Lowering lowering(leaves, max_expansions, symbols, grammar);
    for (const auto& [written, alternative] : alternatives.entries) {
        try {
            lowering.add(written, *alternative);
        } catch (const TooManyTails&) {
            diagnostics
                .error(alternative->place, "limit",
                       compose("this has more groups and options than the limit of {}", max_tails))
                .notes.emplace_back("give some of them a rule of their own");
        }
    }
    lowering.sources.resize(grammar.rules.size());
    return std::move(lowering.sources);
}

}  // namespace plyx::detail
