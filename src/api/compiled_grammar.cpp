#include "api/compiled_grammar.hpp"

#include <functional>
#include <utility>

#include "api/bind_actions.hpp"
#include "api/bind_tokens.hpp"
#include "api/builder.hpp"
#include "frontend/resolve/resolve.hpp"
#include "frontend/syntax/registrations.hpp"
#include "frontend/warnings/lexer_findings.hpp"
#include "frontend/warnings/parser_findings.hpp"
#include "runtime/parser/generated.hpp"
#include "runtime/tree/generated_actions.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

void report_no_tables(const Place& place, const BuildOptions& options, Diagnostics& diagnostics) {
    if (options.tables == nullptr) {
        diagnostics
            .error(place, "no-tables", "no tables are given, and plyx::runtime cannot build any")
            .notes.emplace_back("pass those of `plyx_generate` as `tables`, or link plyx::plyx");
    } else {
        Diagnostic& error = diagnostics.error(
            place, "stale-tables",
            "the linked tables are from another grammar or version, and plyx::runtime "
            "cannot build any");
        error.notes.emplace_back("generate them again, from the Spec as it is here");
        if (!options.start.empty())
            error.notes.push_back(compose("its `%start` must list '{}'", options.start));
    }
}

void check_has_rules(const Definition& definition, const Goal& goal, Diagnostics& diagnostics) {
    const bool has_tokens = !definition.tokens.empty() || !definition.literals.empty();
    if (goal.kind == Goal::Kind::lexer || (goal.kind == Goal::Kind::tables && has_tokens)) return;
    if (definition.alternatives.empty() && diagnostics.error_count() == 0) {
        diagnostics.error(definition.place, "no-rules", "a parser needs at least one production");
    }
}

void check_labels_of_names(const Language& language, Diagnostics& diagnostics) {
    if (language.names.empty() || language.grammar.rules.empty() || diagnostics.error_count() != 0)
        return;
    const NameRules checked(language, AstSchema(language.grammar), diagnostics);
}

// The quoted terminals of the productions stay, since they are tokens.
void drop_productions(Grammar& grammar) {
    grammar.rules.clear();
    grammar.starts.clear();
    grammar.nonterminals.clear();
    grammar.expect.reset();
}

FoundTables find_tables(const Definition& definition, const Language& language, const TableKey& key,
                        const BuildOptions& options, Diagnostics& diagnostics) {
    const bool is_sound = diagnostics.error_count() == 0;
    const bool tries_linked = is_sound && options.tables != nullptr;
    if (tries_linked) {
        auto linked = deserialize(options.tables->bytes(), key, language);
        if (linked) return {std::move(*linked), Origin::linked};
    }
    const Builder* builder = linked_builder();
    if (builder == nullptr) {
        if (is_sound) report_no_tables(definition.place, options, diagnostics);
        return {};
    }
    if (tries_linked) {
        diagnostics
            .warning(definition.place, "stale-tables",
                     "the linked tables are not used: they are from another grammar or version")
            .notes.emplace_back("generate them again");
    }
    return builder->find_tables(definition, language, key, options, diagnostics);
}

void report_findings(const Language& language, const TableSet& tables, Diagnostics& diagnostics) {
    report_lexer_findings(language, tables.lexer, diagnostics);
    if (!language.grammar.rules.empty()) {
        report_parser_findings(language.grammar, tables.parser, diagnostics);
    }
}

}  // namespace

CompiledGrammar::CompiledGrammar(Language resolved, TableSet table_set,
                                 MakeBacktracker make_backtracker, bool with_trivia)
    : Vocabulary(std::move(resolved)),
      tables(std::move(table_set)),
      matcher(language.lexicon, tables.lexer, make_backtracker, with_trivia),
      make_backtracker_(make_backtracker) {
    keeps_trivia = with_trivia;
}

CompiledGrammar::CompiledGrammar(const CompiledGrammar& model, Language resolved, bool with_trivia)
    : CompiledGrammar(std::move(resolved), model.tables, model.make_backtracker_, with_trivia) {
    place = model.place;
    only_start = model.only_start;
    tokens = model.tokens;
    if (model.env.is_for_lexer) env = model.env;
    env.has_lexer_feedback = false;
    generated_parser = model.generated_parser;
}

void CompiledGrammar::bind_actions(RuleSemantics semantics) {
    if (generated_parser != nullptr && (tree_kind || ast))
        use_generated_actions(*generated_parser, grammar(), semantics);
    program.emplace(grammar(), tables.parser, tables.lexer, tokens, std::move(semantics));
    if (generated_parser != nullptr &&
        fits(*generated_parser, *this, matcher, program->converters(), rules_with_control)) {
        program->use(*generated_parser);
    }
    if (tree_kind || grammar().algorithm != Algorithm::glr) return;
    tree_program_.emplace(grammar(), tables.parser, tables.lexer, tokens,
                          TreeBuilder::bind(grammar(), TreeKind::compact));
}

