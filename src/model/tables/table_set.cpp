#include "model/tables/table_set.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "model/tables/encoding.hpp"
#include "model/tables/endless_reductions.hpp"
#include "model/tables/lr_soundness.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t key_offset = 5;
constexpr std::size_t header_size = key_offset + 2 * sizeof(TableKey);
static_assert(table_format_version < 0x80, "the version takes one byte");

std::string header_for(const TableKey& key, std::string_view payload) {
    Encoder header;
    header.bytes = "PLYX";
    header(table_format_version);
    for (const TableKey& hash : {key, hash_of(payload)})
        header.bytes.append(hash.data(), hash.size());
    return header.bytes;
}

void encode_shape(const Lexicon& lexicon, Encoder& out) {
    const PatternFlags& flags = lexicon.flags;
    out(flags.ascii, flags.dotall, flags.ignorecase, flags.multiline, flags.verbose, flags.bytes);
    out(flags.longest, lexicon.match, lexicon.rules.size(), lexicon.states.size());
    for (const TokenRule& rule : lexicon.rules) {
        out(rule.kind, rule.text, rule.comparison, rule.keywords.size());
        for (const Keyword& keyword : rule.keywords) out(keyword.text, keyword.comparison);
    }
    for (const LexerState& state : lexicon.states) out(state.ignored, state.rules);
    out(lexicon.contextual, lexicon.reserved);
    for (const TokenRule& rule : lexicon.rules) {
        out(rule.terminal);
        for (const Keyword& keyword : rule.keywords) out(keyword.terminal);
    }
}

void encode_shape(const Grammar& grammar, Encoder& out) {
    out(grammar.rules.size());
    if (grammar.rules.empty()) return;
    out(grammar.algorithm, grammar.bison.glr_on_ielr, grammar.compat_ply, grammar.prefers_first,
        grammar.starts, grammar.terminals.size(), grammar.nonterminals.size());
    for (const Terminal& terminal : grammar.terminals)
        out(terminal.precedence.level, terminal.precedence.associativity);
    for (const Rule& rule : grammar.rules) {
        out(rule.lhs, rule.alternative, rule.precedence_terminal, rule.rhs.size());
        for (const SymbolId symbol : rule.rhs) out(grammar.number(symbol));
        out(rule.local_precedence.level, rule.local_precedence.right_bound,
            grammar.is_end_of_input(rule.lhs), rule.conditions.size());
        for (const auto [kind, position, flag, is_on, symbol] : rule.conditions)
            out(kind, position, flag, is_on, grammar.number(symbol));
        if (grammar.is_insertion(rule.lhs))
            out(grammar.nonterminals[rule.lhs].inserted,
                grammar.nonterminals[rule.lhs].inserted_before);
    }
}

}  // namespace

TableKey table_key(const Language& language) {
    Encoder shape;
    shape(table_format_version);
    encode_shape(language.lexicon, shape);
    encode_shape(language.grammar, shape);
    return hash_of(shape.bytes);
}

TableKey hash_of(std::string_view bytes) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
    return std::bit_cast<TableKey>(canonical);
}

std::string serialize(const TableSet& tables, const TableKey& key) {
    Encoder payload;
    payload(tables.lexer, tables.parser);
    return with_header(payload.bytes, key);
}

std::string with_header(std::string_view payload, const TableKey& key) {
    return header_for(key, payload).append(payload);
}

std::optional<TableSet> deserialize(std::string_view bytes, const TableKey& key,
                                    const Language& language) {
    if (bytes.size() < header_size) return std::nullopt;
    const std::string_view payload = bytes.substr(header_size);
    if (!bytes.starts_with(header_for(key, payload))) return std::nullopt;
    TableSet tables;
    Decoder decoder(payload);
    try {
        decoder(tables.lexer, tables.parser);
    } catch (const Decoder::Malformed&) {
        return std::nullopt;
    }
    if (!decoder.rest().empty() || !tables.lexer.is_valid(language.lexicon) ||
        !tables.parser.is_valid(language.grammar) || !is_sound(language.grammar, tables.parser)) {
        return std::nullopt;
    }
    Diagnostics endless;
    check_reductions_end(language.grammar, tables.parser, endless);
    if (endless.error_count() > 0) return std::nullopt;
    return tables;
}

}  // namespace plyx::detail
