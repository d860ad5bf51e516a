// A lexer's tables, with everything that is derived from them for scanning. It is built once and
// never changes, so all inputs and all threads share it.
#pragma once

#include <array>
#include <optional>

#include "plyx/detail/fast_path.hpp"
#include "runtime/patterns/rule_patterns.hpp"
#include "runtime/scanner/byte_table.hpp"

namespace plyx::detail {

class Matcher {
public:
    // The lexicon and the tables must outlive it.
    Matcher(const Lexicon& resolved, const LexerTables& lexer_tables,
            MakeBacktracker make_backtracker, bool shows_dropped = false);

    // The value of `FastPath::start` for a lexer state.
    const void* start_of(LexerStateId state) const {
        return byte_table_ ? &byte_table_->starts[state] : nullptr;
    }
    // Null if it would be too large. The general scanner then finds every token.
    const ByteTable* byte_table() const { return byte_table_ ? &*byte_table_ : nullptr; }
    // How far the fast scanner may read. It cannot tell a line break at the very end from others,
    // so it must stop before one if a pattern has `$`.
    std::size_t fast_scan_limit(std::string_view text) const {
        if (!byte_table_) return 0;
        return text.size() - (sees_final_newline_ && text.ends_with('\n') ? 1 : 0);
    }

    std::uint32_t class_of(char32_t character) const {
        return character < ascii_classes_.size() ? ascii_classes_[character]
                                                 : tables.alphabet.class_of(character);
    }
    // The start state for a token at `offset`. Lookbehinds make it depend on the character before.
    std::uint32_t start_at(const Dfa& dfa, Subject subject, std::size_t offset) const {
        return dfa.starts[looks_behind_ ? class_of(subject.before(offset).value) : 0];
    }

    const Lexicon& lexicon;
    const LexerTables& tables;
    const Outcomes outcomes;
    const RulePatterns patterns;

private:
    std::optional<ByteTable> byte_table_;
    std::array<std::uint32_t, 128> ascii_classes_{};
    bool looks_behind_ = false;
    bool sees_final_newline_;
};

}  // namespace plyx::detail
