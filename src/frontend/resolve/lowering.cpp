#include "frontend/resolve/lowering.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "frontend/resolve/conditions.hpp"
#include "frontend/resolve/expansions.hpp"
#include "frontend/resolve/folding.hpp"
#include "frontend/resolve/item_notation.hpp"
#include "frontend/resolve/leaves.hpp"
#include "frontend/resolve/preference.hpp"
#include "model/language/interner.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// An alternative with more expansions than this is folded, where that is safe.
constexpr std::size_t max_unfolded = 16;
// The most tails that one alternative may have. Each holds the next, and later stages walk them by
// recursion.
constexpr std::size_t max_tails = 200;

struct TooManyTails {};

class Lowering {
public:
    Lowering(const Leaves& leaves, const AlternativeRanks& ranks,
             const std::vector<PrecedenceLine>& precedence, std::size_t limit, SymbolTable& symbols,
             Grammar& grammar)
        : leaves_(leaves), ranks_(ranks), limit_(limit), symbols_(symbols), grammar_(grammar) {
        for (const PrecedenceLine& line : precedence) {
            for (const SymbolName& name : line.symbols) ranked_terminals_.insert(name.spelling());
        }
    }

    // Throws TooManyTails.
    void add(AlternativeId written, const Alternative& alternative) {
        const NonterminalId lhs = symbols_.nonterminal(alternative.lhs);
        const bool is_inline = grammar_.nonterminals[lhs].role == Nonterminal::Role::inlined;
        labels_.clear();
        if (has_labels()) {
            for (const Leaf& leaf : leaves_.of(alternative.items)) labels_.push_back(leaf.label);
        }
        alternative_ = &alternative;
        tail_count_ = 0;
        next_leaf_ = is_inline ? inline_leaves_[lhs] : 0;
        next_label_ = 0;
        std::vector<Expansions> parts = expand_each(alternative.items);
        const AlternativeRank rank =
            grammar_.prefers_first ? ranks_.of(alternative) : AlternativeRank();
        const bool is_operator = rank.precedence.level != 0;
        // The left operand goes on with this operator, where any other use of the rule stops.
        if (is_operator) {
            for (Expansion& operand : parts.front()) operand.decisions = {{1, rank.choice}};
        }
        if (rank.precedence.right_bound != 0) {
            for (Expansion& operand : parts.back())
                operand.right_bound = rank.precedence.right_bound;
        }
        // An inline rule may be used in the middle of another, where a tail would end too early.
        for (Expansion& expansion :
             is_inline ? join(std::move(parts)) : join_or_fold(std::move(parts), lhs)) {
            if (!is_operator) decide_before(expansion, rank.choice);
            Rule& rule = add_rule(lhs, std::move(expansion), alternative.place);
            rule.local_precedence.level = rank.precedence.level;
            rule.priority = alternative.priority;
            rule.alternative = written;
            rule.failure = alternative.failure;
            if (!is_inline) rule.labels = labels_;
            if (alternative.node) rule.node = number_of_node(alternative.node->text);
        }
        if (is_inline) inline_leaves_[lhs] = next_leaf_;
    }

    RuleSources sources;

private:
    // The nonterminal that stands for `x+`.
    struct Helper {
        std::optional<NonterminalId> symbol;  // none if `x` can only be empty
        bool may_be_absent = false;           // true if `x` can be empty
    };

    // The leaves of one item: see `Expansion::leaves` and `Expansion::labellings`.
    struct LeafRange {
        std::uint32_t first = 0;
        std::uint32_t labelling = 0;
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
        return grammar_.rules.emplace_back(
            Rule{.lhs = lhs,
                 .rhs = std::move(expansion.symbols),
                 .decisions = std::move(expansion.decisions),
                 .local_precedence = {.right_bound = expansion.right_bound},
                 .items = std::move(expansion.shapes),
                 .place = place,
                 .leaves = std::move(expansion.leaves),
                 .conditions = std::move(expansion.conditions)});
    }

    // These two record a choice before all those of the expansion, and after them.
    void decide_before(Expansion& expansion, std::uint32_t choice) const {
        if (grammar_.prefers_first)
            expansion.decisions.insert(expansion.decisions.begin(), {0, choice});
    }
    void decide_after(Expansion& expansion, std::uint32_t choice) const {
        if (!grammar_.prefers_first) return;
        expansion.decisions.push_back(
            {static_cast<std::uint32_t>(expansion.symbols.size()), choice});
    }

