#include "tools/flex/hooks.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "support/text/compose.hpp"
#include "tools/flex/action.hpp"
#include "tools/flex/c_idioms.hpp"

namespace plyx::detail::flex {
namespace {

Conditions all_conditions(const Scanner& scanner) {
    Conditions all;
    for (std::size_t i = 0; i < scanner.conditions.size(); ++i) all.insert(i);
    return all;
}

// The operand of a function whose body is only `return OPERAND;`. It is empty for any other.
CSpan sole_return(const Helper& function) {
    const CSpan body = function.body;
    const bool is_one_return = body.size() > 4 && body[1] == "return" &&
                               1 + find_outside_brackets(body.subspan(1), ";") == body.size() - 2;
    return is_one_return ? bare_value(body.subspan(2, body.size() - 4)) : CSpan();
}

class HookFinder {
public:
    HookFinder(const Scanner& scanner, const Helpers& helpers)
        : scanner_(scanner), helpers_(helpers) {}

    std::vector<Hook> find() && {
        if (const Helper* input = helpers_.macro("YY_INPUT"))
            hooks_.push_back({input->name, "YY_INPUT may change the text that the scanner reads"});
        for (const char* name : {"YY_USER_ACTION", "YY_USER_INIT", "YY_BREAK"}) check_macro(name);
        for (const std::string_view code : scanner_.entry_code) {
            if (leaves_tokens_alone(code)) continue;
            hooks_.push_back({read_c(code).tokens.front(),
                              "the code before the first rule steers each call of yylex"});
        }
        check_yywrap();
        check_wrapper();
        check_uncalled_functions();
        return std::move(hooks_);
    }

private:
    // A path that reports an error is a rare exit, as in an action, unless all paths do.
    bool leaves_tokens_alone(std::string_view code) const {
        const Action action = read_action(code, all_conditions(scanner_), scanner_, helpers_);
        const auto is_idle = [](const Path& path) {
            return path.error || (path.moves.empty() && !path.obstacle && !path.calls_yymore &&
                                  path.returned.kind == Returned::Kind::nothing);
        };
        return std::ranges::all_of(action.paths, is_idle) &&
               !std::ranges::all_of(action.paths, [](const Path& path) { return !!path.error; });
    }

    void check_macro(std::string_view name) {
        const Helper* macro = helpers_.macro(name);
        if (macro == nullptr) return;
        // Without a `break` in YY_BREAK, an action runs on into the next. A `break` in any other
        // of these macros skips the action.
        const auto jumps = std::ranges::count_if(
            macro->body, [](std::string_view token) { return token == "break"; });
        const bool has_own_loop = std::ranges::any_of(macro->body, [](std::string_view token) {
            return is_any_of(token, {"for", "while", "switch"});
        });
        const bool jumps_as_usual = name == "YY_BREAK" ? jumps == 1 : jumps == 0 || has_own_loop;
        if (jumps_as_usual && leaves_tokens_alone(name)) return;
        hooks_.push_back({macro->name, compose("{} changes what the rules do", name)});
    }

    // `yywrap` goes on with another input unless it returns true.
    void check_yywrap() {
        if (!scanner_.options.calls_yywrap) return;
        for (const std::string& name : {std::string("yywrap"), scanner_.options.prefix + "wrap"}) {
            const Helper* macro = helpers_.macro(name);
            const Helper* wrap = macro != nullptr ? macro : helpers_.function(name);
            if (wrap == nullptr) continue;
            const CSpan result = macro != nullptr ? bare_value(macro->body) : sole_return(*wrap);
            if (!is_exactly(result, {"1"}) && !is_exactly(result, {"true"}))
                hooks_.push_back({wrap->name, compose("{} may go on with another input", name)});
            return;
        }
    }

    // A file gives the scanner another name with YY_DECL so that its own `yylex` can filter the
    // tokens. That is harmless only where `yylex` is seen to pass them on.
    void check_wrapper() {
        const Helper* declaration = helpers_.macro("YY_DECL");
        if (declaration == nullptr) return;
        const CSpan words = declaration->body;
        const std::size_t open = find_outside_brackets(words, "(");
        if (open == 0 || open == words.size()) return;
        const std::string_view name = words[open - 1];
        const auto is_parsers_name = [&](std::string_view each) {
            return each == "yylex" || each == scanner_.options.prefix + "lex";
        };
        // A C++ parser calls a member function through a line of its own.
        bool reaches_parser = is_parsers_name(name) || (open > 1 && words[open - 2] == "::");
        for (const auto& [caller, function] : helpers_.functions()) {
            if (caller == "main" || std::ranges::count(function.body, name) == 0) continue;
            if (is_parsers_name(name) && !caller.ends_with("lex")) continue;
            const std::optional<CCall> call = as_call(sole_return(function));
            reaches_parser = call && call->name == name;
            if (!reaches_parser) break;
        }
        if (reaches_parser) return;
        hooks_.push_back({declaration->name,
                          compose("YY_DECL names the scanner {}, and the function that calls it "
                                  "may change its tokens",
                                  name)});
    }

    // A function that no action calls is there for the parser, or for the program's start.
    void check_uncalled_functions() {
        CTokens used = {"YY_USER_ACTION", "YY_USER_INIT", "yywrap"};
        for (const Rule& rule : scanner_.rules) {
            const CTokens tokens = read_c(rule.action).tokens;
            used.insert(used.end(), tokens.begin(), tokens.end());
        }
        used = helpers_.with_all_reached(used);
        const std::set<std::string_view> called(used.begin(), used.end());
        for (const auto& [name, function] : helpers_.functions()) {
            if (called.contains(name)) continue;
            const CTokens body = without_resets(helpers_.expand(function.body));
            for (const Obstacle& obstacle : obstacles_in(body)) {
                // Reading ahead outside an action serves to show the line of an error.
                if (obstacle.kind != Obstacle::Kind::tokens || obstacle.word.ends_with("input"))
                    continue;
                hooks_.push_back({function.name, compose("{} calls {} from outside the rules", name,
                                                         obstacle.word)});
            }
        }
    }

    // `BEGIN(INITIAL)` prepares the scanner for a new input, which plyx always starts there.
    static CTokens without_resets(CTokens code) {
        for (std::size_t i = 0; i + 2 < code.size(); ++i) {
            const std::string_view operand = code[code[i + 1] == "(" ? i + 2 : i + 1];
            if (code[i] == "BEGIN" && is_any_of(operand, {"INITIAL", "0"})) code[i] = ";";
        }
        return code;
    }

    const Scanner& scanner_;
    const Helpers& helpers_;
    std::vector<Hook> hooks_;
};

}  // namespace

std::vector<Hook> find_hooks(const Scanner& scanner, const Helpers& helpers) {
    return HookFinder(scanner, helpers).find();
}

std::vector<Rule> implied_rules(const Scanner& scanner, const Helpers& helpers) {
    std::vector<Rule> rules;
    if (const Helper* echo = helpers.macro("ECHO"); echo && scanner.options.echoes_unmatched) {
        rules.push_back(
            {all_conditions(scanner), Pattern{set_tree(~ByteSet()), nullptr}, echo->name, "ECHO;"});
    }
    if (const Helper* terminate = helpers.macro("yyterminate")) {
        Conditions others = all_conditions(scanner);
        for (const Rule& rule : scanner.rules) {
            if (rule.pattern) continue;
            for (const std::size_t condition : rule.conditions) others.erase(condition);
        }
        if (!others.empty())
            rules.push_back({others, std::nullopt, terminate->name, "yyterminate();"});
    }
    return rules;
}

}  // namespace plyx::detail::flex
