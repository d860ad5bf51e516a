// Every text over "abc" up to a length.
#pragma once

#include <string>
#include <vector>

namespace plyx::test {

inline std::vector<std::string> all_texts(std::size_t longest) {
    std::vector<std::string> texts{""};
    for (std::size_t i = 0; texts[i].size() < longest; ++i) {
        for (const char letter : {'a', 'b', 'c'}) texts.push_back(texts[i] + letter);
    }
    return texts;
}

}  // namespace plyx::test
