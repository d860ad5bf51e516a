// A lexer's tables, made ready for scanning.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "regex/captures.hpp"
#include "runtime/byte_table.hpp"

namespace plyx::detail {

class Matcher {
public:
    // Both must outlive it.
    Matcher(const Lexicon& resolved, const LexerTables& lexer_tables);
    ~Matcher();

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

    // One rule's own match at `begin`. Nothing where Boost.Regex gives up.
    std::optional<Groups> match_rule(TokenRuleId rule, Subject subject, std::size_t begin) const;
    std::optional<std::size_t> group_number(TokenRuleId rule, std::string_view name) const;
    // For a rule on Boost.Regex, whose keywords are not in the DFA.
    std::optional<std::uint32_t> find_keyword(TokenRuleId rule, std::string_view text) const;

    const Lexicon& lexicon;
    const LexerTables& tables;
    const Outcomes outcomes;
    const ByteTable byte_table;

private:
    struct Compiled;
    const Compiled& compiled(TokenRuleId id) const;

    std::array<std::uint32_t, 128> ascii_classes_{};
    bool looks_behind_ = false;
    bool sees_final_newline_;
    // Of the rules that have a callback or need Boost.Regex; each is filled when first used.
    IdVector<TokenRuleId, std::unique_ptr<Compiled>> compiled_;
};

}  // namespace plyx::detail
