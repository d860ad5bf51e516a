#include "tools/flex/expression.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace plyx::detail::flex {
namespace {

using Kind = Expression::Kind;
using Texts = std::set<std::string>;

constexpr std::size_t max_texts = 512;
constexpr std::size_t max_literal_size = 63;  // so that its positions fit in a word

void derive_from_parts(Expression& tree) {
    const bool is_choice = tree.kind == Kind::choice;
    tree.matches_empty = !is_choice;
    for (const Tree& part : tree.parts) {
        tree.size += part->size;
        tree.depth = std::max(tree.depth, part->depth + 1);
        if (!is_choice && !part->matches_empty) tree.alone.reset();
        if (is_choice || tree.matches_empty) {
            tree.first |= part->first;
            tree.alone |= part->alone;
        }
        tree.matches_empty = is_choice ? tree.matches_empty || part->matches_empty
                                       : tree.matches_empty && part->matches_empty;
    }
}

bool append_sets(const Expression& tree, std::vector<ByteSet>& sets) {
    if (tree.kind == Kind::set) sets.push_back(tree.set);
    return tree.kind != Kind::choice && tree.kind != Kind::repeat &&
           sets.size() <= max_literal_size &&
           std::ranges::all_of(tree.parts,
                               [&](const Tree& part) { return append_sets(*part, sets); });
}

// This has a word for each position in a literal. Its bits are the positions at which a match that
// starts there can end.
using Reach = std::vector<std::uint64_t>;

Reach staying_put(std::size_t positions) {
    Reach reach;
    for (std::size_t i = 0; i < positions; ++i) reach.push_back(std::uint64_t{1} << i);
    return reach;
}

Reach followed_by(const Reach& first, const Reach& second) {
    Reach reach(first.size());
    for (std::size_t from = 0; from < reach.size(); ++from) {
        for (std::size_t via = from; via < reach.size(); ++via) {
            if ((first[from] >> via & 1) != 0) reach[from] |= second[via];
        }
    }
    return reach;
}

Reach either(Reach first, const Reach& second) {
    for (std::size_t from = 0; from < first.size(); ++from) first[from] |= second[from];
    return first;
}

Reach reach_of(const Expression& tree, const std::vector<ByteSet>& literal) {
    const std::size_t positions = literal.size() + 1;
    Reach reach = tree.kind == Kind::set || tree.kind == Kind::choice ? Reach(positions)
                                                                      : staying_put(positions);
    if (tree.kind == Kind::set) {
        for (std::size_t i = 0; i < literal.size(); ++i) {
            if ((tree.set & literal[i]).any()) reach[i] = std::uint64_t{2} << i;
        }
    } else if (tree.kind == Kind::repeat) {
        const Reach once = reach_of(*tree.parts[0], literal);
        const Reach optional = either(once, staying_put(positions));
        // Repeating more often than there are positions reaches no new one.
        for (std::size_t round = 0; round < std::min(tree.max, positions); ++round)
            reach = followed_by(reach, round < tree.min ? once : optional);
    } else {
        for (const Tree& part : tree.parts) {
            const Reach next = reach_of(*part, literal);
            reach = tree.kind == Kind::choice ? either(reach, next) : followed_by(reach, next);
        }
    }
    return reach;
}

std::optional<Texts> joined(const Texts& fronts, const Texts& backs) {
    if (fronts.size() * backs.size() > max_texts) return std::nullopt;
    Texts texts;
    for (const std::string& front : fronts) {
        for (const std::string& back : backs) {
            if (front.size() + back.size() > max_literal_size) return std::nullopt;
            texts.insert(front + back);
        }
    }
    return texts;
}

std::optional<Texts> repeated(const Texts& once, std::size_t min, std::size_t max) {
    if (max > max_literal_size) return std::nullopt;
    Texts optional = once;
    optional.emplace();
    std::optional<Texts> texts = Texts{""};
    for (std::size_t round = 0; texts && round < max; ++round)
        texts = joined(*texts, round < min ? once : optional);
    return texts;
}

}  // namespace

ByteSet byte_range(std::size_t first, std::size_t last) {
    return first > last ? ByteSet() : ~ByteSet() >> (255 - last + first) << first;
}

ByteSet single_byte(char byte) {
    return ByteSet().set(static_cast<unsigned char>(byte));
}

ByteSet in_both_cases(const ByteSet& set) {
    constexpr std::size_t distance = 'a' - 'A';
    return set | (set & byte_range('A', 'Z')) << distance |
           (set & byte_range('a', 'z')) >> distance;
}

std::string bytes_of(const ByteSet& set) {
    std::string bytes;
    for (std::size_t byte = 0; byte < set.size(); ++byte) {
        if (set[byte]) bytes += static_cast<char>(byte);
    }
    return bytes;
}

Tree make_tree(Expression expression) {
    if (expression.kind == Kind::set) {
        expression.first = expression.alone = expression.set;
    } else {
        derive_from_parts(expression);
    }
    if (expression.kind == Kind::repeat) {
        if (expression.min > 1 && !expression.matches_empty) expression.alone.reset();
        if (expression.min == 0) expression.matches_empty = true;
    }
    return std::make_shared<const Expression>(std::move(expression));
}

Tree set_tree(const ByteSet& set) {
    return make_tree({.kind = Kind::set, .set = set});
}

std::optional<Literal> literal_of(const Tree& tree) {
    std::vector<ByteSet> sets;
    if (!append_sets(*tree, sets) || sets.empty()) return std::nullopt;
    Literal literal;
    literal.ignores_case =
        std::ranges::any_of(sets, [](const ByteSet& set) { return set.count() > 1; });
    for (const ByteSet& set : sets) {
        if (set.none()) return std::nullopt;
        literal.text += bytes_of(set).back();
        const ByteSet byte = single_byte(literal.text.back());
        if (set != (literal.ignores_case ? in_both_cases(byte) : byte)) return std::nullopt;
    }
    return literal;
}

bool can_match(const Pattern& pattern, const Literal& literal) {
    const auto set_of = [&](char byte) {
        return literal.ignores_case ? in_both_cases(single_byte(byte)) : single_byte(byte);
    };
    if (!pattern.body->matches_empty && (pattern.body->first & set_of(literal.text[0])).none())
        return false;
    std::vector<ByteSet> sets;
    for (const char byte : literal.text) sets.push_back(set_of(byte));
    Reach reach = reach_of(*pattern.body, sets);
    if (pattern.context) reach = followed_by(reach, reach_of(*pattern.context, sets));
    return (reach[0] >> sets.size() & 1) != 0;
}

std::optional<Texts> texts_of(const Tree& tree) {
    std::optional<Texts> texts = Texts();
    for (const char byte : bytes_of(tree->set)) texts->emplace(1, byte);
    if (tree->kind != Kind::set && tree->kind != Kind::choice) texts->emplace();
    for (const Tree& part : tree->parts) {
        std::optional<Texts> own = texts_of(part);
        if (!own) return std::nullopt;
        if (tree->kind == Kind::choice) {
            texts->merge(*own);
        } else {
            texts = tree->kind == Kind::repeat ? repeated(*own, tree->min, tree->max)
                                               : joined(*texts, *own);
        }
        if (!texts || texts->size() > max_texts) return std::nullopt;
    }
    return texts;
}

}  // namespace plyx::detail::flex
