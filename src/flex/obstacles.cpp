#include "flex/obstacles.hpp"

#include <algorithm>
#include <set>

namespace plyx::detail::flex {
namespace {

struct Remedy {
    std::string_view words[9];
    std::string_view advice;
    bool matters_anywhere = true;  // and not only while a token is being made
};

constexpr Remedy remedies[] = {
    {{"REJECT"},
     "no second rule is ever tried: narrow the pattern with a lookahead, or let a callback choose "
     "with `t.type(...)` and `t.resize(n)`"},
    {{"yymore"},
     "matches are never joined: write one pattern for the whole token, or let a callback read "
     "`t.rest()` and call `t.resize(n)`"},
    {{"unput", "yyunput"},
     "the input never changes: a callback gives text back with `t.resize(n)`, and makes up a token "
     "with `t.insert(...)`"},
    {{"yyless"},
     "end the pattern with a lookahead for the text that it gives back, or call `t.resize(n)` in a "
     "callback"},
    {{"input", "yyinput"},
     "let the pattern match the text that this reads, or let a callback read `t.rest()` and call "
     "`t.resize(n)`",
     false},
    {{"yy_switch_to_buffer", "yypush_buffer_state", "yypop_buffer_state", "yy_scan_string",
      "yy_scan_bytes", "yy_scan_buffer", "yyrestart", "yy_flush_buffer", "YY_FLUSH_BUFFER"},
     "there are no buffers: parse the other text with a call of its own, from a callback or an "
     "action",
     false},
    {{"BEGIN", "yy_push_state", "yy_pop_state"},
     "write a rule for each case, with `-> begin(S)`, `push(S)` or `pop`; a callback or an action "
     "can call them too"},
    {{"yy_set_bol"}, "`^` looks at the input alone: use a lexer state in its place"},
    {{"ECHO"}, "nothing is printed: a callback can print `t.text()`", false},
};

void add_some_obstacles(CSpan code, bool is_making_token, std::vector<Obstacle>& obstacles) {
    for (std::size_t i = 0; i < code.size(); ++i) {
        const std::string_view word = code[i];
        const bool is_call = i + 1 < code.size() && code[i + 1] == "(";
        if (word == "input" && !is_call) continue;
        for (const Remedy& remedy : remedies) {
            if ((is_making_token || remedy.matters_anywhere) &&
                std::ranges::count(remedy.words, word) != 0 &&
                std::ranges::count(obstacles, remedy.advice, &Obstacle::advice) == 0) {
                obstacles.push_back({word, remedy.advice});
            }
        }
    }
}

}  // namespace

bool is_obstacle(std::string_view word) {
    return std::ranges::any_of(remedies, [&](const Remedy& remedy) {
        return std::ranges::count(remedy.words, word) != 0;
    });
}

void add_obstacles(CSpan code, std::vector<Obstacle>& obstacles) {
    add_some_obstacles(code, true, obstacles);
}

std::vector<Obstacle> obstacles_outside_actions(const Scanner& scanner, const Helpers& helpers) {
    std::vector<Obstacle> all;
    const auto add = [&](CSpan code, bool is_making_token) {
        std::vector<Obstacle> own;
        add_some_obstacles(code, is_making_token, own);
        all.insert(all.end(), own.begin(), own.end());
    };
    const CTokens hooks = {"YY_USER_ACTION", "YY_USER_INIT", "yywrap"};
    add(helpers.with_all_reached(hooks), true);
    for (const std::string_view code : scanner.entry_code) {
        const CTokens tokens = helpers.expand(read_c(code).tokens);
        add(tokens, true);
        if (const auto word = std::ranges::find(tokens, "return"); word != tokens.end())
            all.push_back({*word, "a callback makes up a token with `t.insert(...)`"});
    }

    CTokens called = hooks;
    for (const Rule& rule : scanner.rules) {
        const CTokens tokens = read_c(rule.action).tokens;
        called.insert(called.end(), tokens.begin(), tokens.end());
    }
    called = helpers.with_all_reached(called);
    const std::set<std::string_view> names(called.begin(), called.end());
    for (const auto& [name, function] : helpers.functions()) {
        if (!names.contains(name)) add(helpers.expand(function.body), false);
    }
    std::ranges::sort(all, {}, [](const Obstacle& obstacle) { return obstacle.word.data(); });
    return all;
}

}  // namespace plyx::detail::flex
