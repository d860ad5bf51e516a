#include "tools/flex/helpers.hpp"

#include <algorithm>
#include <utility>

#include "tools/flex/c_idioms.hpp"

namespace plyx::detail::flex {
namespace {

// Past these, macros stay as they are, and an action that uses one is not translated.
constexpr std::size_t max_macro_depth = 16;
constexpr std::size_t max_expanded_tokens = 20'000;

void define(std::map<std::string_view, Helper>& helpers, const Helper& helper) {
    const auto [known, is_new] = helpers.emplace(helper.name, helper);
    if (is_new || known->second.body == helper.body) return;
    known->second.is_certain = false;
    known->second.body.insert(known->second.body.end(), helper.body.begin(), helper.body.end());
}

// In a macro, `#` makes a string of a parameter. `read_c` takes it for the start of a directive, so
// the rest of the line is read again.
CTokens words_of_macro(std::string_view text) {
    CTokens words = read_c(text).tokens;
    while (!words.empty() && words.back()[0] == '#' && words.back() != "##") {
        const CTokens rest = read_c(words.back().substr(1)).tokens;
        words.back() = R"("")";
        if (!rest.empty()) words.insert(words.end(), rest.begin() + 1, rest.end());
    }
    return words;
}

// The index of a function's `{`, if its parameters end at `index`; else the size. `const`, or the
// declarations of an old-style definition, may stand between.
std::size_t find_body(CSpan code, std::size_t index) {
    if (index < code.size() && code[index] == ";") return code.size();
    while (index < code.size() &&
           (is_c_name(code[index]) || is_any_of(code[index], {";", "*", ","}))) {
        ++index;
    }
    return index < code.size() && code[index] == "{" ? index : code.size();
}

CTokens parameter_names(CSpan list) {
    CTokens names;
    for (const CSpan parameter : split_at_commas(list)) {
        if (!parameter.empty() && !is_exactly(parameter, {"void"}))
            names.push_back(parameter.back());
    }
    return names;
}

bool stands_for_code(const Helper& macro) {
    const bool is_call = macro.body.size() > 1 && is_c_name(macro.body[0]) && macro.body[1] == "(";
    return macro.has_parameters || macro.body.empty() || is_call || macro.name == "ECHO" ||
           std::ranges::any_of(macro.body, [](std::string_view token) {
               return token.starts_with("yy") ||
                      is_any_of(token, {"return", "BEGIN", "REJECT", "throw", "goto", ";", "{"});
           });
}

const Helper* look_up(const std::map<std::string_view, Helper>& helpers, std::string_view name) {
    const auto found = helpers.find(name);
    return found == helpers.end() ? nullptr : &found->second;
}

}  // namespace

Helpers::Helpers(const Scanner& scanner) {
    std::size_t open_ifs = 0;
    for (const auto* section : {&scanner.code, &scanner.entry_code}) {
        for (const std::string_view code : *section) {
            const CTokens tokens = read_c(code).tokens;
            for (const std::string_view token : tokens) {
                const std::string_view directive = directive_name(token);
                if (directive.starts_with("if")) ++open_ifs;
                if (directive == "endif" && open_ifs > 0) --open_ifs;
                if (directive == "define") add_macro(token, open_ifs > 0);
            }
            if (section == &scanner.code) add_functions(tokens);
            add_variables(tokens);
        }
    }
    for (const Rule& rule : scanner.rules) add_variables(expand(read_c(rule.action).tokens));
}

void Helpers::add_macro(std::string_view directive, bool is_conditional) {
    const CTokens words = words_of_macro(directive.substr(1));
    if (words.size() < 2) return;
    const std::string_view name = words[1];
    // These are redefined to reach flex's own from a class or with a prefix, and keep their
    // meaning.
    if (is_any_of(name, {"BEGIN", "REJECT", "yylval", "yylloc", "yytext", "yyerror"})) return;
    Helper helper{.name = name, .is_certain = !is_conditional};
    helper.has_parameters =
        words.size() > 3 && words[2] == "(" && words[2].data() == name.data() + name.size();
    const std::size_t body = helper.has_parameters ? skip_balanced(words, 2) : 2;
    if (helper.has_parameters)
        helper.parameters = parameter_names(CSpan(words).subspan(3, body - 4));
    helper.body.assign(words.begin() + static_cast<std::ptrdiff_t>(body), words.end());
    define(macros_, helper);
}

void Helpers::add_functions(CSpan code) {
    for (std::size_t i = 1; i < code.size();) {
        const std::size_t after = code[i] == "(" ? skip_balanced(code, i) : i + 1;
        const std::size_t body =
            code[i] == "(" && is_c_name(code[i - 1]) ? find_body(code, after) : code.size();
        if (body == code.size()) {
            i = after;
            continue;
        }
        const CSpan statements = code.subspan(body, skip_balanced(code, body) - body);
        define(functions_, {code[i - 1], true, parameter_names(code.subspan(i + 1, after - i - 2)),
                            CTokens(statements.begin(), statements.end())});
        i = body + statements.size();
    }
}

// An enumerator and a constant are given a value too, but they are names of tokens.
void Helpers::add_variables(CSpan code) {
    bool is_constant = false;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == "enum") {
            const std::size_t end = find_outside_brackets(code.subspan(i), ";");
            const std::size_t list = find_outside_brackets(code.subspan(i, end), "{");
            if (list < end) i = skip_balanced(code, i + list) - 1;
        }
        if (is_any_of(code[i], {"const", "constexpr"})) is_constant = true;
        if (is_any_of(code[i], {";", "{", "(", ")"})) is_constant = false;
        const bool is_declared =
            i > 0 && i + 1 < code.size() && code[i + 1] != "(" &&
            is_any_of(code[i - 1], {"int", "short", "long", "unsigned", "char"});
        const bool is_named_constant = is_constant && is_in_capitals(code[i]);
        if (is_c_name(code[i]) && !is_named_constant && (is_declared || is_assigned_at(code, i)))
            variables_.insert(code[i]);
    }
}

