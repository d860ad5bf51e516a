#include "notation/registrations.hpp"

#include <algorithm>
#include <utility>

#include "notation/notation.hpp"
#include "text/compose.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

bool same_symbol(const SymbolName& a, const SymbolName& b) {
    return a.text == b.text && a.quoted == b.quoted;
}

bool same_sequence(const Sequence& left, const Sequence& right) {
    return std::ranges::equal(left, right, [](const Item& a, const Item& b) {
        return a.kind == b.kind && same_symbol(a.symbol, b.symbol) &&
               std::ranges::equal(a.choices, b.choices, same_sequence) &&
               same_sequence(a.operand, b.operand) && same_sequence(a.separator, b.separator);
    });
}

Word word_of(const Place& text) {
    return {std::string(text.text()), text};
}

TokenAction::Kind token_action_called(std::string_view name) {
    using enum TokenAction::Kind;
    if (name == "discard") return discard;
    if (name == "type") return type;
    if (name == "begin") return begin;
    if (name == "push") return push;
    return name == "pop" ? pop : emit;
}

class Replayer {
public:
    Replayer(const Log& log, Diagnostics& diagnostics) : log_(log), diagnostics_(diagnostics) {}

    Replayed run() && {
        for (const EntryId id : log_.ids()) {
            apply(id, log_[id]);
            // What a file or a directive adds has no code.
            bindings_.tokens.resize(definition_.tokens.size());
            bindings_.callbacks.resize(definition_.tokens.size());
            bindings_.error_handlers.resize(definition_.error_handlers.size());
            bindings_.eof_handlers.resize(definition_.eof_handlers.size());
            bindings_.actions.resize(definition_.alternatives.size());
        }
        return {std::move(definition_), std::move(bindings_)};
    }

private:
    void apply(EntryId id, const Registration& entry) {
        using Kind = Registration::Kind;
        const Place& text = entry.text;
        switch (entry.kind) {
            case Kind::spec:
                definition_.place = text;
                break;
            case Kind::file:
                definition_ = *entry.loaded;
                break;
            case Kind::directive:
                add_directive(id, entry);
                break;
            case Kind::token:
                definition_.tokens.push_back({.name = word_of(text),
                                              .pattern = entry.pattern,
                                              .has_callback = entry.has_code});
                bindings_.tokens.emplace_back(id);
                bindings_.callbacks.push_back(entry.has_code ? std::optional(id) : std::nullopt);
                break;
            case Kind::callback:
                attach_callback(id, text);
                break;
            case Kind::token_states:
                token_of(id).states = read_names(text, diagnostics_);
                break;
            case Kind::keyword:
                token_of(id).keywords.push_back(
                    {word_of(text), entry.word, static_cast<KeywordCase>(entry.number)});
                break;
            case Kind::token_action:
                token_of(id).actions.push_back({token_action_called(entry.word), word_of(text)});
                break;
            case Kind::literals:
                definition_.literals.push_back(word_of(text));
                break;
            case Kind::state:
                for (Word& name : read_names(text, diagnostics_)) {
                    definition_.states.push_back(
                        {std::move(name), static_cast<StateKind>(entry.number)});
                }
                break;
            case Kind::error_handler:
                definition_.error_handlers.push_back({read_names(text, diagnostics_), text});
                bindings_.error_handlers.emplace_back(id);
                break;
            case Kind::eof_handler:
                definition_.eof_handlers.push_back({read_names(text, diagnostics_), text});
                bindings_.eof_handlers.emplace_back(id);
                break;
            case Kind::rule:
                for (Alternative& alternative : read_docstring(text, diagnostics_)) {
                    definition_.alternatives.add(std::move(alternative));
                    bindings_.actions.add(entry.has_code ? std::optional(id) : std::nullopt);
                }
                break;
            case Kind::action:
                for (const Alternative& restated : read_docstring(text, diagnostics_)) {
                    attach_action(id, restated);
                }
                break;
            case Kind::expect:
                definition_.expect = {entry.number, text};
                break;
        }
    }

    TokenDefinition& token_of(EntryId addition) {
        const std::optional rule = EntryId(addition.index - log_[addition].distance);
        const auto& entries = bindings_.tokens;
        const auto found = std::find(entries.rbegin(), entries.rend(), rule);
        return definition_.tokens[static_cast<std::size_t>(entries.rend() - found) - 1];
    }

    void add_directive(EntryId id, const Registration& entry) {
        // A call replaces the start symbols, where a `%start` adds to them.
        if (entry.word == "start") definition_.starts.clear();
        const std::vector<SymbolName>& declared = definition_.declared_tokens;
        const std::size_t first_new = declared.size();
        read_directive(entry.word, entry.text, definition_, diagnostics_);
        for (std::size_t i = first_new; i < declared.size(); ++i) {
            bindings_.declared.push_back({declared[i].text, declared[i].place, id});
        }
    }

    void attach_callback(EntryId id, const Place& name) {
        const std::string_view wanted = without_token_prefix(name.text());
        std::vector<std::string_view> names;
        for (std::size_t i = 0; i < definition_.tokens.size(); ++i) {
            TokenDefinition& token = definition_.tokens[i];
            if (names.emplace_back(without_token_prefix(token.name.text)) != wanted) continue;
            if (const auto earlier = std::exchange(bindings_.callbacks[i], id)) {
                diagnostics_.error(name, "two-actions",
                                   "this token rule has a callback already, from " +
                                       log_[*earlier].text.file_and_line());
            }
            token.has_callback = token.callback_came_later = true;
        }
        if (std::ranges::count(names, wanted) != 0) return;
        Diagnostic& error = diagnostics_.error(
            name, "no-such-rule",
            compose("there is no token rule '{}' to give a callback to", name.text()));
        if (const auto meant = near_miss(wanted, names))
            error.notes.push_back(compose("did you mean '{}'?", *meant));
    }

    void attach_action(EntryId id, const Alternative& restated) {
        const auto& alternatives = definition_.alternatives;
        const auto found = std::ranges::find_if(alternatives, [&](const Alternative& alternative) {
            return alternative.lhs.text == restated.lhs.text &&
                   same_sequence(alternative.items, restated.items);
        });
        if (found == alternatives.end()) {
            report_no_alternative(restated);
            return;
        }
        const AlternativeId alternative(static_cast<std::size_t>(found - alternatives.begin()));
        if (const auto earlier = std::exchange(bindings_.actions[alternative], id)) {
            diagnostics_.error(restated.place, "two-actions",
                               "this alternative has an action already, from " +
                                   log_[*earlier].text.file_and_line());
        }
    }

    void report_no_alternative(const Alternative& restated) {
        Diagnostic& error = diagnostics_.error(
            restated.place, "no-such-rule",
            compose("'{}' has no such alternative to give an action to", restated.lhs.text));
        for (const Alternative& other : definition_.alternatives) {
            if (other.lhs.text != restated.lhs.text) continue;
            error.notes.push_back(
                compose("{}: it has `{}`", other.place.file_and_line(), other.place.text()));
        }
    }

    const Log& log_;
    Diagnostics& diagnostics_;
    Definition definition_;
    Bindings bindings_;
};

}  // namespace

Replayed replay(const Log& log, Diagnostics& diagnostics) {
    return Replayer(log, diagnostics).run();
}

}  // namespace plyx::detail
