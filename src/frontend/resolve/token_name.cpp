#include "frontend/resolve/token_name.hpp"

#include <algorithm>
#include <cctype>

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// Takes the longest state's name, and its `_`, off the front.
std::optional<std::string> take_state_prefix(std::string_view& name, const StatesByName& states) {
    for (std::size_t size = name.size() < 2 ? 0 : name.size() - 2; size > 0; --size) {
        const std::string_view state = name.substr(0, size);
        if (name[size] != '_' || (state != "ANY" && !states.contains(state))) continue;
        name.remove_prefix(size + 1);
        return std::string(state);
    }
    return std::nullopt;
}

bool is_symbol_name(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte >= 0x80;
    });
}

}  // namespace

TokenName read_token_name(const TokenDefinition& token, const StatesByName& states,
                          Diagnostics& diagnostics) {
    const Place& place = token.name.place;
    std::string_view rest = token.name.text;
    if (rest.starts_with("t_")) rest.remove_prefix(2);
    std::vector<Word> named = token.states.value_or(std::vector<Word>());
    while (const auto state = token.states ? std::nullopt : take_state_prefix(rest, states)) {
        named.push_back({*state, place});
    }

    TokenName name{.terminal = std::string(rest)};
    if (rest == "ignore" || rest.ends_with("_ignore")) {
        name.role = TokenName::Role::ignored_characters;
        if (rest != "ignore")
            named.push_back({std::string(rest.substr(0, rest.rfind('_'))), place});
    } else if (rest.starts_with("ignore_")) {
        name.role = TokenName::Role::dropped;
    } else if (const std::size_t at = rest.find("_ignore_"); at != std::string_view::npos) {
        name.role = TokenName::Role::dropped;
        named.push_back({std::string(rest.substr(0, at)), place});
    } else if (rest == "error") {
        diagnostics.error(place, "name",
                          "`error` is the parser's own terminal: PLY's t_error is `on_error`");
    } else if (!is_symbol_name(rest)) {
        diagnostics.error(place, "name", "a token's name is made of letters, digits, `_` and `-`");
    }
    name.states =
        named.empty() ? std::vector{initial_lexer_state} : find_states(named, states, diagnostics);
    return name;
}

LexerStateId find_state(const Word& name, const StatesByName& states, Diagnostics& diagnostics) {
    if (const auto found = states.find(name.text); found != states.end()) return found->second;
    std::vector<std::string_view> known;
    for (const auto& [other, state] : states) known.emplace_back(other);
    const auto meant = near_miss(name.text, known);
    diagnostics
        .error(name.place, "unknown-state", compose("there is no lexer state '{}'", name.text))
        .notes.push_back(meant ? compose("did you mean '{}'?", *meant) : "declare it with `state`");
    return initial_lexer_state;
}

std::vector<LexerStateId> find_states(const std::vector<Word>& names, const StatesByName& states,
                                      Diagnostics& diagnostics) {
    std::vector<LexerStateId> found;
    for (const Word& name : names) {
        if (name.text != "ANY") {
            found.push_back(find_state(name, states, diagnostics));
            continue;
        }
        for (const auto& [other, state] : states) found.push_back(state);
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace plyx::detail
