#include "front/front.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <utility>

#include "api/builder.hpp"
#include "api/spec_data.hpp"
#include "findings/lexer_findings.hpp"
#include "findings/meetings.hpp"
#include "findings/parser_findings.hpp"
#include "grammar/resolve.hpp"
#include "notation/registrations.hpp"
#include "tables/stored_language.hpp"

namespace plyx::detail {
namespace {

void check_has_rules(const Definition& definition, const Goal& goal, Diagnostics& diagnostics) {
    const bool has_tokens = !definition.tokens.empty() || !definition.literals.empty();
    if (goal.kind == Goal::Kind::lexer || (goal.kind == Goal::Kind::tables && has_tokens)) return;
    if (definition.alternatives.empty() && diagnostics.error_count() == 0) {
        report_no_rules(definition.place, diagnostics);
    }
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
    Meetings meetings(language.grammar, tables.parser);
    report_lexer_findings(language, tables.lexer, std::bind_front(&Meetings::can_meet, &meetings),
                          diagnostics);
    if (!language.grammar.rules.empty()) {
        report_parser_findings(language.grammar, tables.parser, diagnostics);
    }
}

}  // namespace

std::shared_ptr<const Built> build_from_log(const SpecData& spec, const Goal& goal,
                                            const BuildOptions& options) {
    Diagnostics diagnostics;
    auto [definition, bindings] = replay(spec.log, diagnostics);
    if (!options.start.empty()) {
        const Place& asker = goal.place.document ? goal.place : definition.place;
        definition.asked_start = {options.start, asker.quoting(options.start)};
    }
    check_has_rules(definition, goal, diagnostics);
    Language language = resolve(definition, options.limits, diagnostics);
    if (!goal.heeds_expect) language.grammar.expect.reset();
    // Linked tables are those of the whole language.
    if (goal.kind == Goal::Kind::lexer && options.tables == nullptr) {
        drop_productions(language.grammar);
    }
    BoundCode code =
        bind_code(SpecCode(spec, bindings), language, goal, options.start, diagnostics);

    const TableKey key = table_key(language);
    auto [tables, origin] = find_tables(definition, language, key, options, diagnostics);
    diagnostics.throw_errors();
    report_findings(language, tables, diagnostics);
    diagnostics.throw_errors();
    return assemble({std::move(language), std::move(tables), std::move(code), definition.place, key,
                     origin, diagnostics.all(), &all_tree_parts},
                    goal, options);
}

std::string linkable_bytes(const SpecData& spec, const Built& built, const BuildLimits& limits) {
    if (std::ranges::count(spec.log, Registration::Kind::file, &Registration::kind) != 0) {
        return serialize(built.tables, built.key);
    }
    const Log log = without_places(spec.log);
    Diagnostics diagnostics;
    const auto [definition, bindings] = replay(log, diagnostics);
    StoredLanguage stored{resolve(definition, limits, diagnostics), bindings, definition.place};
    report_findings(stored.language, built.tables, diagnostics);
    stored.warnings = diagnostics.all();
    const std::string language = encode_language(stored, log);
    if (!decode_language(language, spec.log)) {
        throw std::logic_error("plyx cannot read the language that it has just stored");
    }
    return serialize(built.tables, built.key, language);
}

}  // namespace plyx::detail
