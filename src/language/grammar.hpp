// A context-free grammar of plain rules, each of which remembers how the user wrote it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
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
    enum class Role {
        accept,
        written,
        repetition,
        mid_rule_action,
        inlined,  // has rules only in `Grammar::before_inlining`
        tail,     // the last items of an alternative with too many options to expand in place
    };

    // A repetition's is its notation, such as `item+ % ','`, and so is an instance's: `list<item>`.
    std::string name;
    Role role = Role::written;
    bool kept = false;
    bool nullable = false;
    ListRecursion list = ListRecursion::none;  // a repetition is always `left`
    std::vector<RuleId> rules;
    Place place;

    bool is_written() const { return role == Role::written || role == Role::inlined; }
    // Whether it stands for written items of the rules that use it.
    bool holds_items() const { return role == Role::repetition || role == Role::tail; }
};

// Of an instance, the name of its template.
inline std::string_view rule_name_of(std::string_view nonterminal) {
    return nonterminal.substr(0, nonterminal.find('<'));
}

// `%display` of a nonterminal: what a message calls the terminals that can start it.
struct DisplayedRule {
    NonterminalId symbol;
    std::string text;
    std::vector<TerminalId> first;  // sorted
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
    // If set, it covers a tail, and all but its kind and place is in this item of the tail's rule.
    std::optional<std::uint32_t> tail_item = {};

    bool is_plain_symbol() const { return kind == Kind::symbol && !tail_item; }
};

// One of the reductions that a rule stands for, once `end` of its symbols have come.
struct InlinedStep {
    std::uint32_t rule = 0;  // in `Grammar::before_inlining`
    std::uint32_t end = 0;
};

struct Rule {
    NonterminalId lhs;
    std::vector<SymbolId> rhs;
    Precedence precedence;
    std::optional<TerminalId> precedence_terminal;  // the `%prec` or the last terminal
    int priority = 0;
    std::optional<AlternativeId> alternative;  // only the rules of a written nonterminal have one
    // One for each written item. A repetition's rule has one: the element that it adds.
    // Inlining leaves them as they were, so only those of `before_inlining` fit their `rhs`.
    std::vector<Shape> items;
    Place place;
    bool names_precedence = false;   // by `%prec`
    std::vector<InlinedStep> steps;  // in a grammar with inline rules; the last is the rule itself

    std::optional<std::uint32_t> node;  // `-> name`, in `Grammar::node_names`
    // In a grammar with labels. A child that `rhs[i]` adds to the node has the label
    // `labels[leaves[i] + k]`, where k is 0 but for a helper: its rules number its children
    // likewise.
    std::vector<std::uint32_t> leaves;
    std::vector<std::uint32_t> labels;  // 0 for none, else 1 more than in `Grammar::labels`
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
    IdVector<RuleId, Rule> before_inlining;  // empty where no rule is inline
    std::vector<std::string> labels, node_names;
    std::vector<DisplayedRule> displayed;

    Algorithm algorithm = Algorithm::lalr;
    bool compat_ply = false;
    std::optional<Expectation> expect;
    BisonSettings bison;

    const std::string& name(SymbolId symbol) const {
        return symbol.is_terminal() ? terminals[symbol.terminal()].name
                                    : nonterminals[symbol.nonterminal()].name;
    }
    std::optional<std::size_t> find_start(std::string_view start) const {
        for (std::size_t i = 0; i < starts.size(); ++i) {
            if (name(starts[i]) == start) return i;
        }
        return std::nullopt;
    }
    bool is_nullable(SymbolId symbol) const {
        return !symbol.is_terminal() && nonterminals[symbol.nonterminal()].nullable;
    }
    // The rule whose items fit its symbols, and whose action runs last when `rule` is reduced.
    const Rule& uninlined(const Rule& rule) const {
        return rule.steps.empty() ? rule : before_inlining[RuleId(rule.steps.back().rule)];
    }
    // Numbers all symbols from 0, terminals first.
    std::uint32_t number(SymbolId symbol) const {
        return symbol.is_terminal()
                   ? symbol.terminal().index
                   : static_cast<std::uint32_t>(terminals.size()) + symbol.nonterminal().index;
    }
    std::size_t symbol_count() const { return terminals.size() + nonterminals.size(); }
};

// Fills each nonterminal's `rules`.
void index_rules(Grammar& grammar);

// As a quoted terminal is written: `'\''`.
std::string in_quotes(std::string_view text);
// The symbol's name, with the escapes that the notation needs in it.
std::string written_name(const Grammar& grammar, SymbolId symbol);
// "expr : expr '+' term", as the user wrote it. For a repetition's rule, the repetition.
std::string written_rule(const Grammar& grammar, const Rule& rule);
// With its plain symbols, and a `•` before the one at `dot` if that is given.
std::string plain_rule(const Grammar& grammar, const Rule& rule,
                       std::optional<std::size_t> dot = {});

}  // namespace plyx::detail
