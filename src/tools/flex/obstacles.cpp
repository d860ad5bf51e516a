#include "tools/flex/obstacles.hpp"

#include <algorithm>
#include <iterator>

namespace plyx::detail::flex {
namespace {

struct Remedy {
    std::string_view words[9];
    std::string_view advice;
    Obstacle::Kind kind = Obstacle::Kind::tokens;
};

constexpr Remedy remedies[] = {
    {{"REJECT"},
     "no second rule is ever tried: narrow the pattern with a lookahead, or let a callback choose "
     "with `t.type(...)` and `t.resize(n)`"},
    {{"yymore"},
     "a rule joins its match to the next with `-> more`, and a callback with `t.more()`"},
    {{"unput", "yyunput"},
     "the input never changes: a callback gives text back with `t.resize(n)`, and makes up a token "
     "with `t.insert(...)`"},
    {{"yyless"},
     "end the pattern with a lookahead for the text that it gives back, or call `t.resize(n)` in a "
     "callback"},
    {{"input", "yyinput"},
     "let the pattern match the text that this reads, or let a callback read `t.rest()` and call "
     "`t.resize(n)`"},
    {{"yy_switch_to_buffer", "yypush_buffer_state", "yypop_buffer_state", "yy_scan_string",
      "yy_scan_bytes", "yy_scan_buffer", "yyrestart", "yy_flush_buffer", "YY_FLUSH_BUFFER"},
     "there are no buffers: parse the other text with a call of its own, from a callback or an "
     "action",
     Obstacle::Kind::buffer},
    {{"BEGIN", "yy_push_state", "yy_pop_state"},
     "write a rule for each case, with `-> begin(S)`, `push(S)` or `pop`; a callback or an action "
     "can call them too"},
    {{"yy_set_bol"}, "`^` looks at the input alone: use a lexer state in its place"},
    {{"ECHO"}, "nothing is printed: a callback can print `t.text()`", Obstacle::Kind::output},
};

const Remedy* remedy_for(std::string_view word) {
    const auto* const found = std::ranges::find_if(remedies, [&](const Remedy& remedy) {
        return std::ranges::count(remedy.words, word) != 0;
    });
    return found == std::end(remedies) ? nullptr : found;
}

}  // namespace

bool is_flex_word(std::string_view word) {
    return remedy_for(word) != nullptr;
}

std::vector<Obstacle> obstacles_in(CSpan code) {
    std::vector<Obstacle> obstacles;
    for (std::size_t i = 0; i < code.size(); ++i) {
        // `input` is also a common name for a variable or a member.
        const bool is_free_call = i + 1 < code.size() && code[i + 1] == "(" &&
                                  (i == 0 || !is_any_of(code[i - 1], {".", "->"}));
        const Remedy* remedy = code[i] == "input" && !is_free_call ? nullptr : remedy_for(code[i]);
        if (remedy != nullptr &&
            std::ranges::count(obstacles, remedy->advice, &Obstacle::advice) == 0)
            obstacles.push_back({code[i], remedy->advice, remedy->kind});
    }
    return obstacles;
}

}  // namespace plyx::detail::flex
