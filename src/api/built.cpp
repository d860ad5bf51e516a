#include "api/built.hpp"

#include <utility>

#include "api/bind_actions.hpp"
#include "api/bind_tokens.hpp"
#include "api/builder.hpp"
#include "api/spec_data.hpp"
#include "tables/stored_language.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

// Null, unless the linked tables were generated from a log like this one, and have the start.
std::shared_ptr<const Built> build_from_tables(const SpecData& spec, const Goal& goal,
                                               const BuildOptions& options) {
    const auto file = open_table_file(options.tables->bytes());
    auto stored = file ? decode_language(file->language, spec.log) : std::nullopt;
    auto tables = stored ? decode_tables(*file, stored->language) : std::nullopt;
    if (!tables) return nullptr;
    if (!options.start.empty() && !stored->language.grammar.find_start(options.start))
        return nullptr;
    const TreeParts* tree_parts = goal.tree_parts != nullptr ? goal.tree_parts : spec.tree_parts;
    if (tree_parts == nullptr && stored->language.grammar.algorithm == Algorithm::glr)
        return nullptr;

    Diagnostics diagnostics;
    BoundCode code;
    if (goal.runs_parser() && stored->language.grammar.rules.empty()) {
        report_no_rules(stored->place, diagnostics);
    } else {
        code = bind_code(SpecCode(spec, stored->bindings), stored->language, goal, options.start,
                         diagnostics);
    }
    diagnostics.throw_errors();
    return assemble(
        {std::move(stored->language), std::move(*tables), std::move(code), stored->place, file->key,
         Origin::linked, std::move(stored->warnings), tree_parts},
        goal, options);
}

}  // namespace

std::shared_ptr<const Built> build(const SpecData& spec, const Goal& goal,
                                   const BuildOptions& options) {
    if (options.tables != nullptr) {
        if (auto built = build_from_tables(spec, goal, options)) return built;
    }
    const Builder* builder = linked_builder();
    if (builder != nullptr) return builder->build_from_log(spec, goal, options);
    if (spec.build_from_log != nullptr) return spec.build_from_log(spec, goal, options);
    Diagnostics diagnostics;
    report_no_tables(spec.log.front().text, options, diagnostics);
    throw GrammarError(diagnostics.all());
}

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

void report_no_rules(const Place& place, Diagnostics& diagnostics) {
    diagnostics.error(place, "no-rules", "a parser needs at least one production");
}

BoundCode bind_code(const SpecCode& code, const Language& language, const Goal& goal,
                    std::string_view start, Diagnostics& diagnostics) {
    const bool runs_actions = goal.kind == Goal::Kind::values;
    BoundCode bound{bind_tokens(code, language, diagnostics),
                    find_env(code, runs_actions, diagnostics)};
    if (runs_actions) {
        bound.rules = bind_actions(code, language.grammar, bound.tokens,
                                   {goal.result, goal.place, start}, diagnostics);
    }
    return bound;
}

std::shared_ptr<const Built> assemble(Parts parts, const Goal& goal, const BuildOptions& options) {
    const Builder* builder = linked_builder();
    const auto built = std::make_shared<Built>(
        std::move(parts.language), std::move(parts.tables),
        builder != nullptr ? builder->make_backtracker : Built::backtracker_of(*options.tables),
        parts.origin == Origin::linked ? Built::code_of(*options.tables) : nullptr,
        goal.kind == Goal::Kind::tree && options.trivia);
    built->place = parts.place;
    built->only_start = options.start;
    built->key = parts.key;
    built->tree_parts = parts.tree_parts;
    built->origin = parts.origin;
    built->warnings = std::move(parts.warnings);
    built->tokens = std::move(parts.code.tokens);
    built->env = std::move(parts.code.env);
    if (goal.kind == Goal::Kind::tree) {
        built->bind_tree(options.raw_tree ? TreeKind::raw : TreeKind::compact);
    } else if (goal.kind == Goal::Kind::values) {
        built->bind_actions(std::move(parts.code.rules));
    }
    return built;
}

}  // namespace plyx::detail
