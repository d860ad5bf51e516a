// Whether a written item can be taken as a given C++ type. `build` asks this of every typed
// action, and a Production asks it as it runs.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "language/grammar.hpp"
#include "plyx/detail/value_type.hpp"

namespace plyx::detail {

// The parts of a group that make its value: the unquoted ones, or else its only one.
std::size_t member_count(std::span<const Shape> parts);
const Shape& member(std::span<const Shape> parts, std::size_t index);
// A group with one member stands for that member.
const Shape& unwrapped(const Shape& shape);

bool is_text_form(Form form);

struct Misfit {
    const Shape* shape;
    const ValueType* wanted;
    std::optional<SymbolId> symbol;  // where the shape is one
};

class Fit {
public:
    // `types` is by symbol number.
    Fit(const Grammar& grammar, const std::vector<const ValueType*>& types)
        : grammar_(grammar), types_(types) {}
    virtual ~Fit() = default;

    std::optional<Misfit> check(const Rule& rule, const Shape& item, const ValueType& wanted);
    // "'expr' is double, not int"; `origin` follows the type that it has.
    std::string explain(const Misfit& misfit, std::string_view origin = {}) const;

protected:
    // Called before a symbol's type is read. For a repetition, false skips its elements.
    virtual bool on_use(NonterminalId /*used*/, const ValueType& /*wanted*/) { return true; }

private:
    bool symbol_fits(SymbolId symbol, const ValueType& wanted) const;
    std::optional<Misfit> check_elements(NonterminalId repetition, const ValueType& wanted);
    std::optional<Misfit> check_tail(NonterminalId tail, std::uint32_t item,
                                     const ValueType& wanted);

    const Grammar& grammar_;
    const std::vector<const ValueType*>& types_;
    std::set<std::tuple<NonterminalId, std::uint32_t, const ValueType*>> checked_tails_;
};

}  // namespace plyx::detail
