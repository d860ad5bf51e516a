// Finds an example of a text that one automaton matches and another gives to someone else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tables/lexer_tables.hpp"

namespace plyx::detail {

struct Loss {
    std::string text;
    std::uint32_t winner = Accept::nothing;
    std::size_t winner_size = 0;

    bool is_cut_short() const { return winner > Accept::ignored && winner_size < text.size(); }
    std::string winner_text() const { return text.substr(0, winner_size); }
};

class LossSearch {
public:
    // Of one search, and of an automaton that is made only for one.
    static constexpr std::size_t max_states = 20'000;

    LossSearch(const Alphabet& alphabet, bool bytes);

    // Runs the two side by side over all texts that `alone` matches, the shortest first.
    std::optional<Loss> find(const Dfa& alone, const Dfa& all,
                             const std::function<bool(const Loss&)>& is_wanted) const;

private:
    const Alphabet& alphabet_;
    bool bytes_;
    std::vector<std::pair<char32_t, std::uint32_t>> samples_;
};

// A rule that starts with almost any character is there for what the others leave.
bool is_catch_all(const Dfa& alone, const Alphabet& alphabet);

}  // namespace plyx::detail