    // The choices of an option or a repetition: to take its operand, and to go on without.
    static std::uint32_t choice_to_take(const Item& item) { return item.is_lazy ? 1 : 0; }
    static std::uint32_t choice_to_leave(const Item& item) { return item.is_lazy ? 0 : 1; }

    Expansion spelt_as(SymbolId symbol, LeafRange leaves) const {
        if (!has_labels()) return {.symbols = {symbol}};
        return {.symbols = {symbol}, .leaves = {leaves.first}, .labellings = {leaves.labelling}};
    }

    // Gives the next numbers to the leaves of `item`.
    LeafRange take_leaves(const Item& item) {
        if (!has_labels()) return {};
        const std::size_t count = leaves_.of(item).size();
        const LeafRange taken{next_leaf_,
                              labellings_.intern(std::span(labels_).subspan(next_label_, count))};
        next_leaf_ += static_cast<std::uint32_t>(count);
        next_label_ += count;
        return taken;
    }

    std::vector<Expansions> expand_each(const Sequence& items) {
        std::vector<Expansions> parts;
        parts.reserve(items.size());
        for (const Item& item : items) parts.push_back(expand(item));
        return parts;
    }

    Expansions expand(const Sequence& items) { return join(expand_each(items)); }

    // All the terminals of a wildcard are one leaf, or a few wildcards would use up the numbers.
    Expansions expand_wildcard(const Item& wildcard) {
        const LeafRange leaf = take_leaves(wildcard);
        Expansions all;
        for (const Sequence& choice : wildcard.choices) {
            for (const Item& terminal : choice) {
                all.push_back(
                    enclosed(spelt_as(symbol_of(terminal), leaf), Shape::Kind::symbol, terminal));
                all.back() = enclosed(std::move(all.back()), Shape::Kind::group, wildcard);
            }
        }
        if (all.empty())
            all.push_back(enclosed({}, Shape::Kind::group, wildcard));  // after an error
        return all;
    }

    Expansions expand(const Item& item) {
        if (item.excluded) return expand_wildcard(item);
        Expansions all;
        const auto add = [&](Expansion inner, Shape::Kind kind,
                             std::optional<std::uint32_t> choice = {}) {
            if (choice) decide_before(inner, *choice);
            all.push_back(enclosed(std::move(inner), kind, item));
        };
        switch (item.kind) {
            case Item::Kind::symbol:
                add(spelt_as(symbol_of(item), take_leaves(item)), Shape::Kind::symbol);
                if (ranks_.has_operators(item)) decide_after(all.back(), no_further_operator);
                break;
            case Item::Kind::mid_rule_action:
                add(spelt_as(mid_rule_marker(item), take_leaves(item)), Shape::Kind::symbol);
                break;
            case Item::Kind::group:
                for (const Sequence& choice : item.choices) {
                    const auto number = static_cast<std::uint32_t>(&choice - item.choices.data());
                    for (Expansion& inner : expand(choice))
                        add(std::move(inner), Shape::Kind::group, number);
                }
                break;
            case Item::Kind::option:
                add({}, Shape::Kind::option, choice_to_leave(item));
                for (Expansion& inner : expand(item.operand))
                    add(std::move(inner), Shape::Kind::option, choice_to_take(item));
                // Where two spellings are the same, an earlier option is the one that is present.
                if (!all.back().symbols.empty())
                    std::rotate(all.begin(), all.begin() + 1, all.end());
                break;
            case Item::Kind::guard:
            case Item::Kind::restriction:
            case Item::Kind::same_line:
                return {{.conditions = conditions_of(item, symbols_, grammar_)}};
            case Item::Kind::insertion:
                // To an action and to the tree, this is an option.
                for (Expansion& inner : expand(item.operand))
                    add(std::move(inner), Shape::Kind::option);
                add(spelt_as(insertion(item), {}), Shape::Kind::option);
                break;
            case Item::Kind::star:
            case Item::Kind::plus:
                const Helper helper = repetition(item);
                const LeafRange leaves = take_leaves(item);
                if (helper.symbol) {
                    add(spelt_as(*helper.symbol, leaves), Shape::Kind::repetition,
                        choice_to_take(item));
                    decide_after(all.back(), choice_to_leave(item));
                }
                if (helper.may_be_absent || item.kind == Item::Kind::star)
                    add({}, Shape::Kind::repetition, choice_to_leave(item));
        }
        for (const Condition& setting : settings_of(item, grammar_)) {
            Expansions possible;
            for (Expansion& one : all) {
                if (apply_setting(setting, one.symbols, one.conditions))
                    possible.push_back(std::move(one));
            }
            all = std::move(possible);
        }
        // Of two equal spellings the first is kept, so the preferred one must come first.
        if (grammar_.prefers_first) std::ranges::stable_sort(all, is_preferred);
        return all;
    }

