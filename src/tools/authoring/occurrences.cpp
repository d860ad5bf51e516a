#include "tools/authoring/occurrences.hpp"

#include <algorithm>

#include "frontend/resolve/token_name.hpp"

namespace plyx::detail::lsp {
namespace {

StatesByName states_among(const std::vector<Occurrence>& all) {
    StatesByName states{{"INITIAL", initial_lexer_state}};
    for (const Occurrence& one : all) {
        if (one.role == Part::Role::state && one.use == Part::Use::defines)
            states.emplace(one.name, LexerStateId(states.size()));
    }
    return states;
}

// Splits a token rule's name into its states and its terminal. For `t_ignore_COMMENT` the terminal
// is COMMENT, and `t_ignore` has none.
TokenName split_name(const std::string& written, const StatesByName& states) {
    Diagnostics unreported;
    TokenName name = read_token_name({.name = {written}}, states, unreported);
    if (name.role == TokenName::Role::ignored_characters) name.terminal.clear();
    if (name.role == TokenName::Role::dropped) {
        constexpr std::string_view prefix = "ignore_";
        name.terminal.erase(0, name.terminal.find(prefix) + prefix.size());
    }
    return name;
}

void add_names_in(const Occurrence& rule, const StatesByName& states,
                  std::vector<Occurrence>& all) {
    const TokenName split = split_name(rule.name, states);
    const auto add = [&](Part::Role role, const std::string& name, std::size_t at, Part::Use use) {
        const Span span{rule.span.begin + at, rule.span.begin + at + name.size()};
        all.push_back({{role, span, use, rule.entry}, rule.file, name, true});
    };
    const std::string prefixes = rule.name.substr(0, rule.name.size() - split.terminal.size());
    for (const auto& [state, id] : states) {
        if (!std::ranges::binary_search(split.states, id)) continue;
        const std::size_t at = prefixes.find('_' + state + '_');
        if (at != std::string::npos) add(Part::Role::state, state, at + 1, {});
    }
    if (!split.terminal.empty()) add(Part::Role::symbol, split.terminal, prefixes.size(), rule.use);
}

}  // namespace

std::vector<Occurrence> occurrences_in(const Files& files) {
    std::vector<Occurrence> written;
    for (const FileIndex* file : files) {
        for (const Part& part : file->parts) {
            if (part.role >= Part::Role::symbol)
                written.push_back({part, file, file->value_of(part)});
        }
    }
    const StatesByName states = states_among(written);
    std::vector<Occurrence> all;
    for (const Occurrence& one : written) {
        one.role == Part::Role::token_rule ? add_names_in(one, states, all) : all.push_back(one);
    }
    return all;
}

std::string terminal_named(const std::string& name, const std::vector<Occurrence>& among) {
    return split_name("t_" + name, states_among(among)).terminal;
}

}  // namespace plyx::detail::lsp
