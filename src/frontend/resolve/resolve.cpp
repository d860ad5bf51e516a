#include "frontend/resolve/resolve.hpp"

#include <algorithm>
#include <utility>

#include "frontend/resolve/allowed_warnings.hpp"
#include "frontend/resolve/analysis.hpp"
#include "frontend/resolve/conditions.hpp"
#include "frontend/resolve/hints.hpp"
#include "frontend/resolve/inclusion.hpp"
#include "frontend/resolve/inlining.hpp"
#include "frontend/resolve/lexicon_resolver.hpp"
#include "frontend/resolve/lint.hpp"
#include "frontend/resolve/lowering.hpp"
#include "frontend/resolve/name_directives.hpp"
#include "frontend/resolve/precedence.hpp"
#include "frontend/resolve/preference.hpp"
#include "frontend/resolve/rule_names.hpp"
#include "frontend/resolve/wildcards.hpp"

namespace plyx::detail {

Language resolve(const Definition& definition, const BuildLimits& limits,
                 Diagnostics& diagnostics) {
    allow_warnings(definition.allowed, diagnostics);
    for (const Diagnostic& warning : definition.file_warnings) diagnostics.repeat(warning);
    for (const Word& todo : definition.todos) {
        diagnostics.error(todo.place, "todo", todo.text)
            .notes.emplace_back("delete this `%todo` line once that is dealt with");
    }
    check_parts(definition, diagnostics);
    warn_of_stray_pieces(definition, diagnostics);
    Language language;
    Grammar& grammar = language.grammar;
    grammar.algorithm = definition.algorithm.value_or(Algorithm::lalr);
    set_preference(definition, grammar, diagnostics);
    grammar.compat_ply = definition.compat_ply;
    grammar.expect = definition.expect;
    grammar.bison = definition.bison;

    SymbolTable symbols(grammar, diagnostics);
    LexiconResolver tokens(definition, symbols, diagnostics);
    for (const SymbolName& name : definition.later_tokens) symbols.terminal(name);
    Instantiated alternatives = instantiate(definition, symbols, diagnostics);
    expand_wildcards(alternatives, symbols, grammar, diagnostics);
    RuleNames names(definition, alternatives, symbols, grammar, diagnostics);
    names.add_starts();
    check_conditions(alternatives, symbols, grammar, diagnostics);
    const RuleSources sources = lower_alternatives(
        alternatives, definition.precedence, limits.expansions, symbols, grammar, diagnostics);
    index_rules(grammar);
    add_precedence(definition, sources, symbols, grammar, diagnostics);
    names.add_display_names();
    language.lexicon = std::move(tokens).finish(grammar);
    lint_token_rules(definition, language, diagnostics);
    language.hints = resolve_hints(definition, language.lexicon, symbols, diagnostics);
    language.names = resolve_name_directives(definition, symbols, diagnostics);
    if (grammar.starts.empty()) {
        grammar.rules.clear();
        index_rules(grammar);
        return language;
    }

    warn_of_unused_terminals(definition, language, diagnostics);
    const bool has_sentences = remove_useless(grammar, diagnostics);
    mark_nullable(grammar);
    for (DisplayedRule& rule : grammar.displayed)
        rule.first = first_terminals(grammar, rule.symbol);
    expand_inline_rules(grammar, limits.expansions, diagnostics);
    mark_lists(grammar);
    note_conditions(grammar);
    // Tables are built even after an error, to find more errors. That would take too long for a
    // grammar that has grown past a limit.
    const bool is_small = std::ranges::count(diagnostics.all(), "limit", &Diagnostic::code) == 0;
    language.grammar_is_sound = check_cycles(grammar, diagnostics) && has_sentences && is_small;
    return language;
}

}  // namespace plyx::detail
