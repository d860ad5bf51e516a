#include "grammar/resolve.hpp"

#include <algorithm>
#include <utility>

#include "grammar/allowed_warnings.hpp"
#include "grammar/analysis.hpp"
#include "grammar/cycle_check.hpp"
#include "grammar/hints.hpp"
#include "grammar/idle_names.hpp"
#include "grammar/inclusion.hpp"
#include "grammar/inlining.hpp"
#include "grammar/lexer_slips.hpp"
#include "grammar/lexicon_resolver.hpp"
#include "grammar/lowering.hpp"
#include "grammar/precedence.hpp"
#include "grammar/rule_names.hpp"

namespace plyx::detail {

Language resolve(const Definition& definition, const BuildLimits& limits,
                 Diagnostics& diagnostics) {
    allow_warnings(definition.allowed, diagnostics);
    for (const Diagnostic& warning : definition.file_warnings) diagnostics.repeat(warning);
    check_parts(definition, diagnostics);
    warn_of_stray_pieces(definition, diagnostics);
    Language language;
    Grammar& grammar = language.grammar;
    grammar.algorithm = definition.algorithm.value_or(Algorithm::lalr);
    grammar.compat_ply = definition.compat_ply;
    grammar.expect = definition.expect;
    grammar.bison = definition.bison;

    SymbolTable symbols(grammar, diagnostics);
    LexiconResolver tokens(definition, symbols, diagnostics);
    for (const SymbolName& name : definition.later_tokens) symbols.terminal(name);
    const Instantiated alternatives = instantiate(definition, symbols, diagnostics);
    RuleNames names(definition, alternatives, symbols, grammar, diagnostics);
    names.add_starts();
    const RuleSources sources =
        lower_alternatives(alternatives, limits.expansions, symbols, grammar, diagnostics);
    index_rules(grammar);
    add_precedence(definition, sources, symbols, grammar, diagnostics);
    names.add_display_names();
    language.lexicon = std::move(tokens).finish(grammar);
    warn_of_lexer_slips(definition, language, diagnostics);
    language.hints = resolve_hints(definition, language.lexicon, symbols, diagnostics);
    if (grammar.starts.empty()) {
        grammar.rules.clear();
        index_rules(grammar);
        return language;
    }

    warn_of_idle_terminals(definition, language, diagnostics);
    const bool has_sentences = remove_useless(grammar, diagnostics);
    mark_nullable(grammar);
    for (DisplayedRule& rule : grammar.displayed)
        rule.first = first_terminals(grammar, rule.symbol);
    expand_inline_rules(grammar, limits.expansions, diagnostics);
    mark_lists(grammar);
    // What has grown past a limit is too large to build tables of, only to find more errors.
    const bool is_small = std::ranges::count(diagnostics.all(), "limit", &Diagnostic::code) == 0;
    language.grammar_is_sound = check_cycles(grammar, diagnostics) && has_sentences && is_small;
    return language;
}

}  // namespace plyx::detail
