#include "flex/action.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace plyx::detail::flex {
namespace {

bool starts_control(std::string_view token) {
    return is_any_of(token, {"if", "else", "for", "while", "do", "switch", "try", "catch"});
}

// A stretch from `#if` to its `#endif` counts as one statement.
std::size_t end_of_directive(CSpan code, std::size_t index) {
    std::size_t depth = 0;
    do {
        const CTokens words =
            code[index][0] == '#' ? read_c(code[index].substr(1)).tokens : CTokens();
        if (!words.empty() && words[0].starts_with("if")) ++depth;
        if (!words.empty() && words[0] == "endif" && depth > 0) --depth;
    } while (++index < code.size() && depth > 0);
    return index;
}

// The statements that run one after the other. Blocks are opened, and an `else` stands alone.
std::vector<CSpan> statements_of(CSpan code) {
    constexpr std::size_t loop_tail = 4;  // `while (0)`
    std::vector<CSpan> statements;
    std::set<std::size_t> tails;
    for (std::size_t begin = 0, end = 1; begin < code.size(); begin = end++) {
        if (is_any_of(code[begin], {"{", "}", ";"})) continue;
        if (tails.contains(begin)) {
            end = begin + loop_tail;
            continue;
        }
        if (const std::size_t tail = code[begin] == "do" ? skip_balanced(code, end) : code.size();
            tail + loop_tail <= code.size() &&
            is_exactly(code.subspan(tail, loop_tail), {"while", "(", "0", ")"})) {
            tails.insert(tail);
            continue;
        }
        const bool is_directive = code[begin][0] == '#';
        end = is_directive ? end_of_directive(code, begin) : begin;
        for (bool is_over = is_directive; !is_over && end < code.size();) {
            if (is_any_of(code[end], {";", "}"})) break;
            is_over = code[end] == "{" && starts_control(code[begin]);
            end = skip_balanced(code, end);
        }
        statements.push_back(code.subspan(begin, end - begin));
    }
    return statements;
}

// plyx counts lines and columns itself.
bool only_tracks_place(CSpan statement) {
    const auto target = std::ranges::find_if(statement, is_c_name);
    return target != statement.end() && is_any_of(*target, {"yylineno", "yycolumn", "yylloc"});
}

bool stops(std::string_view word) {
    return is_any_of(word, {"throw", "exit", "abort", "YY_FATAL_ERROR"});
}

class ActionReader {
public:
    ActionReader(const Rule& rule, const Scanner& scanner, const Helpers& helpers)
        : rule_(rule), scanner_(scanner), helpers_(helpers) {}

    Action read() && {
        CText text = read_c(rule_.action);
        action_.comments = std::move(text.comments);
        const CTokens code = helpers_.expand(text.tokens);
        for (const CSpan statement : statements_of(code)) {
            if (!read_statement(statement)) break;
        }
        if (action_.returns.leaves_value_for_later()) action_.returns.is_whole = false;
        return std::move(action_);
    }

private:
    // Returns whether the next statement can be reached.
    bool read_statement(CSpan statement) {
        if (const auto move = move_of(statement); move && !may_have_left_) {
            action_.moves.push_back(*move);
            return true;
        }
        const CTokens reached = helpers_.with_all_reached(statement);
        add_obstacles(reached, action_.obstacles);
        if (is_any_of(statement[0], {"break", "continue", "YY_BREAK"})) return false;
        if (is_any_of(statement[0], {"return", "yyterminate"})) {
            action_.returns.add_all_in(statement, helpers_);
            return false;
        }
        if (sets_token_value(without_parentheses(statement))) {
            action_.returns.sets_value = true;
        } else if (!only_tracks_place(statement)) {
            read_other(statement);
        }
        return !action_.stops_program && statement[0] != "REJECT";
    }

    void read_other(CSpan statement) {
        action_.returns.is_whole = false;
        if (!may_have_left_) {
            note_failure(statement[0]);
            if (const Helper* function = helpers_.function(statement[0])) {
                for (const CSpan inner : statements_of(function->body)) {
                    if (std::ranges::count(inner, "return") != 0) break;
                    note_failure(inner[0]);
                }
            }
        }
        action_.returns.add_all_in(statement, helpers_);
        for (const std::string_view token : statement) {
            // A macro that is still here could not be expanded.
            const Helper* macro = helpers_.macro(token);
            const bool hides_return = macro && std::ranges::count(macro->body, "return") != 0;
            if (hides_return || token == "goto") action_.returns.add({});
            if (hides_return || is_any_of(token, {"return", "goto", "yyterminate", "REJECT"}))
                may_have_left_ = true;
            if (is_any_of(token, {"break", "continue"}) && is_any_of(statement[0], {"if", "else"}))
                may_have_left_ = true;
        }
    }

    void note_failure(std::string_view word) {
        action_.stops_program = action_.stops_program || stops(word);
        action_.reports_error = action_.reports_error || stops(word) || word == "yyerror";
    }

    std::optional<Move> move_of(CSpan statement) const {
        if (statement.size() < 2) return std::nullopt;
        const CSpan operand = without_parentheses(statement.subspan(1));
        if (statement[0] == "yy_pop_state") return Move{Move::Kind::pop};
        if (!is_any_of(statement[0], {"BEGIN", "yy_push_state"})) return std::nullopt;
        const auto condition =
            condition_of(without_parentheses(operand.first(find_outside_brackets(operand, ","))));
        if (!condition) return std::nullopt;
        return Move{statement[0] == "BEGIN" ? Move::Kind::begin : Move::Kind::push, *condition};
    }

    std::optional<std::size_t> condition_of(CSpan name) const {
        if (name.size() != 1) return std::nullopt;
        if (name[0] == "0") return 0;
        if (is_any_of(name[0], {"YY_START", "YYSTATE"}) && rule_.conditions.size() == 1 &&
            action_.moves.empty() && action_.obstacles.empty()) {
            return *rule_.conditions.begin();
        }
        const auto found = std::ranges::find(scanner_.conditions, name[0], &Condition::name);
        if (found == scanner_.conditions.end()) return std::nullopt;
        return static_cast<std::size_t>(found - scanner_.conditions.begin());
    }

    const Rule& rule_;
    const Scanner& scanner_;
    const Helpers& helpers_;
    Action action_;
    bool may_have_left_ = false;  // so nothing that follows is certain
};

}  // namespace

Action read_action(const Rule& rule, const Scanner& scanner, const Helpers& helpers) {
    return ActionReader(rule, scanner, helpers).read();
}

}  // namespace plyx::detail::flex
