#include "runtime/input/symbol_names.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "frontend/resolve/definition.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

[[noreturn]] void throw_unknown(std::string_view what, std::string_view name,
                                const std::vector<std::string_view>& known, const Place& user) {
    Diagnostics unknown;
    Diagnostic& error = unknown.error(user, "undefined",
                                      compose("the grammar has no {} {}", what, python_repr(name)));
    if (const auto meant = near_miss(name, known))
        error.notes.push_back(compose("did you mean '{}'?", *meant));
    throw GrammarError(unknown.all());
}

}  // namespace

std::size_t number_of_label(const std::vector<std::string>& labels, std::string_view label) {
    const auto found = std::ranges::find(labels, label);
    if (found == labels.end()) throw_unknown("label", label, {labels.begin(), labels.end()}, {});
    return static_cast<std::size_t>(found - labels.begin()) + 1;
}

const std::string* intern(std::string_view name) {
    // Never destroyed, since tokens in static storage may be used until the very end.
    static auto* const names = new std::set<std::string, std::less<>>;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const auto found = names->find(name);
    return found != names->end() ? &*found : &*names->emplace(name).first;
}

SymbolNames::SymbolNames(const Language& language) {
    const Grammar& grammar = language.grammar;
    for (const TerminalId terminal : grammar.terminals.ids()) {
        by_number_.push_back(intern(grammar.name(terminal)));
        // User code may not name `$end` or `error`, which only the parser makes.
        if (terminal != end_terminal && terminal != error_terminal) {
            terminals_.emplace(*by_number_.back(), terminal);
        }
    }
    of_nodes_ = by_number_;
    for (const Nonterminal& nonterminal : grammar.nonterminals) {
        by_number_.push_back(&nonterminal.name);
        const std::string_view rule = rule_name_of(nonterminal.name);
        const bool is_instance = !nonterminal.holds_items() && rule != nonterminal.name;
        of_nodes_.push_back(is_instance ? intern(rule) : &nonterminal.name);
    }
    for (const std::string& name : grammar.node_names) of_nodes_.push_back(&name);
    for (const TokenRule& rule : language.lexicon.rules)
        of_trivia_.push_back(intern(without_token_prefix(rule.name)));
    of_trivia_.insert(of_trivia_.end(), {intern("$ignored"), intern("$illegal")});

    std::uint32_t next_id = 0;
    const auto id_of = [&](const std::string* name) {
        return ids_.try_emplace(*name, next_id++).first->second;
    };
    for (const std::string* name : of_nodes_) node_ids_.push_back(id_of(name));
    node_ids_.push_back(error_terminal.index);
    for (const std::string* name : of_trivia_) trivia_ids_.push_back(id_of(name));

    for (const LexerStateId state : language.lexicon.states.ids()) {
        lexer_states_.emplace_back(language.lexicon.states[state].name, state);
    }
    std::ranges::sort(lexer_states_);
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

std::uint32_t SymbolNames::node_id(std::string_view name, const Place& user) const {
    if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
    std::vector<std::string_view> known;
    for (const std::string* other : of_nodes_) known.emplace_back(*other);
    throw_unknown("symbol", name, known, user);
}

LexerStateId SymbolNames::search_lexer_state(std::string_view name, const Place& user) const {
    const auto found = std::ranges::lower_bound(lexer_states_, name, {}, &NamedState::first);
    if (found != lexer_states_.end() && found->first == name) return found->second;

    std::vector<std::string_view> known;
    for (const NamedState& state : lexer_states_) known.push_back(state.first);
    const auto meant = near_miss(name, known);
    Diagnostics unknown;
    unknown.error(user, "unknown-state", compose("there is no lexer state '{}'", name))
        .notes.push_back(meant ? compose("did you mean '{}'?", *meant) : "declare it with `state`");
    throw GrammarError(unknown.all());
}

}  // namespace plyx::detail