    // `parts` has the expansions of each item of a whole alternative.
    Expansions join_or_fold(std::vector<Expansions> parts, NonterminalId lhs) {
        std::size_t count = 1;
        for (const Expansions& part : parts) {
            if (part.size() > limit_ / count) return join(std::move(parts));
            count *= std::max<std::size_t>(part.size(), 1);
        }
        if (count <= max_unfolded) return join(std::move(parts));
        // With `%prec`, the terminals have no say in the precedence.
        const std::set<std::string> none;
        const std::vector<bool> can_cut = find_safe_cuts(
            parts, lhs, alternative_->precedence ? none : ranked_terminals_, grammar_);
        return fold(std::move(parts), can_cut);
    }

    // Expands the parts in place. Past the limit they are folded, whether that is safe or not.
    Expansions join(std::vector<Expansions> parts) {
        if (parts.size() == 1) return product(Expansions(1), std::move(parts[0]));
        const bool has_choices =
            std::ranges::any_of(parts, [](const Expansions& part) { return part.size() > 1; });
        Expansions heads(1);
        heads[0].symbols.reserve(parts.size());
        heads[0].shapes.reserve(parts.size());
        for (Expansions& part : parts) {
            if (has_choices && heads.size() * part.size() > limit_) {
                const std::vector<bool> anywhere(parts.size() + 1, true);
                return fold(std::move(parts), anywhere);
            }
            heads = product(std::move(heads), has_choices ? Expansions(part) : std::move(part));
        }
        return heads;
    }

    // Joins the parts from the right, and starts a tail after each choice where `can_cut` allows.
    Expansions fold(std::vector<Expansions> parts, const std::vector<bool>& can_cut) {
        Expansions tails(1);
        for (; !parts.empty(); parts.pop_back()) {
            Expansions heads = std::move(parts.back());
            if (heads.size() > 1 && can_cut[parts.size()]) tails = as_tail(std::move(tails));
            if (heads.size() * tails.size() > limit_) heads = as_tail(std::move(heads));
            tails = product(std::move(heads), std::move(tails));
        }
        return tails;
    }

