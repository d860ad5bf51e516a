// The terminals that have one spelling. Completion and an editor's colours both go by them.
#pragma once

#include <string>
#include <vector>

#include "model/language/lexicon.hpp"

namespace plyx::detail {

struct FixedText {
    TerminalId terminal;
    std::string text;

    // True if the text has a letter, so `#include` and `not in` are keywords, and `<=` is not.
    bool is_keyword() const;
};

// Lists the quoted terminals, the keywords, and the patterns that are only a text, such as
// `\#include`. A terminal that several rules make may come more than once.
std::vector<FixedText> fixed_texts(const Lexicon& lexicon);

}  // namespace plyx::detail
