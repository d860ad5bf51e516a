#include "tools/flex/action.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "frontend/syntax/c_literal.hpp"
#include "tools/flex/c_idioms.hpp"

namespace plyx::detail::flex {
namespace {

// Past any of these, the code counts as not understood.
constexpr std::size_t max_paths = 64;
constexpr std::size_t max_code_depth = 64;
constexpr std::size_t max_tokens_followed = 200'000;

constexpr std::string_view too_intricate = "this code is too intricate to follow";

using Paths = std::vector<Path>;

void merge(Paths& into, const Paths& more) {
    for (const Path& path : more) {
        if (std::ranges::count(into, path) == 0) into.push_back(path);
    }
}

// Where the paths go that leave the current statement early.
struct Exits {
    Paths* on_break;
    Paths* on_continue;
    Paths* on_return = nullptr;          // null where a `return` gives the parser a token
    const Paths* into_switch = nullptr;  // the paths that arrive at each `case`
    std::size_t depth = 0;
};

CSpan take_front(CSpan& code, std::size_t count) {
    const CSpan front = code.first(std::min(count, code.size()));
    code = code.subspan(front.size());
    return front;
}

// Takes a bracket and its partner from the front, and returns what is between them.
CSpan take_bracketed(CSpan& code) {
    const CSpan whole = take_front(code, skip_balanced(code, 0));
    return whole.size() < 2 ? CSpan() : whole.subspan(1, whole.size() - 2);
}

// Takes a statement up to its `;`. One that is a macro may lack that, and ends before a keyword.
CSpan take_simple_statement(CSpan& code) {
    std::size_t end = skip_balanced(code, 0);
    while (end < code.size() && code[end][0] != '#' &&
           !is_any_of(code[end], {";", "return", "if", "else", "BEGIN", "break"})) {
        end = skip_balanced(code, end);
    }
    const CSpan statement = take_front(code, end);
    if (!code.empty() && code[0] == ";") take_front(code, 1);
    return statement;
}

std::string joined(CSpan tokens) {
    std::string text;
    for (const std::string_view token : tokens) text += token;
    return text;
}

bool mentions(CSpan code, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(code,
                               [&](std::string_view token) { return is_any_of(token, words); });
}

// Each `read_` member takes the paths that reach its code in `live`, and leaves there the paths
// that come out at its end.
class ActionReader {
public:
    ActionReader(const Conditions& conditions, const Scanner& scanner, const Helpers& helpers)
        : conditions_(conditions), scanner_(scanner), helpers_(helpers) {}

    Action read(std::string_view code) && {
        CText text = read_c(code);
        action_.comments = std::move(text.comments);
        // flex puts an action into a `switch` inside a loop, so `break` and `continue` both end it.
        Paths live(1);
        read_block(helpers_.expand(text.tokens), live, {&action_.paths, &action_.paths});
        merge(action_.paths, live);
        if (action_.paths.empty()) {
            action_.paths.emplace_back();
            obstruct({text.tokens.front(), "this code never ends"}, action_.paths);
        }
        return std::move(action_);
    }

private:
    // --- Control flow

    void read_block(CSpan code, Paths& live, const Exits& exits) {
        while (!code.empty()) read_statement(code, live, exits);
    }

    void read_statement(CSpan& code, Paths& live, Exits exits) {
        if (code.empty()) return;
        const std::string_view word = code[0];
        if (++exits.depth > max_code_depth || live.size() > max_paths) {
            code = {};
            live.assign(1, {});
            return obstruct({word, too_intricate}, live);
        }
        if (word == "{") return read_block(take_bracketed(code), live, exits);
        if (word[0] == '#') return read_directive(code, live, exits);
        if (word == "if") return read_if(code, live, exits);
        if (word == "switch") return read_switch(code, live, exits);
        if (is_any_of(word, {"for", "while", "do"})) return read_loop(code, live, exits);
        if (word == "catch") {
            Paths handled = live;
            take_front(code, skip_balanced(code, 1));
            read_statement(code, handled, exits);
            return merge(live, handled);
        }
        if (is_any_of(word, {"case", "default"}) && exits.into_switch != nullptr) {
            take_front(code, find_outside_brackets(code, ":") + 1);
            return merge(live, *exits.into_switch);
        }
        if (is_any_of(word, {";", "try"})) {
            take_front(code, 1);
        } else {
            read_simple(take_simple_statement(code), live, exits);
        }
    }

