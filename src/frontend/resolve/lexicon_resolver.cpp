#include "frontend/resolve/lexicon_resolver.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

bool ranks_as_callback(const TokenDefinition& token) {
    return (token.has_callback && !token.callback_came_later) || !token.actions.empty() ||
           !token.keywords.empty();
}

bool looks_like_pattern(std::string_view characters) {
    for (const char* escape : {"\\s", "\\t", "\\n", "\\r", "\\d", "\\w", "\\f"}) {
        if (characters.find(escape) != std::string_view::npos) return true;
    }
    return characters.size() > 2 && characters.starts_with('[') &&
           (characters.ends_with("]+") || characters.ends_with("]*"));
}

}  // namespace

LexiconResolver::LexiconResolver(const Definition& definition, SymbolTable& symbols,
                                 Diagnostics& diagnostics)
    : definition_(definition), symbols_(symbols), diagnostics_(diagnostics) {
    lexicon_.match = definition.match.value_or(Match::ply);
    add_states();
    set_flags();
    for (const SymbolName& token : definition.declared_tokens) symbols.terminal(token);
    for (std::size_t i = 0; i < definition.tokens.size(); ++i) add_token(i);
    if (definition.indent) add_indent(*definition.indent);
    add_literals();
    add_handlers(definition.error_handlers, &LexerState::error_handler);
    add_handlers(definition.eof_handlers, &LexerState::eof_handler);
    add_end_rules();
}

void LexiconResolver::add_states() {
    lexicon_.states.add({.name = "INITIAL", .kind = inclusive, .place = definition_.place});
    states_.emplace("INITIAL", initial_lexer_state);
    for (const auto& [name, kind] : definition_.states) {
        if (name.text != "ANY" && name.text != "ignore" &&
            states_.try_emplace(name.text, lexicon_.states.size()).second) {
            lexicon_.states.add({.name = name.text, .kind = kind, .place = name.place});
        } else {
            diagnostics_.error(
                name.place, "redefined",
                compose("the name '{}' is taken: it cannot be a new state", name.text));
        }
    }
    own_.resize(lexicon_.states.size());
}

void LexiconResolver::set_flags() {
    PatternFlags& flags = lexicon_.flags;
    flags.verbose = definition_.compat_ply && !definition_.flags;
    const std::map<std::string, bool*> by_name{
        {"ascii", &flags.ascii},           {"dotall", &flags.dotall},
        {"ignorecase", &flags.ignorecase}, {"multiline", &flags.multiline},
        {"verbose", &flags.verbose},       {"bytes", &flags.bytes},
        {"longest", &flags.longest}};
    for (const Word& name : definition_.flags.value_or(std::vector<Word>())) {
        if (const auto flag = by_name.find(name.text); flag != by_name.end()) {
            *flag->second = true;
            continue;
        }
        diagnostics_.error(name.place, "flag", compose("there is no flag '{}'", name.text))
            .notes.emplace_back(
                "the flags are ascii, dotall, ignorecase, multiline, verbose, bytes and longest");
    }
}

