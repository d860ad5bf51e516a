// A context-free grammar of plain rules, each of which remembers how the user wrote it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "language/ids.hpp"
#include "plyx/settings.hpp"
#include "text/place.hpp"

namespace plyx::detail {

constexpr TerminalId end_terminal{0};    // `$end`
constexpr TerminalId error_terminal{1};  // `error`

enum class Associativity : std::uint8_t { left, right, nonassoc, none };

struct Precedence {
    std::uint32_t level = 0;  // 0 is none; a higher level binds tighter
    Associativity associativity = Associativity::none;
};

struct Terminal {
    std::string name;     // a quoted terminal's includes the quotes: `'+'`
    std::string display;  // what a message about an input calls it
    bool quoted = false;
    Precedence precedence;
    Place place;
    Place precedence_place;
};

// The end at which a list holds itself. The tree merges the nodes of a list.
enum class ListRecursion { none, left, right };

struct Nonterminal {
    enum class Role { accept, written, repetition, mid_rule_action };

    std::string name;  // a repetition's is its notation, such as `item+ % ','`
    Role role = Role::written;
    bool kept = false;
    bool nullable = false;
    ListRecursion list = ListRecursion::none;  // a repetition is always `left`
    std::vector<RuleId> rules;
    Place place;
};

// How one written item lies in a plain rule: it covers `count` symbols from `rhs[first]`.
struct Shape {
    enum class Kind {
        symbol,
        group,       // `parts` are the items of the choice that this rule took
        option,      // `parts` is empty, or the one item
        repetition,  // covers its helper nonterminal, or nothing where `x*` is empty
    };

    Kind kind = Kind::symbol;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    bool punctuation = false;  // as written, it holds only quoted terminals and `error`
    std::vector<Shape> parts;
    Place place;
};

struct Rule {
    NonterminalId lhs;
    std::vector<SymbolId> rhs;
    Precedence precedence;
    std::optional<TerminalId> precedence_terminal;  // the `%prec` or the last terminal
    int priority = 0;
    std::optional<AlternativeId> alternative;  // only the rules of a written nonterminal have one
    // One for each written item. A repetition's rule has one: the element that it adds.
    std::vector<Shape> items;
    Place place;
};

struct Expectation {
    std::size_t shift_reduce = 0;
    Place place;
};

struct ReduceExpectation {
    std::size_t count = 0;
    Place place;
};

// What only a Bison file can say.
struct BisonSettings {
    bool glr_on_ielr = false;
    std::optional<ReduceExpectation> expect_rr;  // `%expect` alone expects none
};

// Holds only the nonterminals and rules that can take part in a sentence.
struct Grammar {
    IdVector<TerminalId, Terminal> terminals;
    IdVector<NonterminalId, Nonterminal> nonterminals;  // the first is `$accept`
    // Rule i is `$accept : starts[i] $end`; the others follow in written order. A language that
    // is only a lexer has none.
    IdVector<RuleId, Rule> rules;
    std::vector<NonterminalId> starts;

    Algorithm algorithm = Algorithm::lalr;
    bool compat_ply = false;
    std::optional<Expectation> expect;
    BisonSettings bison;

    const std::string& name(SymbolId symbol) const {
        return symbol.is_terminal() ? terminals[symbol.terminal()].name
                                    : nonterminals[symbol.nonterminal()].name;
    }
    bool is_nullable(SymbolId symbol) const {
        return !symbol.is_terminal() && nonterminals[symbol.nonterminal()].nullable;
    }
    // Numbers all symbols from 0, terminals first.
    std::uint32_t number(SymbolId symbol) const {
        return symbol.is_terminal()
                   ? symbol.terminal().index
                   : static_cast<std::uint32_t>(terminals.size()) + symbol.nonterminal().index;
    }
    std::size_t symbol_count() const { return terminals.size() + nonterminals.size(); }
};

// "expr : expr '+' term", as the user wrote it. For a repetition's rule, the repetition.
std::string written_rule(const Grammar& grammar, const Rule& rule);
// With its plain symbols, and a `•` before the one at `dot` if that is given.
std::string plain_rule(const Grammar& grammar, const Rule& rule,
                       std::optional<std::size_t> dot = {});

}  // namespace plyx::detail