    void read_if(CSpan& code, Paths& live, const Exits& exits) {
        take_front(code, 1);
        read_condition(take_bracketed(code), live);
        Paths otherwise = live;
        read_statement(code, live, exits);
        if (!code.empty() && code[0] == "else") {
            take_front(code, 1);
            read_statement(code, otherwise, exits);
        }
        merge(live, otherwise);
    }

    void read_switch(CSpan& code, Paths& live, Exits exits) {
        take_front(code, 1);
        read_condition(take_bracketed(code), live);
        const CSpan body = take_bracketed(code);
        const Paths entering = std::exchange(live, {});
        Paths after = find_outside_brackets(body, "default") < body.size() ? Paths() : entering;
        exits.on_break = &after;
        exits.into_switch = &entering;
        read_block(body, live, exits);
        merge(live, after);
    }

    // The body is followed once. If that changes the tokens, its path differs from the one that
    // skips the loop, so the action is not taken for either.
    void read_loop(CSpan& code, Paths& live, Exits exits) {
        const bool tests_last = take_front(code, 1)[0] == "do";
        Paths after;
        Paths continued;
        exits.on_break = &after;
        exits.on_continue = &continued;
        const auto read_test = [&] {
            const CSpan test = take_bracketed(code);
            const std::string text = joined(test);
            if (!is_any_of(text, {"0", "false"})) read_condition(test, live);
            if (!is_any_of(text, {"1", "true", ";;"})) merge(after, live);
        };
        if (!tests_last) read_test();
        read_statement(code, live, exits);
        merge(live, continued);
        if (tests_last) {
            take_front(code, 1);
            read_test();
            if (!code.empty() && code[0] == ";") take_front(code, 1);
        }
        merge(live, after);
    }

    // Each branch of an `#if` is a path.
    void read_directive(CSpan& code, Paths& live, const Exits& exits) {
        std::string_view directive = take_front(code, 1)[0];
        if (!directive_name(directive).starts_with("if")) return;
        action_.other_code.push_back(directive);
        Paths after;
        for (bool has_else = false;;) {
            std::size_t end = 0;
            for (std::size_t depth = 0; end < code.size(); ++end) {
                const std::string_view name = directive_name(code[end]);
                if (depth == 0 && (name.starts_with("el") || name == "endif")) break;
                if (name.starts_with("if")) ++depth;
                if (name == "endif") --depth;
            }
            Paths branch = live;
            read_block(take_front(code, end), branch, exits);
            merge(after, branch);
            directive = code.empty() ? "#endif" : take_front(code, 1)[0];
            has_else = has_else || directive_name(directive) == "else";
            if (directive_name(directive) != "endif") continue;
            if (has_else) live.clear();
            return merge(live, after);
        }
    }

    void read_condition(CSpan condition, Paths& live) {
        action_.tests_text = action_.tests_text || reads_text(condition);
        read_other_code(condition, live);
    }

    // --- Simple statements

    void read_simple(CSpan statement, Paths& live, const Exits& exits) {
        if (live.empty()) return;
        const std::string_view word = statement[0];
        const bool is_flexs = helpers_.macro(word) == nullptr;
        if (word == "break" || word == "continue" || (word == "YY_BREAK" && is_flexs))
            return merge(word == "continue" ? *exits.on_continue : *exits.on_break,
                         std::exchange(live, {}));
        if (word == "return") return read_return(statement.subspan(1), live, exits);
        if (word == "yyterminate" && is_flexs) return read_return(CTokens{"0"}, live, exits);
        read_expression(statement, live, exits);
    }

