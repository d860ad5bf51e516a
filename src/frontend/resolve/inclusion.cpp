#include "frontend/resolve/inclusion.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

void include_lexicon(Definition& whole, Definition& part) {
    for (PieceDefinition& piece : part.pieces) piece.is_used = true;
    move_to_end(whole.states, part.states);
    move_to_end(whole.tokens, part.tokens);
    move_to_end(whole.pieces, part.pieces);
    move_to_end(whole.error_handlers, part.error_handlers);
    move_to_end(whole.eof_handlers, part.eof_handlers);
    move_to_end(whole.literals, part.literals);
    move_to_end(whole.declared_tokens, part.declared_tokens);
    move_to_end(whole.later_tokens, part.later_tokens);
    move_to_end(whole.eof_rules, part.eof_rules);
    move_to_end(whole.after_rules, part.after_rules);
    move_to_end(whole.nocase, part.nocase);
    move_to_end(whole.reserved, part.reserved);
    if (part.flags) move_to_end(whole.flags ? *whole.flags : whole.flags.emplace(), *part.flags);
    if (!whole.match) whole.match = part.match;
    if (!whole.indent) whole.indent = std::move(part.indent);
    if (whole.brackets && part.brackets) {
        move_to_end(whole.brackets->terminals, part.brackets->terminals);
    } else if (part.brackets) {
        whole.brackets = std::move(part.brackets);
    }
    whole.nocase_all = whole.nocase_all || part.nocase_all;
    whole.contextual = whole.contextual || part.contextual;
}

void include_grammar(Definition& whole, Definition& part) {
    move_to_end(whole.alternatives, part.alternatives);
    move_to_end(whole.precedence, part.precedence);
    move_to_end(whole.kept, part.kept);
    move_to_end(whole.inlined, part.inlined);
    move_to_end(whole.names, part.names);
    move_to_end(whole.allowed, part.allowed);
    move_to_end(whole.todos, part.todos);
    move_to_end(whole.file_warnings, part.file_warnings);
    // The last name or hint for a symbol holds, so those of `whole` must come after the others.
    move_to_end(part.display_names, whole.display_names);
    whole.display_names = std::move(part.display_names);
    whole.highlights.insert(whole.highlights.begin(), part.highlights.begin(),
                            part.highlights.end());
    whole.outlined.insert(whole.outlined.begin(), part.outlined.begin(), part.outlined.end());
    if (!whole.algorithm) {
        whole.algorithm = part.algorithm;
        whole.bison.glr_on_ielr = part.bison.glr_on_ielr;
    }
    if (!whole.prefers_first) whole.prefers_first = part.prefers_first;
    whole.uses_last_terminal = whole.uses_last_terminal && part.uses_last_terminal;
    whole.compat_ply = whole.compat_ply || part.compat_ply;
}

class ClashFinder {
public:
    ClashFinder(const Definition& definition, Diagnostics& diagnostics)
        : definition_(definition), diagnostics_(diagnostics) {}

    void define(std::string_view key, const Word& name, std::size_t part) {
        std::map<std::size_t, const Word*>& definers = definers_[key];
        if (!definers.emplace(part, &name).second) return;
        for (const auto& [other, earlier] : definers) {
            if (other == part) continue;
            const bool is_outer = other < part && holds(other, part);
            if ((!is_outer && extends(part, key)) || (!holds(part, other) && extends(other, key)))
                continue;
            return is_outer ? report(*earlier, name) : report(name, *earlier);
        }
    }

    void check_is_defined(const Word& name) {
        if (definers_.contains(without_token_prefix(name.text)) || definers_.contains(name.text))
            return;
        diagnostics_.error(name.place, "undefined",
                           compose("'{}' is extended but never defined", name.text));
    }

private:
    std::size_t includer_of(std::size_t part) const { return definition_.parts[part - 1].includer; }

    bool holds(std::size_t outer, std::size_t part) const {
        return holds_part(definition_, outer, part);
    }

    // Whether `part`, or a grammar that includes it, lists the name in `%extend`.
    bool extends(std::size_t part, std::string_view key) const {
        const auto is_key = [&](const Word& name) {
            return name.text == key || without_token_prefix(name.text) == key;
        };
        for (; part != 0; part = includer_of(part)) {
            if (std::ranges::any_of(definition_.parts[part - 1].extended, is_key)) return true;
        }
        return std::ranges::any_of(definition_.extended, is_key);
    }

    void report(const Word& name, const Word& included) {
        diagnostics_
            .error(name.place, "redefined",
                   compose("'{}' is defined by an included grammar too ({})", name.text,
                           included.place.file_and_line()))
            .notes.push_back(
                compose("write `%extend {}` to add to it, or `%override {}` to replace it",
                        name.text, name.text));
    }

    const Definition& definition_;
    Diagnostics& diagnostics_;
    std::map<std::string_view, std::map<std::size_t, const Word*>> definers_;  // by name and part
};

}  // namespace

void include(Definition& whole, Definition part) {
    const std::size_t number = whole.parts.size() + 1;
    for (Alternative& alternative : part.alternatives) alternative.part += number;
    for (TokenDefinition& token : part.tokens) token.part += number;
    for (IncludedPart& inner : part.parts) inner.includer += number;
    whole.parts.push_back(
        {0, std::move(part.extended), std::move(part.starts), std::move(part.overridden)});
    move_to_end(whole.parts, part.parts);
    include_lexicon(whole, part);
    include_grammar(whole, part);
}

bool holds_part(const Definition& definition, std::size_t outer, std::size_t part) {
    while (part > outer) part = definition.parts[part - 1].includer;
    return part == outer;
}

void check_parts(const Definition& definition, Diagnostics& diagnostics) {
    if (definition.parts.empty() && definition.extended.empty()) return;
    ClashFinder finder(definition, diagnostics);
    for (const TokenDefinition& token : definition.tokens) {
        const std::string_view name = without_token_prefix(token.name.text);
        // Sets of ignored characters add up.
        if (name != "ignore" && !name.ends_with("_ignore"))
            finder.define(name, token.name, token.part);
    }
    for (const Alternative& alternative : definition.alternatives) {
        finder.define(alternative.lhs.text, alternative.lhs, alternative.part);
        if (alternative.part != 0) diagnostics.allow("unreachable", alternative.lhs.text);
    }
    for (const Word& name : definition.extended) finder.check_is_defined(name);
}

}  // namespace plyx::detail
