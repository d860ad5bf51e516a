// What each rule of a flex scanner becomes.
//
// The converter fails closed. A rule whose action it does not understand becomes `-> fail(...)`, so
// that a parse which reaches it says so. Code that no rule stands for becomes a `%todo` line, so
// that the grammar does not build until someone has looked.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/convert/terminals.hpp"
#include "tools/flex/action.hpp"
#include "tools/flex/hooks.hpp"

namespace plyx::detail::conversion {

struct PlannedRule {
    enum class Form {
        rule,
        quoted,    // quoted terminals make all its tokens
        literals,  // `%literals` makes all its tokens
    };
    // How much of the action the new rule does. All but the first are listed.
    enum class Translation {
        whole,
        tokens,  // it makes the tokens of the action's usual path, and lacks the other code
        none,    // it fails
    };

    flex::Rule source;
    flex::Action action;
    Translation translation = Translation::whole;
    std::vector<std::string> notes = {};  // for the listing

    // What the new rule does.
    std::optional<std::string> terminal = {};          // none if it makes no token
    std::map<std::string, std::string> keywords = {};  // from a text to another terminal
    std::vector<flex::Move> moves = {};
    bool has_more = false;                    // `-> more`
    std::optional<std::string> failure = {};  // the message of `-> fail`

    // How it is written.
    Form form = Form::rule;
    std::string literals = {};
    flex::Tree rest = {};                  // what the `literals` leave of its pattern
    std::vector<std::string> quoted = {};  // the terminals that make some of its tokens, as written

    bool is_translated() const { return translation == Translation::whole; }
    // Whether it only makes a token, as a quoted terminal does.
    bool is_plain() const {
        return is_translated() && moves.empty() && !failure && !action.sets_value &&
               source.pattern->is_plain();
    }
    bool drops_match() const { return !terminal && !failure && !has_more; }
    bool shares_a_state(const PlannedRule& other) const;

    // Makes it a rule that fails. `reason`, unless it is empty, becomes a note.
    void give_up(const flex::Scanner& scanner, std::string reason = {});
};

struct LexerPlan {
    std::vector<PlannedRule> rules;  // those with a pattern
    std::vector<PlannedRule> eof_rules;
    std::vector<flex::Hook> todos;
    bool has_default_rule = false;  // flex's own, which skips a byte that no rule matches
    // INITIAL, and the states that have all its rules and so can be inclusive.
    flex::Conditions inheriting;
    flex::Conditions collecting;  // the states in which matches are joined into one token
    std::size_t state_count = 0;
    // For each quoted terminal that has a letter, by its text: whether it ignores case.
    std::map<std::string, bool> quoted_ignores_case;
};

// The plan points into `scanner` and `helpers`.
LexerPlan plan_lexer(const flex::Scanner& scanner, const flex::Helpers& helpers,
                     Terminals& terminals);

// Such as "calc.l:15", for a part of the scanner's text. It has no directory, since it goes into
// the new file.
std::string file_and_line_of(std::string_view part, const flex::Scanner& scanner);

}  // namespace plyx::detail::conversion
