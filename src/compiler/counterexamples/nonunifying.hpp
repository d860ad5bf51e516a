// Nonunifying counterexamples (Isradisaikul and Myers 2015): where no ambiguity is found, one whole
// sentence for each move of the conflict, with the same symbols before the conflict if possible.
//
// A shortest path to the conflict's state is not enough, because the conflict's terminal must be
// able to follow the reduction in that very context. In
//
//     s : y 'p' | 'k' y 't'        y : x | 'a' 't' 'v'        x : 'a'
//
// a lone 'a' reaches the conflict on 't', but 't' can follow x only after 'k'. So the search walks
// backwards from the conflict, and carries a pending lookahead: "'t' must follow the x that starts
// one state further back". Where that x starts, it looks at each item with x after its dot. If the
// rest of the item can start with 't', the lookahead is settled. If the rest can be empty, the duty
// passes to the item's own rule. The paper calls the result a lookahead-sensitive path. A second
// search then finishes the rules that are open along it, with as few symbols as possible.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/counterexamples/search_graph.hpp"

namespace plyx::detail {

// Knows, for one terminal, each symbol's shortest derivation that starts with that terminal.
class ShortestStarts {
public:
    ShortestStarts(const SearchGraph& graph, TerminalId terminal);

    // How the rest of a rule, from a dot on, can start with the terminal.
    struct Start {
        std::uint32_t length = unreachable;  // the symbols that the whole rest then derives
        std::uint32_t position = 0;          // the symbol of the rule that gives the terminal
    };
    Start of_rest(RuleId rule, std::uint32_t dot) const;

    // Adds the steps over the rest of a rule, and its reduction. A symbol that can be empty is
    // taken to be empty.
    void finish(RuleId rule, std::uint32_t dot, std::vector<Trace::Step>& steps) const;
    // Does the same, but so that the first symbol shifted is the terminal.
    void open_and_finish(RuleId rule, std::uint32_t dot, std::vector<Trace::Step>& steps) const;

private:
    struct Way {
        std::uint32_t length = unreachable;
        LrItem item;  // the rule to use, with the dot before the symbol that gives the terminal
    };

    void pass(SymbolId symbol, std::vector<Trace::Step>& steps) const;

    const SearchGraph& graph_;
    std::vector<Way> ways_;  // by the number of a symbol
};

// Returns the LR(0) states along a shortest prefix after which both moves can go on with the
// terminal. It is empty if there is none, as in a conflict that only LALR has, or if the steps run
// out.
std::vector<StateId> find_shared_prefix(const SearchGraph& graph,
                                        const ShortestStarts& shortest_starts,
                                        const ConflictSite& site, std::size_t max_steps);

// Returns a sentence for each move. If `shared` is empty, each sentence gets a prefix of its own.
std::array<Trace, 2> find_two_sentences(const SearchGraph& graph,
                                        const ShortestStarts& shortest_starts,
                                        const ConflictSite& site,
                                        const std::vector<StateId>& shared);

}  // namespace plyx::detail
