// What each rule of a flex scanner becomes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "convert/terminals.hpp"
#include "flex/action.hpp"

namespace plyx::detail::conversion {

struct PlannedRule {
    enum class Form {
        rule,
        quoted,    // quoted terminals make all its tokens
        literals,  // `%literals` does
        illegal,   // it only reports what plyx reports as an illegal character
    };

    flex::Rule source;
    flex::Action action;
    Form form = Form::rule;
    std::optional<std::string> terminal = {};          // none if it drops its match
    std::map<std::string, std::string> keywords = {};  // from a text to another terminal
    std::string literals = {};
    flex::Tree rest = {};                  // if it has literals, what they leave of its pattern
    std::vector<std::string> quoted = {};  // the terminals that make some of its tokens, as written

    // Whether it only makes a token, as a quoted terminal does.
    bool is_plain() const {
        return action.is_translated() && action.moves.empty() && !action.returns.sets_value &&
               source.pattern->is_plain();
    }
    bool shares_a_state(const PlannedRule& other) const;
};

struct LexerPlan {
    std::vector<PlannedRule> rules;  // those with a pattern
    std::vector<PlannedRule> eof_rules;
    // INITIAL, and the states that have all its rules and so can be inclusive.
    flex::Conditions inheriting;
    std::size_t state_count = 0;
    std::map<std::string, bool> quoted_ignores_case;  // by text, of those with a letter
};

// Warns of each action that it cannot translate whole.
LexerPlan plan_lexer(const flex::Scanner& scanner, Terminals& terminals, Diagnostics& warnings);

}  // namespace plyx::detail::conversion