void LexiconResolver::add_token(std::size_t index) {
    const TokenDefinition& token = definition_.tokens[index];
    const TokenName name = read_token_name(token, states_, diagnostics_);
    if (name.role == TokenName::Role::ignored_characters) return add_ignored(token, name);

    TokenRule rule{.name = token.name.text,
                   .text = std::string(token.pattern.text()),
                   .place = token.pattern,
                   .has_callback = token.has_callback,
                   .definition = index};
    std::optional<Word> terminal;
    using Kind = TokenAction::Kind;
    const auto has = [&](Kind kind) {
        return std::ranges::count(token.actions, kind, &TokenAction::kind) != 0;
    };
    rule.wants_more = has(Kind::more);
    if (rule.wants_more && (has(Kind::type) || has(Kind::discard) || !token.keywords.empty())) {
        diagnostics_
            .error(token.name.place, "more",
                   "a rule with `more` makes no token, so it has no `type`, `discard` or keywords")
            .notes.emplace_back("the rule whose match ends the token decides what that is");
    }
    if (name.role == TokenName::Role::terminal && !rule.wants_more && !has(Kind::fail))
        terminal = {name.terminal, token.name.place};
    for (const auto& [kind, argument] : token.actions) {
        if (kind == Kind::fail) rule.failure = argument.text;
        if (kind == Kind::discard) terminal.reset();
        if (kind == Kind::type) terminal = argument;
        if (kind == Kind::pop) rule.changes.push_back({StateChange::Kind::pop});
        if (kind == Kind::begin || kind == Kind::push) {
            rule.changes.push_back(
                {kind == Kind::begin ? StateChange::Kind::begin : StateChange::Kind::push,
                 find_state(argument, states_, diagnostics_)});
        }
    }
    if (terminal) rule.terminal = symbols_.terminal(terminal->text, terminal->place);
    for (const auto& [keyword, text, comparison] : token.keywords) {
        rule.keywords.push_back(
            {text, comparison, symbols_.terminal(keyword.text, keyword.place), keyword.place});
    }
    const auto is_parsers = [](TerminalId made) { return made <= error_terminal; };
    if (name.terminal != "error" &&
        ((rule.terminal && is_parsers(*rule.terminal)) ||
         std::ranges::any_of(rule.keywords, is_parsers, &Keyword::terminal))) {
        diagnostics_.error(token.name.place, "name", "only the parser makes the terminal `error`");
    }
    const TokenRuleId id = lexicon_.rules.add(std::move(rule));
    for (const LexerStateId state : name.states) own_[state].rules.push_back(id);
}

void LexiconResolver::add_ignored(const TokenDefinition& token, const TokenName& name) {
    const std::string_view characters = token.pattern.text();
    if (token.has_callback || ranks_as_callback(token)) {
        diagnostics_
            .error(token.name.place, "ignore", "ignored characters have no callback or action")
            .notes.emplace_back("a rule named ignore_NAME has a pattern, and may have both");
    } else if (looks_like_pattern(characters)) {
        diagnostics_
            .warning(token.name.place, "ignore",
                     compose("this ignores each character of {}: it is a set, not a pattern",
                             short_repr(characters)),
                     {token.name.text})
            .notes.emplace_back(
                "for a pattern, name the rule ignore_NAME, or t_ignore_NAME in a file; "
                "for a tab or a line break, write the string without `r`");
    }
    for (const LexerStateId state : name.states) {
        if (definition_.indent && state == initial_lexer_state &&
            characters.find('\n') != std::string_view::npos) {
            diagnostics_
                .error(token.pattern, "ignore", "this ignores the line breaks that `indent` needs")
                .notes.emplace_back(R"(take \n out of it)");
        }
        own_[state].ignored = own_[state].ignored.value_or("") + std::string(characters);
    }
}

void LexiconResolver::add_indent(const IndentDefinition& indent) {
    const auto terminal = [&](const Word& name) {
        return symbols_.terminal(name.text, name.place);
    };
    lexicon_.indent = {terminal(indent.newline), terminal(indent.indent), terminal(indent.dedent)};
    const TerminalId newline = lexicon_.indent->newline;
    if (std::ranges::count(lexicon_.rules, std::optional(newline), &TokenRule::terminal) > 0)
        return;
    const std::string pattern = R"(\r?\n)";
    own_[initial_lexer_state].rules.push_back(
        lexicon_.rules.add({.name = indent.newline.text,
                            .text = pattern,
                            .place = indent.newline.place.quoting(pattern),
                            .terminal = newline}));
}

