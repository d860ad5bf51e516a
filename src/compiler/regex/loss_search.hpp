// Finds an example for a warning: a text that one rule matches by itself, but loses when it
// competes. It is a breadth-first search of the product of the two DFAs, so the example is a
// shortest one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {

struct Loss {
    std::string text;
    std::uint32_t winner = Accept::nothing;  // the accept that takes the start of the text
    std::size_t winner_size = 0;

    bool is_cut_short() const { return winner > Accept::ignored && winner_size < text.size(); }
    std::string winner_text() const { return text.substr(0, winner_size); }
};

class LossSearch {
public:
    // Limits one search, and also a DFA that is built only to be searched.
    static constexpr std::size_t max_states = 20'000;

    LossSearch(const Alphabet& alphabet, bool bytes);

    // Tries the texts that `alone` matches, and gives the first for which the result of `all` is
    // wanted.
    std::optional<Loss> find(const Dfa& alone, const Dfa& all,
                             const std::function<bool(const Loss&)>& is_wanted) const;

private:
    const Alphabet& alphabet_;
    bool bytes_;
    std::vector<std::pair<char32_t, std::uint32_t>> samples_;
};

// Whether the rule can start with almost any character. Such a rule is meant to take only what the
// others leave.
bool is_catch_all(const Dfa& alone, const Alphabet& alphabet);

}  // namespace plyx::detail