    void read_expression(CSpan expression, Paths& live, Exits exits) {
        expression = without_parentheses(expression);
        if (expression.empty()) return;
        if (const std::vector<CSpan> parts = split_at_commas(expression);
            parts.size() > 1 && ++exits.depth <= max_code_depth) {
            for (const CSpan part : parts) read_expression(part, live, exits);
            return;
        }
        const std::optional<CCall> call = as_call(bare_value(expression));
        if (const std::optional<Move> move = move_of(expression)) {
            for (Path& path : live) path.moves.push_back(*move);
            has_moved_ = true;
        } else if (call && call->name == "yymore") {
            for (Path& path : live) path.calls_yymore = true;
        } else if (expression[0] == "throw" || (call && is_error_function(call->name))) {
            read_error(expression, live);
        } else if (sets_token_value(expression) || only_tracks_place(expression)) {
            action_.sets_value = action_.sets_value || sets_token_value(expression);
            find_obstacles(expression, live);
        } else if (const Helper* function = call ? function_to_follow(*call) : nullptr) {
            Paths returned;
            exits.on_return = &returned;
            read_call(*call, *function, live, exits);
            merge(live, returned);
        } else {
            note_unknown_statement(expression, call);
            read_other_code(expression, live);
        }
    }

    void read_error(CSpan statement, Paths& live) {
        const std::string message = message_in(statement);
        for (Path& path : live) {
            if (!path.error || path.error->empty()) path.error = message;
        }
        if (mentions(statement.first(1), {"throw", "exit", "abort", "YY_FATAL_ERROR"}))
            merge(action_.paths, std::exchange(live, {}));
    }

    void note_unknown_statement(CSpan statement, const std::optional<CCall>& call) {
        if (const std::size_t sign = find_outside_brackets(statement, "="); sign < statement.size())
            action_.assigned.insert(joined(statement.first(sign)));
        action_.calls_function = action_.calls_function || call || mentions(statement, {"<"});
        const std::string_view word = statement[0];
        const bool is_like_macro =
            statement.size() == 1 ? is_c_name(word) : statement[1] == "(" && is_in_capitals(word);
        if (is_like_macro && helpers_.macro(word) == nullptr && !is_flex_word(word))
            action_.outside_macros.push_back(word);
    }

    void read_other_code(CSpan code, Paths& live) {
        action_.other_code.insert(action_.other_code.end(), code.begin(), code.end());
        if (mentions(code, {"stderr", "cerr"})) {
            for (Path& path : live) path.writes_to_stderr = true;
        }
        find_obstacles(code, live);
    }

    // Looks through code that is not followed step by step, and through all that it can call.
    void find_obstacles(CSpan code, Paths& live) {
        for (const Obstacle& obstacle : obstacles_in(helpers_.with_all_reached(code)))
            obstruct(obstacle, live);
        for (const std::string_view token : without_lambdas(code)) {
            if (is_any_of(token, {"return", "goto", "else", "yyterminate"}))
                obstruct({token, "the converter cannot follow this jump"}, live);
            // A macro that is still here could not be expanded.
            const Helper* macro = helpers_.macro(token);
            if (macro == nullptr || !can_change_tokens(token)) continue;
            obstruct({token, "this macro cannot be expanded for certain"}, live);
            if (!macro->is_certain) action_.conditional_macros.push_back(token);
        }
    }

    bool can_change_tokens(std::string_view macro) const {
        const CTokens reached = helpers_.with_all_reached(CTokens{macro}, /*only_macros=*/true);
        return mentions(reached, {"return", "goto", "yyterminate"}) ||
               std::ranges::any_of(reached, is_error_function) ||
               std::ranges::any_of(obstacles_in(reached), &Obstacle::changes_tokens);
    }

    void obstruct(const Obstacle& obstacle, Paths& live) {
        if (std::ranges::count(action_.obstacles, obstacle.advice, &Obstacle::advice) == 0)
            action_.obstacles.push_back(obstacle);
        if (!obstacle.changes_tokens()) return;
        for (Path& path : live) {
            if (!path.obstacle || path.obstacle->kind == Obstacle::Kind::buffer)
                path.obstacle = obstacle;
        }
    }

