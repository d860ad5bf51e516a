#include "grammar/expansions.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>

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
    to.symbols.insert(to.symbols.end(), tail.symbols.begin(), tail.symbols.end());
    to.leaves.insert(to.leaves.end(), tail.leaves.begin(), tail.leaves.end());
}

bool is_punctuation(const Item& item) {
    if (item.kind == Item::Kind::symbol) return item.symbol.quoted || item.symbol.text == "error";
    const auto all = [](const Sequence& items) {
        return std::ranges::all_of(items, is_punctuation);
    };
    return all(item.operand) && std::ranges::all_of(item.choices, all);
}

// `a? a?` spells `a` twice, which as two rules would conflict.
void drop_repeated_spellings(Expansions& expansions) {
    if (expansions.size() < 2) return;
    std::set<std::vector<SymbolId>> seen;
    std::erase_if(expansions,
                  [&](const Expansion& one) { return !seen.insert(one.symbols).second; });
}

}  // namespace

Expansions product(Expansions heads, Expansions tails) {
    if (heads.size() == 1 && tails.size() == 1) {
        append_expansion(heads[0], std::move(tails[0]));
        return heads;
    }
    Expansions all;
    for (const Expansion& head : heads) {
        for (const Expansion& tail : tails) append_expansion(all.emplace_back(head), tail);
    }
    drop_repeated_spellings(all);
    return all;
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
