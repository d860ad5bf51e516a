#include "grammar/lowering.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "text/compose.hpp"

namespace plyx::detail {
namespace {

// One way to spell a sequence of items with plain symbols.
struct Expansion {
    std::vector<SymbolId> symbols;
    std::vector<Shape> shapes;
};
using Expansions = std::vector<Expansion>;

struct TooManyExpansions {};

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
}

bool is_punctuation(const Item& item) {
    if (item.kind == Item::Kind::symbol) return item.symbol.quoted || item.symbol.text == "error";
    const auto all = [](const Sequence& items) {
        return std::ranges::all_of(items, is_punctuation);
    };
    return all(item.operand) && std::ranges::all_of(item.choices, all);
}

// `inner` as the parts of one shape.
Expansion enclosed(Expansion inner, Shape::Kind kind, const Item& item) {
    Shape shape{kind,
                0,
                static_cast<std::uint32_t>(inner.symbols.size()),
                is_punctuation(item),
                std::move(inner.shapes),
                item.place};
    inner.shapes.clear();
    inner.shapes.push_back(std::move(shape));
    return inner;
}

// `a? a?` spells `a` twice, which as two rules would conflict.
void drop_repeated_spellings(Expansions& expansions) {
    if (expansions.size() < 2) return;
    std::set<std::vector<SymbolId>> seen;
    std::erase_if(expansions,
                  [&](const Expansion& one) { return !seen.insert(one.symbols).second; });
}

class Lowering {
public:
    Lowering(std::size_t limit, SymbolTable& symbols, Grammar& grammar)
        : limit_(limit), symbols_(symbols), grammar_(grammar) {}

    Expansions expand(const Sequence& items) {
        Expansions heads(1);
        for (const Item& item : items) heads = product(std::move(heads), expand(item));
        return heads;
    }

private:
    struct Helper {
        std::optional<NonterminalId> symbol;  // none where only the empty text repeats
        bool may_be_absent = false;
    };

    Expansions product(Expansions heads, Expansions tails) const {
        if (heads.size() == 1 && tails.size() == 1) {
            append_expansion(heads[0], std::move(tails[0]));
            return heads;
        }
        if (heads.size() * tails.size() > limit_) throw TooManyExpansions();
        Expansions all;
        for (const Expansion& head : heads) {
            for (const Expansion& tail : tails) append_expansion(all.emplace_back(head), tail);
        }
        drop_repeated_spellings(all);
        return all;
    }

    Expansions expand(const Item& item) {
        Expansions all;
        const auto add = [&](Expansion inner, Shape::Kind kind) {
            if (all.size() == limit_) throw TooManyExpansions();
            all.push_back(enclosed(std::move(inner), kind, item));
        };
        switch (item.kind) {
            case Item::Kind::symbol:
                add({{symbols_.use(item.symbol)}}, Shape::Kind::symbol);
                break;
            case Item::Kind::mid_rule_action:
                add({{mid_rule_marker(item)}}, Shape::Kind::symbol);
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
                const Helper helper = repetition(item);
                if (helper.symbol) add({{*helper.symbol}}, Shape::Kind::repetition);
                if (helper.may_be_absent || item.kind == Item::Kind::star)
                    add({}, Shape::Kind::repetition);
        }
        return all;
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
        std::string name = notation_of(item.operand[0]) + '+';
        if (!item.separator.empty()) name += " % " + notation_of(item.separator[0]);
        if (const auto known = helpers_.find(name); known != helpers_.end()) return known->second;

        Helper helper;
        Expansions elements = expand(item.operand);
        Expansions separators = expand(item.separator);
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
                product(product({{{*helper.symbol}}}, std::move(separators)), elements);
            for (Expansions* rules : {&elements, &longer}) {
                for (auto& [symbols, shapes] : *rules) {
                    grammar_.rules.add({.lhs = *helper.symbol,
                                        .rhs = std::move(symbols),
                                        .items = std::move(shapes),
                                        .place = item.place});
                }
            }
        }
        return helpers_[name] = helper;
    }

    // The same for two items that mean the same, so that they share a helper.
    static std::string notation_of(const Item& item) {
        if (item.kind == Item::Kind::symbol) return item.symbol.spelling();
        if (item.kind != Item::Kind::group) {
            const std::string text =
                notation_of(item.operand[0]) + (item.kind == Item::Kind::option ? '?'
                                                : item.kind == Item::Kind::star ? '*'
                                                                                : '+');
            return item.separator.empty()
                       ? text
                       : compose("({} % {})", text, notation_of(item.separator[0]));
        }
        if (item.choices.size() == 1 && item.choices[0].size() == 1)
            return notation_of(item.choices[0][0]);
        std::string text;
        for (const Sequence& choice : item.choices) {
            if (&choice != item.choices.data()) text += " |";
            for (const Item& member : choice)
                text.append(text.empty() ? "" : " ").append(notation_of(member));
        }
        return '(' + text + ')';
    }

    std::size_t limit_;
    SymbolTable& symbols_;
    Grammar& grammar_;
    std::map<std::string, Helper> helpers_;
    std::size_t markers_ = 0;
};

}  // namespace

void lower_alternatives(const Definition& definition, std::size_t max_expansions,
                        SymbolTable& symbols, Grammar& grammar, Diagnostics& diagnostics) {
    Lowering lowering(max_expansions, symbols, grammar);
    for (const AlternativeId id : definition.alternatives.ids()) {
        const Alternative& written = definition.alternatives[id];
        const NonterminalId lhs = symbols.nonterminal(written.lhs);
        try {
            for (auto& [rhs, shapes] : lowering.expand(written.items)) {
                grammar.rules.add({.lhs = lhs,
                                   .rhs = std::move(rhs),
                                   .priority = written.priority,
                                   .alternative = id,
                                   .items = std::move(shapes),
                                   .place = written.place});
            }
        } catch (const TooManyExpansions&) {
            diagnostics
                .error(
                    written.place, "limit",
                    compose(
                        "this expands to more than {} plain alternatives (the limit `expansions`)",
                        max_expansions))
                .notes.emplace_back("give some of its groups and options a rule of their own");
        }
    }
}

}  // namespace plyx::detail
