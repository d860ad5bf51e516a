// A language's tables, and their one byte format, for the cache and for generated source alike.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "language/language.hpp"
#include "tables/lexer_tables.hpp"
#include "tables/parser_tables.hpp"

namespace plyx::detail {

// Raise it with any change to the bytes, or to the tables that a language gets.
constexpr std::uint32_t table_format_version = 2;

struct TableSet {
    LexerTables lexer;
    ParserTables parser;
};

// A hash of the format's version and of all that shapes the tables.
using TableKey = std::array<char, 16>;
TableKey table_key(const Language& language);
TableKey hash_of(std::string_view bytes);

// "PLYX", the version, the key, a checksum of the rest, the stored language if any, and the tables.
std::string serialize(const TableSet& tables, const TableKey& key, std::string_view language = {});
std::string with_header(std::string_view payload, const TableKey& key);

// The parts of those bytes.
struct TableFile {
    TableKey key;
    std::string_view language;
    std::string_view tables;
};

// Nothing, unless the version and the checksum are right.
std::optional<TableFile> open_table_file(std::string_view bytes);
// Nothing, unless the engine can trust them with this language.
std::optional<TableSet> decode_tables(const TableFile& file, const Language& language);
// Both, for tables that must have this key.
std::optional<TableSet> deserialize(std::string_view bytes, const TableKey& key,
                                    const Language& language);

}  // namespace plyx::detail
