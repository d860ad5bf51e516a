// A language's tables, and their one byte format, for the cache and for generated source alike.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/language/language.hpp"
#include "model/tables/lexer_tables.hpp"
#include "model/tables/parser_tables.hpp"

namespace plyx::detail {

// Raise it with any change to the bytes, or to the tables that a language gets.
constexpr std::uint32_t table_format_version = 3;

struct TableSet {
    LexerTables lexer;
    ParserTables parser;
};

// A hash of the format's version and of all that shapes the tables.
using TableKey = std::array<char, 16>;
TableKey table_key(const Language& language);
TableKey hash_of(std::string_view bytes);

// "PLYX", the version, the key, a checksum of the rest, and the tables.
std::string serialize(const TableSet& tables, const TableKey& key);
std::string with_header(std::string_view payload, const TableKey& key);

// Gives nothing unless the header has this version and key, the checksum is right, and the tables
// are proved safe to run with this language.
std::optional<TableSet> deserialize(std::string_view bytes, const TableKey& key,
                                    const Language& language);

}  // namespace plyx::detail