void LexiconResolver::add_brackets(const Grammar& grammar) {
    const std::optional<BracketsDefinition>& listed = definition_.brackets;
    if (!lexicon_.indent) {
        if (listed) diagnostics_.error(listed->place, "brackets", "%brackets needs %indent");
        return;
    }
    std::vector<Bracket>& brackets = lexicon_.indent->brackets;
    lexicon_.indent->lists_brackets = listed.has_value();
    if (!listed) {
        for (const TerminalId id : grammar.terminals.ids()) {
            const Terminal& terminal = grammar.terminals[id];
            if (terminal.quoted && terminal.name.size() == 3 && is_bracket(terminal.name[1]))
                brackets.push_back({id, terminal.name[1]});
        }
        return;
    }
    for (std::size_t i = 0; i < listed->terminals.size(); ++i) {
        const SymbolName& name = listed->terminals[i];
        const std::optional<TerminalId> terminal = known_terminal(name);
        if (!terminal) continue;
        const char sign = i % 2 == 0 ? '(' : ')';
        const auto earlier = std::ranges::find(brackets, *terminal, &Bracket::terminal);
        if (earlier == brackets.end()) {
            brackets.push_back({*terminal, sign});
        } else if (earlier->sign != sign) {
            diagnostics_.error(name.place, "brackets",
                               compose("{} cannot both open and close a bracket", name.spelling()));
        }
    }
}

void LexiconResolver::add_literals() {
    std::set<std::string> seen;
    for (const auto& [characters, place] : definition_.literals) {
        for (std::size_t begin = 0, end = 0; begin < characters.size(); begin = end) {
            next_code_point(characters, end);
            const SymbolName literal{characters.substr(begin, end - begin), true, place};
            if (!seen.insert(literal.text).second) continue;
            literals_.push_back(lexicon_.rules.add({.kind = TokenRule::Kind::literal,
                                                    .name = literal.spelling(),
                                                    .text = literal.text,
                                                    .place = place,
                                                    .terminal = symbols_.terminal(literal)}));
        }
    }
}

void LexiconResolver::add_handlers(const std::vector<HandlerDefinition>& handlers,
                                   std::optional<std::size_t> LexerState::*slot) {
    auto& states = lexicon_.states;
    for (std::size_t i = 0; i < handlers.size(); ++i) {
        for (const LexerStateId state : find_states(handlers[i].states, states_, diagnostics_)) {
            states[state].*slot = i;
        }
    }
    for (LexerState& state : states) {
        if (state.kind == inclusive && !(state.*slot)) state.*slot = states.front().*slot;
    }
}

// Unlike a handler, an end rule is not inherited: an open inclusive state is still an error.
void LexiconResolver::add_end_rules() {
    for (const auto& [states, inserted, failure, place] : definition_.eof_rules) {
        EndRule rule{.failure = failure};
        if (inserted) rule.inserted = symbols_.terminal(*inserted);
        if (rule.inserted == error_terminal)
            diagnostics_.error(inserted->place, "name",
                               "only the parser makes the terminal `error`");
        for (const LexerStateId state : find_states(states, states_, diagnostics_))
            lexicon_.states[state].end_rule = rule;
    }
}

std::optional<TerminalId> LexiconResolver::known_terminal(const SymbolName& name) {
    const auto terminal = symbols_.find_terminal(name.spelling());
    if (terminal) return terminal;
    if (name.quoted || symbols_.find_nonterminal(name.text)) {
        diagnostics_.error(name.place, "undefined",
                           compose("{} is no terminal of this grammar", name.spelling()));
    } else {
        symbols_.report_undefined(name.text, name.place);
    }
    return std::nullopt;
}

void LexiconResolver::add_after_rules(const Grammar& grammar) {
    for (const auto& [previous, name] : definition_.after_rules) {
        lexicon_.kept_after.resize(grammar.terminals.size());
        const std::optional<TerminalId> kept = known_terminal(name);
        if (!kept) continue;
        std::vector<TerminalId>& all = lexicon_.kept_after[*kept];
        for (const SymbolName& one : previous) {
            if (const auto terminal = known_terminal(one)) all.push_back(*terminal);
        }
        std::ranges::sort(all);
    }
}

