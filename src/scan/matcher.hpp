// A lexer's tables, made ready for scanning.
#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "patterns/rule_patterns.hpp"
#include "plyx/detail/generated_code.hpp"
#include "scan/byte_table.hpp"

namespace plyx::detail {

class Matcher {
public:
    // The lexicon and the tables must outlive it. `code`, if not null, was generated from them.
    Matcher(const Lexicon& resolved, const LexerTables& lexer_tables,
            MakeBacktracker make_backtracker, const GeneratedCode* code,
            bool shows_dropped = false);

    const Scanner& scanner(LexerStateId state) const { return scanners_[state]; }
    // Whether the scanners run on the byte table.
    bool scans_table() const { return scans_table_; }
    // Null if it would be too large. With generated scanners, it is made when first asked for.
    const ByteTable* byte_table() const;
    // How far a quick scan may read. `$` tells a line break at the very end from others.
    std::size_t quick_limit(std::string_view text) const {
        return text.size() - (sees_final_newline_ && text.ends_with('\n') ? 1 : 0);
    }

    std::uint32_t class_of(char32_t character) const {
        return character < ascii_classes_.size() ? ascii_classes_[character]
                                                 : tables.alphabet.class_of(character);
    }
    // The state of the DFA before a token at `offset`.
    std::uint32_t start_at(const Dfa& dfa, Subject subject, std::size_t offset) const {
        return dfa.starts[looks_behind_ ? class_of(subject.before(offset).value) : 0];
    }

    const Lexicon& lexicon;
    const LexerTables& tables;
    const Outcomes outcomes;
    const RulePatterns patterns;

private:
    bool can_use(const GeneratedCode& code) const;

    mutable std::once_flag has_byte_table_;
    mutable std::optional<ByteTable> byte_table_;
    bool scans_table_ = false;
    IdVector<LexerStateId, Scanner> scanners_;
    std::array<std::uint32_t, 128> ascii_classes_{};
    bool looks_behind_ = false;
    bool sees_final_newline_;
};

}  // namespace plyx::detail
