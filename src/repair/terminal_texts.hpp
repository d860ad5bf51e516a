// A text for each terminal, and the blanks that it needs beside other text.
#pragma once

#include <string>
#include <string_view>

#include "scan/matcher.hpp"

namespace plyx::detail {

class TerminalTexts {
public:
    explicit TerminalTexts(const Matcher& matcher);

    // Its fixed text, or else the shortest that makes it. Empty if no rule does. For a rule on
    // Boost.Regex it is a guess, which that rule may not match.
    const std::string& of(TerminalId terminal) const { return texts_[terminal]; }
    // Whether a blank must come between a token and the text after it, lest they become one.
    bool must_part(std::string_view token, std::string_view next) const;

private:
    using Texts = IdVector<TerminalId, std::string>;

    void add_shortest(const Dfa& dfa, Texts& guesses);

    const Matcher& matcher_;
    Texts texts_;
    bool drops_blank_;
};

}  // namespace plyx::detail
