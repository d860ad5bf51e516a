// Decides whether a written item can be taken as a given C++ type: `N*` fits a `std::vector<int>`
// if `N` fits an `int`. `build` asks this of every typed action, and a Production asks it as it
// runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/language/grammar.hpp"
#include "plyx/detail/value_type.hpp"

namespace plyx::detail {

// The members of a group are the parts that make up its value. Those are all but the quoted
// terminals, unless the group has only one part.
std::size_t member_count(std::span<const Shape> parts);
const Shape& member(std::span<const Shape> parts, std::size_t index);
// A group with one member stands for that member.
const Shape& unwrapped(const Shape& shape);

// Whether a token's text can be made into a type of this form.
bool is_text_form(Form form);

// The index of `type` among the alternatives of a variant, if it is there exactly once.
std::optional<std::size_t> index_in(const ValueType& variant, const ValueType* type);
// Whether `wanted` is a variant that can hold any value of `type`: that is one of its alternatives,
// or a variant of some of them.
bool can_hold(const ValueType* wanted, const ValueType* type);
// Where `value` goes in a variant that `can_hold` its type.
VariantMember member_for(const ValueType& variant, const ValueType& type, void* value);

// The innermost item that does not fit, and the type that was wanted of it.
struct Misfit {
    const Shape* shape;
    const ValueType* wanted;
    std::optional<SymbolId> symbol;  // set if the item is a symbol
};

class Fit {
public:
    // `types` has the type of each symbol, by its number.
    Fit(const Grammar& grammar, const std::vector<const ValueType*>& types)
        : grammar_(grammar), types_(types) {}
    virtual ~Fit() = default;

    std::optional<Misfit> check(const Rule& rule, const Shape& item, const ValueType& wanted);
    // Chooses the alternative of a variant to convert an item to, when the variant cannot hold the
    // item's value directly. That is std::monostate for an item with no value, and otherwise the
    // first alternative that fits.
    std::optional<std::size_t> choose(const Rule& rule, const Shape& item,
                                      const ValueType& variant);
    // Returns a message such as "'expr' is double, not int". `origin` is put after the type that
    // the item has.
    std::string explain(const Misfit& misfit, std::string_view origin = {}) const;

protected:
    // Called before the type of a nonterminal is read, so that a use can decide it.
    virtual void on_use(NonterminalId /*used*/, const ValueType& /*wanted*/) {}
    // Called for each item that is taken although it has `Shape::is_ambiguous`.
    virtual void on_ambiguous(const Rule& /*rule*/, const Shape& /*item*/) {}

private:
    bool symbol_fits(SymbolId symbol, const ValueType& wanted) const;
    // Checks one item in each rule of a helper nonterminal: a repetition, or the factored end of an
    // alternative with many options.
    std::optional<Misfit> check_helper(NonterminalId helper, std::uint32_t item,
                                       const ValueType& wanted);

    const Grammar& grammar_;
    const std::vector<const ValueType*>& types_;
    std::map<std::tuple<NonterminalId, std::uint32_t, const ValueType*>, std::optional<Misfit>>
        checked_helpers_;
};

}  // namespace plyx::detail