void LexiconResolver::ignore_case_of_texts() {
    std::set<std::optional<TerminalId>> named;
    for (const SymbolName& name : definition_.nocase) named.insert(known_terminal(name));
    for (TokenRule& rule : lexicon_.rules) {
        if (rule.kind == TokenRule::Kind::pattern) continue;
        if (definition_.nocase_all || named.contains(rule.terminal)) rule.comparison = ignore_case;
    }
}

void LexiconResolver::add_contextual(const Grammar& grammar) {
    std::set<TerminalId> reserved;
    for (const SymbolName& name : definition_.reserved) {
        if (const auto terminal = known_terminal(name)) reserved.insert(*terminal);
    }
    lexicon_.contextual = definition_.contextual;
    if (lexicon_.contextual) lexicon_.reserved.assign(reserved.begin(), reserved.end());
    IdVector<TerminalId, bool> is_used(grammar.terminals.size());
    for (const Rule& rule : grammar.rules) {
        for (const SymbolId symbol : rule.rhs) {
            if (symbol.is_terminal()) is_used[symbol.terminal()] = true;
        }
    }
    for (const TerminalId terminal : is_used.ids()) {
        if (!is_used[terminal]) lexicon_.unused.push_back(terminal);
    }
}

std::vector<TokenRuleId> LexiconResolver::patterns_in_order(LexerStateId state) const {
    // As in PLY, rules with code come first, in written order, and then longer patterns before
    // shorter ones. A lower rank is tried earlier.
    const auto rank = [&](TokenRuleId id) -> std::ptrdiff_t {
        const TokenRule& rule = lexicon_.rules[id];
        if (rule.definition && ranks_as_callback(definition_.tokens[*rule.definition]))
            return PTRDIFF_MIN;
        return -std::ranges::count(rule.text, false, is_continuation_byte);
    };
    std::vector<TokenRuleId> order;
    const auto append = [&](const std::vector<TokenRuleId>& rules) {
        const auto added = order.insert(order.end(), rules.begin(), rules.end());
        std::ranges::stable_sort(added, order.end(), {}, rank);
    };
    append(own_[state].rules);
    if (lexicon_.states[state].kind == inclusive) {
        std::vector<TokenRuleId> inherited;
        std::ranges::set_difference(own_[initial_lexer_state].rules, own_[state].rules,
                                    std::back_inserter(inherited));
        append(inherited);
    }
    if (lexicon_.match != Match::ply) std::ranges::sort(order);
    return order;
}

Lexicon LexiconResolver::finish(const Grammar& grammar) && {
    std::set<TerminalId> made_otherwise;
    for (const TokenRuleId literal : literals_)
        made_otherwise.insert(*lexicon_.rules[literal].terminal);
    for (const SymbolName& token : definition_.declared_tokens)
        made_otherwise.insert(symbols_.terminal(token));
    std::vector<TokenRuleId> quoted;
    for (const TerminalId id : grammar.terminals.ids()) {
        const Terminal& terminal = grammar.terminals[id];
        if (!terminal.quoted || terminal.name.size() <= 2 || made_otherwise.contains(id)) continue;
        quoted.push_back(
            lexicon_.rules.add({.kind = TokenRule::Kind::quoted,
                                .name = terminal.name,
                                .text = terminal.name.substr(1, terminal.name.size() - 2),
                                .place = terminal.place,
                                .terminal = id}));
    }
    for (const LexerStateId id : lexicon_.states.ids()) {
        LexerState& state = lexicon_.states[id];
        const bool inherits = state.kind == inclusive;
        state.ignored =
            own_[id].ignored.value_or(inherits ? own_.front().ignored.value_or("") : "");
        state.rules = patterns_in_order(id);
        if (inherits) state.rules.insert(state.rules.end(), quoted.begin(), quoted.end());
        state.rules.insert(state.rules.end(), literals_.begin(), literals_.end());
    }
    ignore_case_of_texts();
    add_brackets(grammar);
    add_contextual(grammar);
    add_after_rules(grammar);
    lexicon_.terminal_count = grammar.terminals.size();
    return std::move(lexicon_);
}

}  // namespace plyx::detail
