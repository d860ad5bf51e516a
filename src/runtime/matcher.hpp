// A lexer's tables, made ready for scanning.
#pragma once

#include <array>

#include "patterns/rule_patterns.hpp"
#include "runtime/byte_table.hpp"

namespace plyx::detail {

class Matcher {
public:
    // Both must outlive it.
    Matcher(const Lexicon& resolved, const LexerTables& lexer_tables,
            MakeBacktracker make_backtracker);

    std::uint32_t class_of(char32_t character) const {
        return character < ascii_classes_.size() ? ascii_classes_[character]
                                                 : tables.alphabet.class_of(character);
    }
    // The state of the DFA before a token at `offset`.
    std::uint32_t start_at(LexerStateId state, Subject subject, std::size_t offset) const {
        const Dfa& dfa = tables.automata[state];
        return dfa.starts[looks_behind_ ? class_of(subject.before(offset).value) : 0];
    }
    bool sees_final_newline() const { return sees_final_newline_; }

    const Lexicon& lexicon;
    const LexerTables& tables;
    const Outcomes outcomes;
    const ByteTable byte_table;
    const RulePatterns patterns;

private:
    std::array<std::uint32_t, 128> ascii_classes_{};
    bool looks_behind_ = false;
    bool sees_final_newline_;
};

}  // namespace plyx::detail
