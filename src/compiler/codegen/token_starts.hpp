// What the first byte of a token tells about the token, in one lexer state. A generated parser
// chooses its moves by that, and scans further only where it must.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/scanner/matcher.hpp"

namespace plyx::detail {

// Generated code compares this many bytes at once.
constexpr std::size_t word_size = 8;

// A token with a fixed text, which is quicker to compare than to scan.
struct FixedToken {
    std::string text;
    TerminalId terminal;
    ByteSet ends;  // The text is this token if one of these bytes follows it.
};

struct TokenStart {
    // The outcomes that the token can have. A dropped match is left out, since the parser has
    // skipped those before it looks.
    std::set<std::uint32_t> outcomes;
    bool always_matches = false;  // whether some rule matches, whatever follows
    bool is_whole = false;        // whether the byte is the whole token
    // Whether the token is a name or a keyword, which ends where the run of word bytes does.
    bool is_word = false;
    std::vector<FixedToken> fixed_tokens;
    // The terminals that the token can be only by one of `fixed_tokens`.
    std::set<std::uint32_t> only_fixed;
};

// The tokens that are names and keywords. A DFA takes a step for each letter of a keyword. It is
// quicker to find the end of the word first, and then look the word up.
struct Words {
    std::uint32_t name = 0;                         // the outcome of a word that is no keyword
    ByteSet bytes;                                  // the ASCII bytes with which a word goes on
    ByteSet ends;                                   // the bytes before which it surely ends
    std::map<std::string, std::uint32_t> keywords;  // with their outcomes
};

// The states here are those of the matcher's byte table. Generated code pads its text with NULs, so
// a NUL neither ends a token nor goes on with one.
class TokenStarts {
public:
    TokenStarts(const Matcher& matcher, LexerStateId state);

    // Null for a blank, and for a byte at which only the tables can scan.
    const TokenStart* of(std::size_t byte) const { return all_[byte] ? &*all_[byte] : nullptr; }
    const ByteSet& blanks() const { return blanks_; }
    // The bytes that can start a dropped match other than blanks.
    const ByteSet& comment_starts() const { return comment_starts_; }
    const Words& words() const { return words_; }

    // Returns the state after a first byte, unless that depends on the byte before it.
    std::optional<std::uint32_t> first_state(std::size_t byte) const;
    // Returns the state after a further byte, unless the token ends before it.
    std::optional<std::uint32_t> next(std::uint32_t state, std::size_t byte) const;
    std::uint32_t outcome_of(std::uint32_t state) const { return table_.outcomes[state]; }
    ByteSet loop_of(std::uint32_t state) const;
    ByteSet ends_of(std::uint32_t state) const;

private:
    using Spellings = std::map<std::string, std::uint32_t>;

    TokenStart describe(std::size_t byte);
    void add_fixed_tokens();
    std::optional<std::uint32_t> find_name_state() const;
    void find_words();
    bool collect_keywords(std::uint32_t state, std::string& text, Spellings& found) const;

    const Matcher& matcher_;
    const LexerStateId lexer_state_;
    const ByteTable& table_;
    const ByteTable::Start& start_;

    std::array<std::optional<TokenStart>, 256> all_;
    ByteSet blanks_;
    ByteSet comment_starts_;
    std::optional<std::uint32_t> name_state_;  // where a name has no keyword left to become
    Words words_;
};

}  // namespace plyx::detail
