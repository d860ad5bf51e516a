// A context-free grammar of plain rules, each of which remembers how the user wrote it.
//
// An alternative is a right-hand side as the user wrote it, with groups, options and repetitions.
// Its parts are items. It is lowered to one or more plain rules, which have only symbols:
//
//     call : NAME ['(' arg* ')']      becomes      call : NAME '(' arg+ ')' | NAME '(' ')' | NAME
//                                                  arg+ : arg | arg+ arg
//
// The tables are built from the plain rules. Actions and messages need the items, so each rule has
// a Shape for each of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/language/condition.hpp"
#include "model/language/ids.hpp"
#include "plyx/settings.hpp"
#include "support/text/place.hpp"

namespace plyx::detail {

constexpr TerminalId end_terminal{0};    // `$end`
constexpr TerminalId error_terminal{1};  // `error`

enum class Associativity : std::uint8_t { left, right, nonassoc, none };

struct Precedence {
    std::uint32_t level = 0;  // 0 is none; a higher level binds tighter
    Associativity associativity = Associativity::none;
};

struct Terminal {
    std::string name;     // with the quotes, for a quoted terminal: `'+'`
    std::string display;  // what a message about an input calls it
    bool quoted = false;
    Precedence precedence;
    Place place;
    Place precedence_place;
};

// Whether a nonterminal is a list, and at which end it is recursive. The tree merges the nested
// nodes of a list into one.
enum class ListRecursion { none, left, right };

struct Nonterminal {
    enum class Role {
        accept,           // `$accept`, from which the start symbols are derived
        written,          // an ordinary rule, or an instance of a template
        repetition,       // the helper for `x+`
        mid_rule_action,  // the empty helper for code in the middle of a Bison rule
        inlined,          // `%inline`: it has rules only in `Grammar::before_inlining`
        tail,             // the helper for the last items of an alternative with many options
        end_of_input,     // `$eof`, whose empty rule is reduced only at the end of the input
        insertion,        // the empty helper that stands for a terminal which `%insert` supplies
    };

    // A repetition and an instance are named as they are written: `item+ % ','`, `list<item>`.
    std::string name;
    Role role = Role::written;
    bool kept = false;  // by `%keep`
    bool nullable = false;
    bool is_empty_on_condition = false;        // it is nullable, but only by `$eof` or `%insert`
    ListRecursion list = ListRecursion::none;  // a repetition is always `left`
    std::vector<RuleId> rules;
    Place place;
    // An insertion stands for this terminal. It needs no line break before those of the list.
    TerminalId inserted = {};
    std::vector<TerminalId> inserted_before = {};

    bool is_written() const { return role == Role::written || role == Role::inlined; }
    // Whether it is a helper whose symbols belong to the items of the rules that use it.
    bool holds_items() const { return role == Role::repetition || role == Role::tail; }
};

// The name of the template, for an instance such as `list<item>`. Any other name stays as it is.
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
    // Set if the item has been folded into a tail, which is then `rhs[first]`. Its real shape is
    // the item with this index in whichever rule of the tail was reduced.
    std::optional<std::uint32_t> tail_item = {};
    // True if the same symbols can also be divided otherwise between this item and its neighbours,
    // as in `a? a?`. It only matters to an action that takes the item.
    bool is_ambiguous = false;

    bool is_plain_symbol() const { return kind == Kind::symbol && !tail_item; }
};

// After inlining, one rule stands for several reductions. This is one of them: it reduces by `rule`
// when the first `end` symbols of the whole rule have been taken.
struct InlinedStep {
    std::uint32_t rule = 0;  // in `Grammar::before_inlining`
    std::uint32_t end = 0;
};

// One choice that a plain rule stands for, such as "this option is present". `%prefer first` keeps
// the reading that makes the lower choice where two first differ.
struct Decision {
    std::uint32_t position = 0;  // the number of the rule's symbols that come before it
    std::uint32_t choice = 0;
};

// Under `%prefer first`, the left-recursive alternatives of a rule are its operators, and an
// earlier one has a higher level. In `e : e '*' e | e '+' e | N` the levels are 3 and 2, and the
// last `e` of the second alternative may use only the operators from level 3 on.
struct LocalPrecedence {
    std::uint32_t level = 0;        // 0 if the rule is no operator
    std::uint32_t right_bound = 0;  // the lowest level that its last symbol may use
};

