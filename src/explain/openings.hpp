// The shortest ways in which symbols can start with one terminal.
#pragma once

#include "explain/conflict_site.hpp"

namespace plyx::detail {

class Openings {
public:
    Openings(const Atlas& atlas, TerminalId terminal);

    // Among the symbols of a rule from `dot` on, the one that gives the terminal.
    struct Opening {
        std::uint32_t length = no_way;  // of what all these symbols then derive
        std::uint32_t position = 0;
    };
    Opening of_rest(RuleId rule, std::uint32_t dot) const;

    // Adds the steps over the rest of a rule, and its reduction. Symbols that can be empty are.
    void finish(RuleId rule, std::uint32_t dot, std::vector<Play::Step>& steps) const;
    // The same, starting with the terminal.
    void open_and_finish(RuleId rule, std::uint32_t dot, std::vector<Play::Step>& steps) const;

private:
    struct Way {
        std::uint32_t length = no_way;
        LrItem item;  // whose next symbol gives the terminal
    };

    void pass(SymbolId symbol, std::vector<Play::Step>& steps) const;

    const Atlas& atlas_;
    std::vector<Way> ways_;  // by the number of a symbol
};

}  // namespace plyx::detail