void CompiledGrammar::bind_tree(TreeKind kind) {
    tree_kind = kind;
    bind_actions(TreeBuilder::bind(grammar(), kind));
}

void CompiledGrammar::bind_ast(AstMaker::Deliver deliver) {
    bind_actions(TreeBuilder::bind(grammar(), ast.emplace(*this, deliver).schema()));
}

const std::shared_ptr<const CompiledGrammar>& CompiledGrammar::for_names() const {
    std::call_once(has_for_names_, [this] {
        const auto derived =
            std::make_shared<CompiledGrammar>(*this, language, /*with_trivia=*/true);
        derived->bind_ast(/*deliver=*/nullptr);
        Diagnostics reported_by_the_build;
        derived->name_rules.emplace(derived->language, derived->ast->schema(),
                                    reported_by_the_build);
        for_names_ = derived;
    });
    return for_names_;
}

const std::shared_ptr<const CompiledGrammar>& CompiledGrammar::recognizer() const {
    std::call_once(has_recognizer_, [this] {
        const auto derived = std::make_shared<CompiledGrammar>(*this, language);
        const Grammar& rules = derived->grammar();
        // An ambiguity is not a syntax error, but a GLR parser reports it as an error unless it
        // builds a tree.
        if (rules.algorithm == Algorithm::glr) {
            derived->bind_tree(TreeKind::compact);
        } else {
            RuleSemantics nothing{
                .layout = SlotLayout(std::vector<const ValueType*>(rules.symbol_count()))};
            for (const Rule& rule : rules.rules)
                nothing.calls.add({.rule = &rule, .symbol = rules.number(rule.lhs)});
            derived->bind_actions(std::move(nothing));
        }
        recognizer_ = derived;
    });
    return recognizer_;
}

std::shared_ptr<const CompiledGrammar> build(const SpecData& spec, const Goal& goal,
                                             const BuildOptions& options) {
    Diagnostics diagnostics;
    auto [definition, bindings] = replay(spec.log, diagnostics);
    if (!options.start.empty()) {
        const Place& asker = goal.place.document ? goal.place : definition.place;
        definition.asked_start = {options.start, asker.quoting(options.start)};
    }
    check_has_rules(definition, goal, diagnostics);
    Language language = resolve(definition, options.limits, diagnostics);
    check_labels_of_names(language, diagnostics);
    if (!goal.heeds_expect) language.grammar.expect.reset();
    // Linked tables are those of the whole language, so they fit only if its productions stay.
    if (goal.kind == Goal::Kind::lexer && options.tables == nullptr) {
        drop_productions(language.grammar);
    }

    // The bound code points into the grammar's vectors, whose elements stay put when it is moved.
    const SpecCode code(spec, bindings);
    const bool runs_actions = goal.kind == Goal::Kind::values;
    TokenSemantics tokens = bind_tokens(code, language, diagnostics);
    EnvUse env = find_env(code, runs_actions, diagnostics);
    RuleSemantics actions = {};
    if (runs_actions) {
        actions = bind_actions(code, language.grammar, tokens,
                               {goal.result, goal.place, options.start}, diagnostics);
    }

    const TableKey key = table_key(language);
    auto [tables, origin] = find_tables(definition, language, key, options, diagnostics);
    diagnostics.throw_errors();
    report_findings(language, tables, diagnostics);
    diagnostics.throw_errors();

    const Builder* builder = linked_builder();
    const auto compiled = std::make_shared<CompiledGrammar>(
        std::move(language), std::move(tables),
        builder != nullptr ? builder->make_backtracker
                           : CompiledGrammar::backtracker_of(*options.tables),
        options.trivia || goal.kind == Goal::Kind::ast);
    compiled->place = definition.place;
    compiled->only_start = options.start;
    compiled->key = key;
    compiled->origin = origin;
    if (origin == Origin::linked)
        compiled->generated_parser = CompiledGrammar::parser_of(*options.tables);
    compiled->warnings = diagnostics.all();
    compiled->tokens = std::move(tokens);
    compiled->env = std::move(env);
    if (runs_actions || goal.kind == Goal::Kind::tables)
        compiled->rules_with_control = find_rules_with_control(code, compiled->grammar());
    if (runs_actions) compiled->bind_actions(std::move(actions));
    if (goal.kind == Goal::Kind::tree) {
        compiled->bind_tree(options.raw_tree ? TreeKind::raw : TreeKind::compact);
    }
    if (goal.kind == Goal::Kind::ast) compiled->bind_ast(goal.deliver_ast);
    return compiled;
}

}  // namespace plyx::detail
