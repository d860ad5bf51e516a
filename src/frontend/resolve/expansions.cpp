#include "frontend/resolve/expansions.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "frontend/resolve/conditions.hpp"

namespace plyx::detail {
namespace {

void move_right(Shape& shape, std::size_t distance) {
    shape.first += static_cast<std::uint32_t>(distance);
    for (Shape& part : shape.parts) move_right(part, distance);
}

void append_expansion(Expansion& to, Expansion tail) {
    for (Shape& shape : tail.shapes) {
        move_right(shape, to.symbols.size());
        to.shapes.push_back(std::move(shape));
    }
    for (const auto [position, choice] : tail.decisions)
        to.decisions.push_back({position + static_cast<std::uint32_t>(to.symbols.size()), choice});
    if (!tail.symbols.empty()) to.right_bound = tail.right_bound;
    append_conditions(to.conditions, tail.conditions, to.symbols.size());
    to.symbols.insert(to.symbols.end(), tail.symbols.begin(), tail.symbols.end());
    to.leaves.insert(to.leaves.end(), tail.leaves.begin(), tail.leaves.end());
    to.labellings.insert(to.labellings.end(), tail.labellings.begin(), tail.labellings.end());
}

bool is_punctuation(const Item& item) {
    if (item.is_condition()) return true;
    if (item.kind == Item::Kind::symbol) {
        return item.symbol.quoted || item.symbol.text == "error" ||
               item.symbol.text == end_of_input_name;
    }
    const auto all = [](const Sequence& items) {
        return std::ranges::all_of(items, is_punctuation);
    };
    return all(item.operand) && std::ranges::all_of(item.choices, all);
}

// Marks the innermost items that cover other symbols in `dropped` than in `kept`.
void mark_differences(std::vector<Shape>& kept, const std::vector<Shape>& dropped) {
    for (std::size_t i = 0; i < std::min(kept.size(), dropped.size()); ++i) {
        Shape& own = kept[i];
        const Shape& other = dropped[i];
        if (own.count == 0 && other.count == 0) continue;
        const bool has_same_parts =
            !own.parts.empty() &&
            std::ranges::equal(own.parts, other.parts, [](const Shape& a, const Shape& b) {
                return a.place.span == b.place.span;
            });
        if (has_same_parts) {
            mark_differences(own.parts, other.parts);
        } else if (own.first != other.first || own.count != other.count) {
            own.is_ambiguous = true;
        }
    }
}

Expansions without_repeats(Expansions all) {
    Expansions kept;
    using Key =
        std::tuple<std::vector<SymbolId>, std::vector<std::uint32_t>, std::vector<Condition>>;
    std::map<Key, std::size_t> indexes;
    for (Expansion& one : all) {
        const auto [known, is_new] =
            indexes.try_emplace({one.symbols, one.labellings, one.conditions}, kept.size());
        if (is_new) {
            kept.push_back(std::move(one));
        } else if (one.decisions.empty()) {  // or else `%prefer first` has settled it
            mark_differences(kept[known->second].shapes, one.shapes);
        }
    }
    return kept;
}

}  // namespace

bool is_preferred(const Expansion& one, const Expansion& other) {
    return std::ranges::lexicographical_compare(one.decisions, other.decisions, {},
                                                &Decision::choice, &Decision::choice);
}

Expansions product(Expansions heads, Expansions tails) {
    if (heads.size() == 1 && tails.size() == 1) {
        append_expansion(heads[0], std::move(tails[0]));
        return heads;
    }
    Expansions all;
    for (const Expansion& head : heads) {
        for (const Expansion& tail : tails) append_expansion(all.emplace_back(head), tail);
    }
    return without_repeats(std::move(all));
}

bool has_repeated_spelling(const Expansions& expansions) {
    std::set<std::vector<SymbolId>> spellings;
    for (const Expansion& one : expansions) spellings.insert(one.symbols);
    return spellings.size() < expansions.size();
}

Expansion enclosed(Expansion inner, Shape::Kind kind, const Item& item) {
    Shape shape{.kind = kind,
                .count = static_cast<std::uint32_t>(inner.symbols.size()),
                .punctuation = is_punctuation(item),
                .parts = std::move(inner.shapes),
                .place = item.place};
    inner.shapes.clear();
    inner.shapes.push_back(std::move(shape));
    return inner;
}

}  // namespace plyx::detail
