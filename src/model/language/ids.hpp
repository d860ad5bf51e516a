// A distinct type for each kind of index, and vectors that only that kind can index.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace plyx::detail {

template <class Tag>
struct Id {
    std::uint32_t index = 0;

    constexpr Id() = default;
    constexpr explicit Id(std::size_t value) : index(static_cast<std::uint32_t>(value)) {}
    friend constexpr auto operator<=>(Id, Id) = default;
};

using TerminalId = Id<struct TerminalTag>;
using NonterminalId = Id<struct NonterminalTag>;
using AlternativeId = Id<struct AlternativeTag>;  // an alternative as the user wrote it
using RuleId = Id<struct RuleTag>;                // a plain rule, after EBNF is lowered
using StateId = Id<struct StateTag>;              // a state of the LR automaton
using TokenRuleId = Id<struct TokenRuleTag>;
using LexerStateId = Id<struct LexerStateTag>;

// The ids below a count, for a range-based `for`.
template <class IdType>
struct IdRange {
    struct Iterator {
        std::size_t index;

        IdType operator*() const { return IdType(index); }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    std::size_t count;

    Iterator begin() const { return {0}; }
    Iterator end() const { return {count}; }
};

template <class IdType, class T>
class IdVector : public std::vector<T> {
public:
    using std::vector<T>::vector;

    decltype(auto) operator[](IdType id) { return std::vector<T>::operator[](id.index); }
    decltype(auto) operator[](IdType id) const { return std::vector<T>::operator[](id.index); }

    IdRange<IdType> ids() const { return {this->size()}; }
    bool has(IdType id) const { return id.index < this->size(); }
    IdType add(T value) {
        this->push_back(std::move(value));
        return IdType(this->size() - 1);
    }
};

// A terminal or a nonterminal. Terminals sort first.
class SymbolId {
public:
    constexpr SymbolId() = default;
    constexpr SymbolId(TerminalId terminal) : bits_(terminal.index) {}
    constexpr SymbolId(NonterminalId nonterminal) : bits_(nonterminal.index | nonterminal_bit) {}

    constexpr bool is_terminal() const { return bits_ < nonterminal_bit; }
    constexpr TerminalId terminal() const { return TerminalId(bits_); }
    constexpr NonterminalId nonterminal() const { return NonterminalId(bits_ - nonterminal_bit); }
    friend constexpr auto operator<=>(SymbolId, SymbolId) = default;

private:
    static constexpr std::uint32_t nonterminal_bit = 1U << 31;
    std::uint32_t bits_ = 0;
};

}  // namespace plyx::detail
