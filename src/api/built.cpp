#include "api/built.hpp"

#include "api/bind_actions.hpp"
#include "api/bind_tokens.hpp"
#include "api/spec_data.hpp"
#include "findings/lexer_findings.hpp"
#include "grammar/resolve.hpp"
#include "lr/parser_builder.hpp"
#include "lr/parser_findings.hpp"
#include "notation/registrations.hpp"
#include "regex/lexer_builder.hpp"
#include "tables/cache.hpp"
#include "tree/tree_builder.hpp"

namespace plyx::detail {
namespace {

struct FoundTables {
    TableSet tables;
    Origin origin;
};

TableSet build_tables(const Language& language, const BuildOptions& options,
                      Diagnostics& diagnostics) {
    TableSet tables{.lexer = build_lexer_tables(language.lexicon, options, diagnostics)};
    if (language.grammar_is_sound && !language.grammar.rules.empty()) {
        tables.parser = build_parser_tables(language.grammar, options, diagnostics);
    }
    return tables;
}

bool is_usable(const std::optional<TableSet>& loaded, const Language& language) {
    Diagnostics endless;
    if (loaded) check_reductions_end(language.grammar, loaded->parser, endless);
    return loaded && endless.error_count() == 0;
}

FoundTables find_tables(const Language& language, TableKey key, const BuildOptions& options,
                        const Place& place, Diagnostics& diagnostics) {
    // Building is how the remaining errors are found.
    if (diagnostics.error_count() > 0) {
        return {build_tables(language, options, diagnostics), Origin::built};
    }
    if (options.tables != nullptr) {
        if (auto linked = deserialize(options.tables->bytes(), key, language);
            is_usable(linked, language)) {
            return {std::move(*linked), Origin::linked};
        }
        diagnostics
            .warning(place, "stale-tables",
                     "the linked tables are not used: they are from another grammar or version")
            .notes.emplace_back("generate them again");
    }
    const auto directory = options.cache ? cache_directory(options.cache_dir) : std::nullopt;
    if (directory) {
        if (auto cached = load_cached(*directory, key, language); is_usable(cached, language)) {
            return {std::move(*cached), Origin::cache};
        }
    }
    TableSet tables = build_tables(language, options, diagnostics);
    if (directory && diagnostics.error_count() == 0) store_cached(*directory, key, tables);
    return {std::move(tables), Origin::built};
}

void check_goal(const Definition& definition, const Goal& goal, Diagnostics& diagnostics) {
    if (goal.kind == Goal::Kind::lexer) return;
    if (goal.kind == Goal::Kind::tables &&
        !(definition.tokens.empty() && definition.literals.empty()))
        return;
    if (definition.alternatives.empty() && diagnostics.error_count() == 0) {
        diagnostics.error(definition.place, "no-rules", "a parser needs at least one production");
    }
    if (goal.kind == Goal::Kind::values && definition.algorithm == Algorithm::glr) {
        diagnostics.error(goal.place, "algorithm", "GLR runs no actions: use `build_tree`");
    }
}

// The quoted terminals of the productions stay, since they are tokens.
void drop_productions(Grammar& grammar) {
    grammar.rules.clear();
    grammar.starts.clear();
    grammar.nonterminals.clear();
    grammar.expect.reset();
}

}  // namespace

std::shared_ptr<const Built> build(const SpecData& spec, const Goal& goal,
                                   const BuildOptions& options) {
    Diagnostics diagnostics;
    const auto [definition, bindings] = replay(spec.log, diagnostics);
    const SpecCode code(spec, bindings);
    const Place& place = definition.place;
    check_goal(definition, goal, diagnostics);
    Language language = resolve(definition, options.limits, diagnostics);
    if (!goal.heeds_expect) language.grammar.expect.reset();
    // Linked tables are those of the whole language.
    if (goal.kind == Goal::Kind::lexer && options.tables == nullptr) {
        drop_productions(language.grammar);
    }

    // These point into the grammar's vectors, whose elements stay in place when it is moved.
    TokenSemantics tokens = bind_tokens(code, language, diagnostics);
    EnvUse env = find_env(code, goal.kind == Goal::Kind::values, diagnostics);
    RuleSemantics rules;
    if (goal.kind == Goal::Kind::values) {
        rules = bind_actions(code, language.grammar, tokens, goal, diagnostics);
    }

    const TableKey key = table_key(language);
    auto [tables, origin] = find_tables(language, key, options, place, diagnostics);
    diagnostics.throw_errors();
    report_lexer_findings(language.lexicon, language.grammar, tables.lexer, diagnostics);
    if (!language.grammar.rules.empty()) {
        report_parser_findings(language.grammar, tables.parser, diagnostics);
    }
    diagnostics.throw_errors();

    const auto built = std::make_shared<Built>(
        std::move(language), std::move(tables), boost_backtracker,
        origin == Origin::linked ? Built::code_of(*options.tables) : nullptr);
    built->place = place;
    built->key = key;
    built->origin = origin;
    built->warnings = diagnostics.all();
    built->tokens = std::move(tokens);
    built->env = std::move(env);
    if (goal.kind == Goal::Kind::lexer || goal.kind == Goal::Kind::tables) return built;
    if (goal.kind == Goal::Kind::tree) {
        built->bind_tree(options.raw_tree ? TreeKind::raw : TreeKind::compact);
    } else {
        built->bind_actions(std::move(rules));
    }
    return built;
}

}  // namespace plyx::detail
