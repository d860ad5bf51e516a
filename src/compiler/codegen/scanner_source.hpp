// Writes the C++ with which a generated parser tests bytes and scans tokens, in one lexer state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/codegen/token_starts.hpp"

namespace plyx::detail {

// Maps each piece of code to the values that lead to it.
using SwitchCases = std::map<std::string, std::vector<std::uint32_t>>;
std::string switch_source(const std::string& subject, const SwitchCases& cases,
                          const std::string& otherwise);

class ScannerSource {
public:
    explicit ScannerSource(const TokenStarts& tokens) : tokens_(tokens) {}

    // The next three return expressions, in which `m` is the GeneratedMoves.
    std::string is_in(const ByteSet& bytes, const std::string& byte);
    // The first byte is known to match.
    static std::string starts_with(const std::string& text);
    // The result is a Scanned, for a token that starts with this byte.
    std::string scan(std::size_t byte);

    // Returns statements that move `m.at` past blanks and comments, or else run `otherwise`.
    std::string skip(const std::string& otherwise);

    // Returns the tables and functions that all of those use.
    std::string definitions();

private:
    std::string scan(std::size_t byte, const std::string& fast_path, const std::string& text,
                     const std::string& at);
    std::vector<std::uint32_t> states_from(std::uint32_t first) const;
    std::set<std::uint32_t> states_that_check_limit(const std::vector<std::uint32_t>& states) const;
    std::string token_function(const std::vector<std::uint32_t>& states);
    std::string state_source(std::uint32_t state, const std::vector<std::uint32_t>& states);
    std::string word_function();
    std::string skip_function();
    std::string set_tables() const;

    const TokenStarts& tokens_;
    std::vector<ByteSet> sets_;
    std::map<std::uint32_t, std::string> token_functions_;  // by first state; empty if too large
    bool uses_words_ = false;
};

}  // namespace plyx::detail
