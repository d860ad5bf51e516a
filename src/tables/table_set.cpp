#include "tables/table_set.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

#include "tables/encoding.hpp"
#include "tables/lr_soundness.hpp"

namespace plyx::detail {
namespace {

TableKey hash_of(std::string_view bytes) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
    return std::bit_cast<TableKey>(canonical);
}

std::string header_for(const TableKey& key, std::string_view payload) {
    Encoder header{"PLYX"};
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
}

void encode_shape(const Grammar& grammar, Encoder& out) {
    out(grammar.rules.size());
    if (grammar.rules.empty()) return;
    out(grammar.algorithm, grammar.bison.glr_on_ielr, grammar.compat_ply, grammar.starts,
        grammar.terminals.size(), grammar.nonterminals.size());
    for (const Terminal& terminal : grammar.terminals)
        out(terminal.precedence.level, terminal.precedence.associativity);
    for (const Rule& rule : grammar.rules) {
        out(rule.lhs, rule.precedence_terminal, rule.rhs.size());
        for (const SymbolId symbol : rule.rhs) out(grammar.number(symbol));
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
    const std::string_view payload =
        bytes.substr(std::min(header_for(key, "").size(), bytes.size()));
    if (!bytes.starts_with(header_for(key, payload))) return std::nullopt;
    TableSet tables;
    Decoder decoder(payload);
    try {
        decoder(tables.lexer, tables.parser);
    } catch (const Decoder::Malformed&) {
        return std::nullopt;
    }
    if (!decoder.at_end() || !tables.lexer.is_valid(language.lexicon) ||
        !tables.parser.is_valid(language.grammar) || !is_sound(language.grammar, tables.parser)) {
        return std::nullopt;
    }
    return tables;
}

}  // namespace plyx::detail
