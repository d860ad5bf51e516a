#include "runtime/symbol_names.hpp"

#include <mutex>
#include <set>

#include "text/compose.hpp"
#include "text/wording.hpp"

namespace plyx::detail {

const std::string* intern(std::string_view name) {
    // Never destroyed, since tokens in static storage may be used until the very end.
    static auto* const names = new std::set<std::string, std::less<>>;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const auto found = names->find(name);
    return found != names->end() ? &*found : &*names->emplace(name).first;
}

SymbolNames::SymbolNames(const Grammar& grammar) {
    for (const TerminalId terminal : grammar.terminals.ids()) {
        by_number_.push_back(intern(grammar.name(terminal)));
        // Only the parser makes these two.
        if (terminal != end_terminal && terminal != error_terminal) {
            terminals_.emplace(*by_number_.back(), terminal);
        }
    }
    for (const Nonterminal& nonterminal : grammar.nonterminals) {
        by_number_.push_back(&nonterminal.name);
    }
}

TerminalId SymbolNames::terminal(std::string_view name, const Place& user) const {
    auto found = terminals_.find(name);
    // As in PLY, a quoted terminal also goes by its bare text.
    if (found == terminals_.end()) found = terminals_.find(compose("'{}'", name));
    if (found != terminals_.end()) return found->second;

    std::vector<std::string_view> known;
    for (const std::string* other : by_number_) {
        if (terminals_.contains(*other)) known.emplace_back(*other);
    }
    const auto meant = near_miss(name, known);
    throw_grammar_error(
        user, "undefined",
        compose("there is no terminal '{}': {}", name,
                meant ? compose("did you mean '{}'?", *meant) : "declare it with `tokens`"));
}

}  // namespace plyx::detail