    // --- Start conditions

    std::optional<Move> move_of(CSpan statement) const {
        if (statement.size() < 2) return std::nullopt;
        if (statement[0] == "yy_pop_state") return Move{Move::Kind::pop};
        if (is_any_of(statement[0], {"BEGIN", "yy_push_state"})) {
            const CSpan arguments = without_parentheses(statement.subspan(1));
            const CSpan operand =
                without_parentheses(arguments.first(find_outside_brackets(arguments, ",")));
            const bool is_push = statement[0] != "BEGIN";
            if (const auto condition = condition_named(operand))
                return Move{is_push ? Move::Kind::push : Move::Kind::begin, *condition};
            if (is_exactly(operand, {"0"}))
                return Move{is_push ? Move::Kind::push : Move::Kind::begin};
            if (is_push && is_current_condition(operand) && conditions_.size() == 1 && !has_moved_)
                return Move{Move::Kind::push, *conditions_.begin()};
            if (is_push) return std::nullopt;
            return Move{Move::Kind::restore, 0, joined(operand)};
        }
        const std::size_t sign = find_outside_brackets(statement, "=");
        if (sign == statement.size() || sets_token_value(statement)) return std::nullopt;
        const CSpan value = without_parentheses(statement.subspan(sign + 1));
        const std::string variable = joined(statement.first(sign));
        if (is_current_condition(value)) return Move{Move::Kind::save_current, 0, variable};
        if (const auto condition = condition_named(value))
            return Move{Move::Kind::save_named, *condition, variable};
        return std::nullopt;
    }

    static bool is_current_condition(CSpan value) {
        return is_exactly(value, {"YY_START"}) || is_exactly(value, {"YYSTATE"});
    }

    std::optional<std::size_t> condition_named(CSpan name) const {
        if (name.size() != 1) return std::nullopt;
        const auto found = std::ranges::find(scanner_.conditions, name[0], &Condition::name);
        if (found == scanner_.conditions.end()) return std::nullopt;
        return static_cast<std::size_t>(found - scanner_.conditions.begin());
    }

    // --- Calls and returns

    const Helper* function_to_follow(const CCall& call) {
        const Helper* function = call.is_member ? nullptr : helpers_.function(call.name);
        if (function == nullptr || !function->is_certain || call.name == "yylex") return nullptr;
        tokens_followed_ += function->body.size() * (call.arguments.size() + 1);
        return tokens_followed_ <= max_tokens_followed ? function : nullptr;
    }

    // An argument takes the place of its parameter, unless the function assigns to that.
    void read_call(const CCall& call, const Helper& function, Paths& live, const Exits& exits) {
        action_.other_code.push_back(call.name);
        read_other_code(call.arguments, live);
        const CTokens body = helpers_.expand(function.body);
        CTokens parameters = function.parameters;
        for (std::size_t i = 0; i < body.size(); ++i) {
            if (is_assigned_at(body, i))
                std::ranges::replace(parameters, body[i], std::string_view());
        }
        read_block(with_arguments(body, parameters, split_at_commas(call.arguments)), live, exits);
    }

    void read_return(CSpan value, Paths& live, Exits exits) {
        if (exits.on_return != nullptr) {
            read_other_code(value, live);
            return merge(*exits.on_return, std::exchange(live, {}));
        }
        value = bare_value(value);
        const std::size_t size = value.size();
        if (size == 0 || ++exits.depth > max_code_depth)
            return give({Returned::Kind::unknown}, live);
        if (size == 1) return give(value_of(value[0]), live);
        if (is_first_byte(value)) return give({Returned::Kind::first_byte}, live);
        if (is_exactly(value, {"-", "1"})) return give({Returned::Kind::end_of_input}, live);

        const std::size_t comma = find_outside_brackets(value, ",");
        const std::size_t sign = find_outside_brackets(value, "=");
        const std::size_t question = find_outside_brackets(value, "?");
        const std::size_t colon = find_outside_brackets(value, ":");
        if (comma < size) {
            read_expression(value.first(comma), live, exits);
            read_return(value.subspan(comma + 1), live, exits);
        } else if (sign < question) {
            action_.sets_value = true;
            if (!sets_token_value(value)) read_other_code(value.first(sign), live);
            read_return(value.subspan(sign + 1), live, exits);
        } else if (question < colon && colon < size) {
            read_condition(value.first(question), live);
            Paths otherwise = live;
            read_return(value.subspan(question + 1, colon - question - 1), live, exits);
            read_return(value.subspan(colon + 1), otherwise, exits);
        } else {
            read_returned_call(value, live, exits);
        }
    }