    // Moves the expansions that are not empty into a new tail. What remains is that tail, and the
    // empty expansion if there is one.
    Expansions as_tail(Expansions all) {
        const auto is_empty = [](const Expansion& one) { return one.symbols.empty(); };
        if (std::ssize(all) - std::ranges::count_if(all, is_empty) < 2) return all;
        if (++tail_count_ > max_tails) throw TooManyTails();
        const NonterminalId tail = grammar_.nonterminals.add(
            {.name = compose("{}…{}", alternative_->lhs.text, ++helper_numbers_),
             .role = Nonterminal::Role::tail,
             .place = alternative_->place});
        Expansions fewer{spelt_as(tail, {})};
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
            } else if (fewer.size() == 1 || fewer.back().conditions != one.conditions) {
                fewer.push_back(std::move(one));
            }
        }
        return fewer;
    }

    SymbolId symbol_of(const Item& item) {
        if (!item.is_name() || item.symbol.text != end_of_input_name)
            return symbols_.use(item.symbol);
        if (!end_of_input_) {
            end_of_input_ = grammar_.nonterminals.add({.name = item.symbol.text,
                                                       .role = Nonterminal::Role::end_of_input,
                                                       .place = item.place});
            grammar_.rules.add({.lhs = *end_of_input_, .place = item.place});
        }
        return *end_of_input_;
    }

    NonterminalId insertion(const Item& item) {
        const auto [known, is_new] = insertions_.try_emplace(notation_of(item, Labels::hidden));
        if (!is_new) return known->second;
        Nonterminal helper{
            .name = known->first, .role = Nonterminal::Role::insertion, .place = item.place};
        // Anything but a terminal has been reported.
        for (const SymbolId symbol : symbols_in(item.operand, symbols_)) {
            if (symbol.is_terminal()) helper.inserted = symbol.terminal();
        }
        helper.inserted_before = {end_terminal};
        for (const SymbolId symbol : symbols_in(item.separator, symbols_)) {
            if (symbol.is_terminal()) helper.inserted_before.push_back(symbol.terminal());
        }
        known->second = grammar_.nonterminals.add(std::move(helper));
        grammar_.rules.add({.lhs = known->second, .place = item.place});
        return known->second;
    }

    NonterminalId mid_rule_marker(const Item& item) {
        const NonterminalId marker =
            grammar_.nonterminals.add({.name = compose("$@{}", ++markers_),
                                       .role = Nonterminal::Role::mid_rule_action,
                                       .place = item.place});
        grammar_.rules.add({.lhs = marker, .place = item.place});
        return marker;
    }

    static std::string helper_name(const Item& item, Labels labels) {
        std::string name = notation_of(item.operand[0], labels) + '+';
        if (!item.separator.empty()) name += " % " + notation_of(item.separator[0], labels);
        return item.is_lazy ? name + " %lazy" : name;
    }

    // Repetitions that differ only in their labels share a helper, unless the labels make one of
    // them ambiguous. That one needs rules of its own, to show the conflict.
    Helper repetition(const Item& item) {
        std::string name = helper_name(item, Labels::hidden);
        const std::string labelled_name = helper_name(item, Labels::shown);
        if (name == labelled_name && helpers_.contains(name)) return helpers_[name];

        const std::uint32_t outer_leaf = std::exchange(next_leaf_, 0);
        const std::size_t first_label = next_label_;
        Expansions elements = expand(item.operand);
        Expansions separators = expand(item.separator);
        next_leaf_ = outer_leaf;
        next_label_ = first_label;
        if (has_repeated_spelling(elements) || has_repeated_spelling(separators))
            name = labelled_name;
        if (helpers_.contains(name)) return helpers_[name];

        Helper helper;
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
            Expansion shorter = spelt_as(*helper.symbol, {});
            decide_after(shorter, choice_to_take(item));
            Expansions longer = join({{std::move(shorter)}, std::move(separators), elements});
            for (Expansions* rules : {&elements, &longer}) {
                for (Expansion& one : *rules) add_rule(*helper.symbol, std::move(one), item.place);
            }
        }
        return helpers_[name] = helper;
    }

    const Leaves& leaves_;
    const AlternativeRanks& ranks_;
    std::size_t limit_;
    SymbolTable& symbols_;
    Grammar& grammar_;
    std::map<std::string, Helper> helpers_;
    std::map<std::string, NonterminalId> insertions_;
    std::map<std::string, std::uint32_t> node_numbers_;
    // How many leaves each inline rule has in the alternatives that have been lowered.
    std::map<NonterminalId, std::uint32_t> inline_leaves_;
    std::set<std::string> ranked_terminals_;  // the names of those that have a precedence
    Interner labellings_;
    std::optional<NonterminalId> end_of_input_;
    std::size_t markers_ = 0;
    std::size_t helper_numbers_ = 0;

    // The rest are about the alternative that is being lowered.
    const Alternative* alternative_ = nullptr;
    std::size_t tail_count_ = 0;
    std::vector<std::uint32_t> labels_;  // the label of each of its leaves
    std::size_t next_label_ = 0;         // an index into `labels_`
    std::uint32_t next_leaf_ = 0;        // the same, but a repetition counts its own leaves from 0
};

}  // namespace

RuleSources lower_alternatives(const Instantiated& alternatives,
                               const std::vector<PrecedenceLine>& precedence,
                               std::size_t max_expansions, SymbolTable& symbols, Grammar& grammar,
                               Diagnostics& diagnostics) {
    const Leaves leaves(alternatives, symbols, grammar, diagnostics);
    const AlternativeRanks ranks =
        grammar.prefers_first ? AlternativeRanks(alternatives) : AlternativeRanks();
    grammar.rules.reserve(grammar.rules.size() + alternatives.entries.size());
    Lowering lowering(leaves, ranks, precedence, max_expansions, symbols, grammar);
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