struct Rule {
    NonterminalId lhs;
    std::vector<SymbolId> rhs;
    Precedence precedence;
    std::optional<TerminalId> precedence_terminal;  // the `%prec` or the last terminal
    int priority = 0;
    std::vector<Decision> decisions;  // only under `%prefer first`
    LocalPrecedence local_precedence;
    std::optional<AlternativeId> alternative;  // only the rules of a written nonterminal have one
    // One shape for each written item. The rule of a repetition has one, for the element that it
    // adds. Inlining does not update the shapes, so read them from `Grammar::uninlined(rule)`.
    std::vector<Shape> items;
    Place place;
    bool names_precedence = false;   // by `%prec`
    std::vector<InlinedStep> steps;  // in a grammar with inline rules; the last is the rule itself

    std::optional<std::uint32_t> node;  // `-> name`, in `Grammar::node_names`
    // These two are empty in a grammar with no labels. The symbols of an alternative are numbered
    // as written, and called its leaves. `rhs[i]` is the leaf `leaves[i]`, and its child in the
    // tree has the label `labels[leaves[i]]`. If `rhs[i]` is a helper, its own rules number their
    // leaves from 0, and that number is added to `leaves[i]`.
    std::vector<std::uint32_t> leaves;
    std::vector<std::uint32_t> labels;  // 1 + an index into `Grammar::labels`, or 0 for none

    std::vector<Condition> conditions;
    std::string failure;  // the message of `-> fail(...)`

    // Whether its text is an error. Such a rule needs no action, and makes no node.
    bool fails() const { return !failure.empty(); }
};

// `%expect`
struct Expectation {
    std::size_t shift_reduce = 0;
    Place place;
};

// Bison's `%expect-rr`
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
    std::vector<std::string> labels, node_names, flags;
    std::vector<DisplayedRule> displayed;

    Algorithm algorithm = Algorithm::lalr;
    bool prefers_first = false;  // `%prefer first`
    bool compat_ply = false;
    std::optional<Expectation> expect;
    BisonSettings bison;
    bool has_conditions = false;     // whether a rule has a condition or an insertion
    bool heeds_line_breaks = false;  // whether one has `%sameline` or an insertion
    bool has_failing_rules = false;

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
    bool is_tail(SymbolId symbol) const {
        return !symbol.is_terminal() &&
               nonterminals[symbol.nonterminal()].role == Nonterminal::Role::tail;
    }
    bool is_nullable(SymbolId symbol) const {
        return !symbol.is_terminal() && nonterminals[symbol.nonterminal()].nullable;
    }
    // Whether the symbol can be empty whatever token comes next.
    bool is_nullable_anywhere(SymbolId symbol) const {
        return is_nullable(symbol) && !nonterminals[symbol.nonterminal()].is_empty_on_condition;
    }
    bool is_insertion(SymbolId symbol) const {
        return !symbol.is_terminal() &&
               nonterminals[symbol.nonterminal()].role == Nonterminal::Role::insertion;
    }
    bool is_end_of_input(SymbolId symbol) const {
        return !symbol.is_terminal() &&
               nonterminals[symbol.nonterminal()].role == Nonterminal::Role::end_of_input;
    }
    // The rule as it was before inline rules were expanded in it.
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

// Whether these are two expansions of one alternative with the same symbols, as `'x'?@a 'x'?@b`
// has.
bool differ_only_in_labels(const Rule& one, const Rule& other);

// Quotes and escapes a text as a quoted terminal is written: `'\''`.
std::string in_quotes(std::string_view text);
// The symbol's name, with the escapes that the notation needs in it.
std::string written_name(const Grammar& grammar, SymbolId symbol);
// The rule's left-hand side. For a tail, it is that of the alternative which the tail is part of.
std::string written_lhs(const Grammar& grammar, const Rule& rule);
// "expr : expr '+' term", as the user wrote it. For a repetition's rule, the repetition.
std::string written_rule(const Grammar& grammar, const Rule& rule);
// The rule with its plain symbols, and a `•` before the symbol at `dot` if that is given.
std::string plain_rule(const Grammar& grammar, const Rule& rule,
                       std::optional<std::size_t> dot = {});

}  // namespace plyx::detail
