#include "frontend/syntax/registrations.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "frontend/resolve/inclusion.hpp"
#include "frontend/syntax/attachments.hpp"
#include "frontend/syntax/notation.hpp"
#include "frontend/syntax/overrides.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

Word word_of(const Place& text) {
    return {std::string(text.text()), text};
}

class Replayer {
public:
    Replayer(const Log& log, Diagnostics& diagnostics) : log_(log), diagnostics_(diagnostics) {}

    Replayed run() && {
        for (std::size_t next = 0; next < log_.size();) {
            const EntryId id(next++);
            if (log_[id].kind == Registration::Kind::include && is_repeated(id)) {
                next += log_[id].number;
            } else {
                apply(id, log_[id]);
            }
            // What a file or a directive adds has no code.
            bindings_.tokens.resize(definition_.tokens.size());
            bindings_.callbacks.resize(definition_.tokens.size());
            bindings_.error_handlers.resize(definition_.error_handlers.size());
            bindings_.eof_handlers.resize(definition_.eof_handlers.size());
            bindings_.actions.resize(definition_.alternatives.size());
            while (!includers_.empty() && includers_.back().resumes_at == next) end_include();
        }
        Replayed whole{std::move(definition_), std::move(bindings_)};
        const Overrides overrides(whole.definition, diagnostics_);
        attach_code(log_, attachments_, overrides, whole, diagnostics_);
        overrides.apply(whole);
        return whole;
    }

private:
    // A Spec that waits while one that it includes is read.
    struct Includer {
        Definition definition;
        Bindings bindings;
        std::size_t resumes_at;
        std::size_t attachment_count;  // before the include
    };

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
            case Kind::token_states:
                token_of(id).states = read_names(text, diagnostics_);
                break;
            case Kind::keyword:
                token_of(id).keywords.push_back(
                    {word_of(text), entry.word, static_cast<KeywordCase>(entry.number)});
                break;
            case Kind::token_action:
                token_of(id).actions.push_back(
                    {TokenAction::kind_named(entry.word), word_of(text)});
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
            case Kind::callback:
            case Kind::rule_type:
                attachments_.push_back({id});
                break;
            case Kind::include:
                includers_.push_back({std::exchange(definition_, {}), std::exchange(bindings_, {}),
                                      id.index + entry.number + 1, attachments_.size()});
                break;
            case Kind::included_file:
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
        std::vector<SymbolName>& declared = definition_.declared_tokens;
        const std::size_t first_new = declared.size();
        read_directive(entry.word, entry.text, definition_, diagnostics_);
        for (std::size_t i = first_new; i < declared.size(); ++i) {
            bindings_.declared.push_back({declared[i].text, declared[i].place, id});
        }
        // New names for a loaded file are numbered last: see `Definition::later_tokens`.
        if (log_.front().kind != Registration::Kind::file) return;
        const auto names =
            std::stable_partition(declared.begin() + static_cast<std::ptrdiff_t>(first_new),
                                  declared.end(), std::mem_fn(&SymbolName::quoted));
        definition_.later_tokens.insert(definition_.later_tokens.end(), names, declared.end());
        declared.erase(names, declared.end());
    }

    // A Spec is included only once, like a file. Two Specs are the same if the same lines of C++
    // made them with the same arguments.
    bool is_repeated(EntryId first) {
        std::string written;
        for (std::size_t i = 1; i <= log_[first].number; ++i) {
            const Registration& entry = log_[EntryId(first.index + i)];
            written += compose("{}\n{}\n{}\n{}\n{}\n", entry.text.file_and_line(),
                               entry.text.text(), entry.pattern.text(), entry.word, entry.number);
        }
        return !included_.insert(std::move(written)).second;
    }

    void end_include() {
        Includer& outer = includers_.back();
        for (Attachment& inner : std::span(attachments_).subspan(outer.attachment_count))
            inner.part += outer.definition.parts.size() + 1;
        include(outer.definition, std::move(definition_));
        move_to_end(outer.bindings.tokens, bindings_.tokens);
        move_to_end(outer.bindings.callbacks, bindings_.callbacks);
        move_to_end(outer.bindings.error_handlers, bindings_.error_handlers);
        move_to_end(outer.bindings.eof_handlers, bindings_.eof_handlers);
        move_to_end(outer.bindings.actions, bindings_.actions);
        move_to_end(outer.bindings.declared, bindings_.declared);
        definition_ = std::move(outer.definition);
        bindings_ = std::move(outer.bindings);
        includers_.pop_back();
    }

    const Log& log_;
    Diagnostics& diagnostics_;
    Definition definition_;
    Bindings bindings_;
    std::vector<Includer> includers_;
    std::set<std::string> included_;
    std::vector<Attachment> attachments_;  // applied last, when all rules are known
};

}  // namespace

Replayed replay(const Log& log, Diagnostics& diagnostics) {
    return Replayer(log, diagnostics).run();
}

}  // namespace plyx::detail
