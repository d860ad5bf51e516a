// A grammar explained to its author: examples of its conflicts, and a report on all of it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plyx/spec.hpp"

namespace plyx {

// A tree whose leaves may be nonterminals. A leaf named "•" marks the place of the conflict.
struct Derivation {
    struct Node {
        std::string symbol;
        std::size_t depth = 0;
        std::optional<std::size_t> rule;  // the rule that expands it: an index into `rules()`
        bool is_empty = false;            // it derives nothing, by rules that are not shown

        bool is_leaf() const { return !rule && !is_empty; }
    };

    std::vector<Node> nodes;  // each before its children

    std::vector<std::string> leaves() const;
};

struct Explanation {
    enum class Cause {
        missing_precedence,
        dangling_else,
        only_in_lalr,
        two_empty_rules,
        ambiguity,  // an ambiguity of any other kind
        lookahead,  // no sentence has both derivations, so a later token decides
        unknown,    // the search ran out of steps
        // The search ran out of steps too, but an earlier symbol is known to belong to either of
        // two rules.
        rival_rules,
    };

    Conflict conflict;
    Cause cause = Cause::unknown;
    std::vector<std::string> notes;  // the cause, then a fix-it that was tried, or else advice
    bool ambiguous = false;          // the derivations have the same root and the same leaves
    // The first makes the move that the parser makes: the shift, or the earlier reduction.
    std::array<Derivation, 2> derivations;
};

struct ExampleOptions {
    // The most steps that the search for one conflict's ambiguity may take. Once the hard conflicts
    // together have taken 20 times as many, each further conflict gets a fiftieth of it.
    std::size_t max_steps = 1'000'000;
};

// Returns one explanation for each of `parser.conflicts()`.
std::vector<Explanation> explain_conflicts(const ParserBase& parser,
                                           const ExampleOptions& options = {});
// What `plyx check --examples` prints: one example for all the conflicts that have one cause.
std::string conflict_examples(const ParserBase& parser, const ExampleOptions& options = {});

enum class ReportFormat { html, text, dot };

// What `plyx report` writes. It checks no types and runs no actions. Throws GrammarError for an
// invalid grammar, except that a wrong `%expect` is shown in the report.
std::string report(const Spec& spec, ReportFormat format, const BuildOptions& build = {},
                   const ExampleOptions& examples = {});

}  // namespace plyx
