// flex's patterns in the syntax of plyx, for the flags `bytes` and `longest`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/flex/expression.hpp"

namespace plyx::detail::conversion {

// The strings and the names of pieces that `+` joins.
using Terms = std::vector<std::string>;

class PatternWriter {
public:
    PatternWriter(bool ignores_case, std::map<std::string, std::string> piece_names);

    const std::string& piece_name(const std::string& in_flex) const {
        return piece_names_.at(in_flex);
    }
    Terms piece(const flex::Tree& tree) const;
    // If the pattern has `^`, the file needs the flag `multiline`.
    Terms rule(const flex::Pattern& pattern) const;

private:
    bool ignores_case_;
    std::map<std::string, std::string> piece_names_;  // by their names in flex
};

// The string of a pattern that matches only this text.
std::string literal_pattern(const std::string& text);

}  // namespace plyx::detail::conversion