    void read_returned_call(CSpan value, Paths& live, const Exits& exits) {
        constexpr std::string_view maker = "make_";  // Bison's C++ parsers have one for each token
        const std::optional<CCall> call = as_call(value);
        const bool is_open = call && std::ranges::count(open_calls_, call->name) != 0;
        if (const Helper* function = call && !is_open ? function_to_follow(*call) : nullptr) {
            open_calls_.push_back(call->name);
            read_call(*call, *function, live, exits);
            open_calls_.pop_back();
        } else if (call && call->name.starts_with(maker) && call->name != maker) {
            // The last argument may be only the location.
            action_.sets_value = action_.sets_value || reads_text(call->arguments) ||
                                 split_at_commas(call->arguments).size() > 1;
            find_obstacles(call->arguments, live);
            return give({Returned::Kind::name, std::string(call->name.substr(maker.size()))}, live);
        } else if (call && is_error_function(call->name)) {
            read_error(value, live);
        } else {
            const Helper* macro = helpers_.macro(value[0]);
            if (macro != nullptr && !macro->is_certain)
                action_.conditional_macros.push_back(value[0]);
            read_other_code(value, live);
        }
        give({Returned::Kind::unknown}, live);
    }

    Returned value_of(std::string_view token) {
        // A macro for a number is the token's name. Any other is another name for a token.
        for (std::size_t depth = 0; depth < max_code_depth; ++depth) {
            const Helper* macro = helpers_.macro(token);
            if (macro == nullptr || is_number(macro->body)) break;
            if (!macro->is_certain) action_.conditional_macros.push_back(token);
            const CSpan meaning = bare_value(macro->body);
            if (!macro->is_certain || meaning.size() != 1) return {Returned::Kind::unknown};
            token = meaning[0];
        }
        if (is_any_of(token, {"0", "YY_NULL", "'\\0'"})) return {Returned::Kind::end_of_input};
        if (token.size() > 2 && token[0] == '\'')
            return {Returned::Kind::character, c_literal_value(token)};
        if (token.starts_with("yy") || helpers_.is_variable(token))
            return {Returned::Kind::variable, std::string(token)};
        if (!is_c_name(token) && !is_number({&token, 1})) return {Returned::Kind::unknown};
        return {Returned::Kind::name, std::string(token)};
    }

    static bool is_number(CSpan tokens) {
        tokens = without_parentheses(tokens);
        return !tokens.empty() && !is_exactly(tokens, {"0"}) &&
               std::isdigit(static_cast<unsigned char>(tokens[0][0])) != 0;
    }

    void give(const Returned& value, Paths& live) {
        for (Path& path : live) path.returned = value;
        merge(action_.paths, std::exchange(live, {}));
    }

    const Conditions& conditions_;
    const Scanner& scanner_;
    const Helpers& helpers_;
    Action action_;
    bool has_moved_ = false;  // so `YY_START` may no longer be one of `conditions_`
    CTokens open_calls_;
    std::size_t tokens_followed_ = 0;
};

}  // namespace

Action read_action(std::string_view code, const Conditions& conditions, const Scanner& scanner,
                   const Helpers& helpers) {
    return ActionReader(conditions, scanner, helpers).read(code);
}

bool reads_text(CSpan code) {
    return mentions(code, {"yytext", "YYText"});
}

}  // namespace plyx::detail::flex
