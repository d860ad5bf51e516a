#include "flex/helpers.hpp"

#include <algorithm>
#include <utility>

#include "flex/obstacles.hpp"

namespace plyx::detail::flex {
namespace {

// Past these, macros stay as they are, and an action that uses one is not translated.
constexpr std::size_t max_macro_depth = 16;
constexpr std::size_t max_expanded_tokens = 20'000;

void define(std::map<std::string_view, Helper>& helpers, std::string_view name, Helper helper) {
    const auto [known, is_new] = helpers.emplace(name, helper);
    if (is_new || known->second.body == helper.body) return;
    known->second.is_certain = false;
    known->second.body.insert(known->second.body.end(), helper.body.begin(), helper.body.end());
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
    return macro.has_parameters || macro.body.empty() ||
           std::ranges::any_of(macro.body, [](std::string_view token) {
               return token.starts_with("yy") || is_any_of(token, {"return", "BEGIN", ";", "{"});
           });
}

const Helper* look_up(const std::map<std::string_view, Helper>& helpers, std::string_view name) {
    const auto found = helpers.find(name);
    return found == helpers.end() ? nullptr : &found->second;
}

}  // namespace

Helpers::Helpers(const Scanner& scanner) {
    for (const auto* section : {&scanner.code, &scanner.entry_code}) {
        for (const std::string_view code : *section) {
            CTokens tokens = read_c(code).tokens;
            for (const std::string_view token : tokens) {
                if (token[0] == '#') add_macro(token);
            }
            std::erase_if(tokens, [](std::string_view token) { return token[0] == '#'; });
            section == &scanner.code ? add_functions(tokens) : add_variables(tokens);
        }
    }
    for (const auto& [name, helper] : functions_) add_variables(helper.body);
    for (const Rule& rule : scanner.rules) add_variables(expand(read_c(rule.action).tokens));
}

void Helpers::add_macro(std::string_view directive) {
    const CTokens words = read_c(directive.substr(1)).tokens;
    if (words.size() < 2 || words[0] != "define") return;
    const std::string_view name = words[1];
    // flex's own words keep their meaning to us.
    if (is_any_of(name, {"ECHO", "BEGIN", "REJECT", "yylval", "yytext", "yyterminate"})) return;
    Helper helper;
    helper.has_parameters =
        words.size() > 3 && words[2] == "(" && words[2].data() == name.data() + name.size();
    const std::size_t body = helper.has_parameters ? skip_balanced(words, 2) : 2;
    if (helper.has_parameters)
        helper.parameters = parameter_names(CSpan(words).subspan(3, body - 4));
    helper.body.assign(words.begin() + static_cast<std::ptrdiff_t>(body), words.end());
    helper.is_certain = std::ranges::none_of(
        helper.body, [](std::string_view token) { return token[0] == '#' && token != "##"; });
    define(macros_, name, std::move(helper));
}

void Helpers::add_functions(CSpan code) {
    for (std::size_t i = 1; i < code.size();) {
        const std::size_t body = code[i] == "(" ? skip_balanced(code, i) : i + 1;
        if (code[i] != "(" || !is_c_name(code[i - 1]) || body == code.size() || code[body] != "{") {
            i = body;
            continue;
        }
        const std::size_t end = skip_balanced(code, body);
        const CSpan statements = code.subspan(body, end - body);
        define(functions_, code[i - 1],
               {true, parameter_names(code.subspan(i + 1, body - i - 2)),
                CTokens(statements.begin(), statements.end())});
        i = end;
    }
}

void Helpers::add_variables(CSpan code) {
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (is_c_name(code[i]) && is_assigned_at(code, i)) variables_.insert(code[i]);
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
        // A message about one of flex's own words needs its place in the file.
        if (!joins || !is_c_name(name) || name == "return" || is_obstacle(name)) {
            result.push_back(tokens[i]);
            continue;
        }
        result.back() = *pasted_names_.insert(name).first;
        ++i;
    }
    return result;
}

CTokens Helpers::with_all_reached(CSpan tokens) const {
    CTokens all(tokens.begin(), tokens.end());
    std::set<const Helper*> reached;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::string_view name = all[i];
        if (name == "yylex") continue;
        for (const Helper* helper : {macro(name), function(name)}) {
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
