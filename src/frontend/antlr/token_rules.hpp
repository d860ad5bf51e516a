// Writes the lexer of an ANTLR grammar: its modes as states, its fragments as pieces, and its other
// rules as token rules.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/antlr/patterns.hpp"
#include "frontend/antlr/remarks.hpp"

namespace plyx::detail::antlr {

// Each function that returns a string gives whole lines. Any may throw a GrammarError.
class TokenRuleWriter {
public:
    TokenRuleWriter(const G4Grammar& grammar, Remarks& remarks);

    std::string directives() const;
    // A rule's piece is kept for `pieces`, so a fragment gives no lines here.
    std::string write(const Rule& rule);

    // These two tell of the rules that have been written.
    std::string pieces() const;
    const std::set<std::string_view>& terminals() const { return terminals_; }

private:
    // What the commands of one rule come to.
    struct Outcome {
        std::string_view terminal;
        // Of `skip`, `more` and `type`, the last one holds.
        bool skips = false;
        bool continues = false;
        bool is_hidden = false;  // by `channel`
        std::vector<std::string> state_changes = {};
    };

    std::string token_rule(const Rule& rule);
    void apply(const Command& command, Outcome& outcome) const;
    std::string todos_of(const Rule& rule, const Outcome& outcome, bool can_be_empty);

    const G4Grammar& grammar_;
    Remarks& remarks_;
    PatternWriter patterns_;
    std::map<std::string_view, std::string> states_;  // by mode
    std::map<const Rule*, std::string> pieces_;
    std::set<std::string_view> terminals_;  // those that reach the parser
    std::string_view mode_ = default_mode;  // of the last rule
};

}  // namespace plyx::detail::antlr