const Helper* Helpers::macro(std::string_view name) const {
    return look_up(macros_, name);
}

const Helper* Helpers::function(std::string_view name) const {
    return look_up(functions_, name);
}

CTokens Helpers::expand(CSpan tokens) const {
    CTokens expanded;
    CTokens open;
    std::size_t steps = 0;
    expand_into(tokens, expanded, open, steps);
    return expanded;
}

void Helpers::expand_into(CSpan tokens, CTokens& expanded, CTokens& open,
                          std::size_t& steps) const {
    for (std::size_t i = 0; i < tokens.size();) {
        const std::string_view name = tokens[i++];
        const Helper* found = macro(name);
        std::size_t end = i;
        std::vector<CSpan> arguments;
        if (found && found->has_parameters && i + 1 < tokens.size() && tokens[i] == "(") {
            end = skip_balanced(tokens, i);
            arguments = split_at_commas(tokens.subspan(i + 1, end - i - 2));
        }
        const bool fits = found && found->has_parameters == (end != i) &&
                          found->parameters.size() == arguments.size();
        if (fits) steps += found->body.size() * (end - i + 1) + 1;
        if (!fits || !found->is_certain || !stands_for_code(*found) ||
            steps > max_expanded_tokens || open.size() == max_macro_depth ||
            std::ranges::count(open, name) != 0) {
            expanded.push_back(name);
            continue;
        }
        open.push_back(name);
        expand_into(pasted(with_arguments(found->body, found->parameters, arguments)), expanded,
                    open, steps);
        open.pop_back();
        i = end;
    }
}

CTokens Helpers::pasted(CSpan tokens) const {
    CTokens result;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool joins = tokens[i] == "##" && !result.empty() && i + 1 < tokens.size();
        const std::string name = joins ? std::string(result.back()).append(tokens[i + 1]) : "";
        if (!joins || !is_c_name(name)) {
            result.push_back(tokens[i]);
            continue;
        }
        result.back() = *pasted_names_.insert(name).first;
        ++i;
    }
    return result;
}

CTokens Helpers::with_all_reached(CSpan tokens, bool only_macros) const {
    CTokens all(tokens.begin(), tokens.end());
    std::set<const Helper*> reached;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::string_view name = all[i];
        if (name == "yylex") continue;
        for (const Helper* helper : {macro(name), only_macros ? nullptr : function(name)}) {
            if (helper && reached.insert(helper).second)
                all.insert(all.end(), helper->body.begin(), helper->body.end());
        }
    }
    return all;
}

CTokens with_arguments(CSpan code, CSpan parameters, const std::vector<CSpan>& arguments) {
    CTokens result;
    for (const std::string_view& token : code) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(parameters, token) - parameters.begin());
        const bool is_parameter = index < std::min(parameters.size(), arguments.size());
        const CSpan replacement = is_parameter ? arguments[index] : CSpan(&token, 1);
        result.insert(result.end(), replacement.begin(), replacement.end());
    }
    return result;
}

}  // namespace plyx::detail::flex
