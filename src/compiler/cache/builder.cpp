#include "api/builder.hpp"

#include <unicode/uchar.h>

#include <utility>

#include "compiler/cache/cache.hpp"
#include "compiler/fixits/lexer_fixits.hpp"
#include "compiler/fixits/trials.hpp"
#include "compiler/lr/parser_builder.hpp"
#include "compiler/regex/lexer_builder.hpp"
#include "frontend/resolve/definition.hpp"
#include "support/text/character_escape.hpp"

namespace plyx::detail {
namespace {

TableSet build_tables(const Definition& definition, const Language& language,
                      const BuildOptions& options, Diagnostics& diagnostics) {
    TableSet tables;
    if (language.grammar_is_sound && !language.grammar.rules.empty()) {
        tables.parser = build_parser_tables(language.grammar, options, diagnostics);
    }
    NextTerminals next_terminals(language.grammar, tables.parser);
    tables.lexer = build_lexer_tables(language, next_terminals, options, diagnostics);
    if (diagnostics.error_count() == 0)
        tables.parser.fixits = find_fixits(definition, language.grammar, tables.parser, options);
    if (diagnostics.error_count() == 0) add_lexer_fixits(definition, language, tables, options);
    return tables;
}

FoundTables cached_or_built(const Definition& definition, const Language& language,
                            const TableKey& key, const BuildOptions& options,
                            Diagnostics& diagnostics) {
    // Building is how the remaining errors are found.
    const bool uses_cache = options.cache && diagnostics.error_count() == 0;
    const auto directory = uses_cache ? cache_directory(options.cache_dir) : std::nullopt;
    if (directory) {
        if (auto cached = load_cached(*directory, key, language)) {
            return {std::move(*cached), Origin::cache};
        }
    }
    TableSet tables = build_tables(definition, language, options, diagnostics);
    if (directory && diagnostics.error_count() == 0) store_cached(*directory, key, tables);
    return {std::move(tables), Origin::built};
}

}  // namespace

const Builder* linked_builder() {
    static constexpr Builder builder{cached_or_built, boost_backtracker};
    return &builder;
}

std::optional<char32_t> character_named(const std::string& name) {
    for (const UCharNameChoice kind : {U_UNICODE_CHAR_NAME, U_CHAR_NAME_ALIAS}) {
        UErrorCode status = U_ZERO_ERROR;
        const UChar32 found = u_charFromName(kind, name.c_str(), &status);
        if (U_SUCCESS(status) != 0) return static_cast<char32_t>(found);
    }
    return std::nullopt;
}

}  // namespace plyx::detail
