// Small random grammars over the terminals a and b, and a slow chart parser for them.
#pragma once

#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "glr/support.hpp"

namespace glr_test {

// Capitals are nonterminals, and A is the start symbol.
struct RandomGrammar {
    explicit RandomGrammar(std::mt19937& random) {
        const std::string symbols = std::string("aabbABCD").substr(0, 5 + random() % 4);
        for (const char name : symbols.substr(4)) {
            for (auto count = 1 + random() % 3; count > 0; --count) {
                std::string rhs;
                for (auto size = random() % 4; size > 0; --size)
                    rhs += symbols[random() % symbols.size()];
                rules[name].insert(rhs);
            }
        }
    }

    std::string text() const {
        std::string all;
        for (const auto& [name, alternatives] : rules) {
            for (const std::string& rhs : alternatives) {
                all += std::string{name} + " :";
                for (const char c : rhs)
                    all += c < 'a' ? std::string{' ', c} : std::string{' ', '\'', c, '\''};
                all += '\n';
            }
        }
        return all;
    }

    std::map<char, std::set<std::string>> rules;
};

// Some random grammars are cyclic, or derive nothing.
inline std::optional<plyx::Parser<plyx::Tree>> try_parser(const std::string& rules, bool raw,
                                                          plyx::Algorithm algorithm) {
    try {
        return parser_for(rules, raw, algorithm);
    } catch (const plyx::GrammarError&) {
        return std::nullopt;
    }
}

// Counts the derivations of each symbol over each span, the shortest spans first. The grammar has
// no cycle, so the counts of one span settle after a pass for each nonterminal.
class Chart {
public:
    Chart(const RandomGrammar& grammar, std::string text) : text_(std::move(text)) {
        for (std::size_t size = 0; size <= text_.size(); ++size) {
            for (std::size_t begin = 0; begin + size <= text_.size(); ++begin) {
                for (std::size_t pass = 0; pass < grammar.rules.size(); ++pass) {
                    for (const auto& [name, alternatives] : grammar.rules) {
                        double sum = 0;
                        for (const auto& rhs : alternatives)
                            sum += count(rhs.c_str(), begin, begin + size);
                        counts_[name - 'A'][begin][begin + size] = sum;
                    }
                }
            }
        }
    }

    double trees() const { return counts_[0][0][text_.size()]; }

private:
    double count(const char* rhs, std::size_t begin, std::size_t end) const {
        if (*rhs == '\0') return begin == end ? 1 : 0;
        if (*rhs >= 'a')
            return begin < end && text_[begin] == *rhs ? count(rhs + 1, begin + 1, end) : 0;
        double sum = 0;
        for (std::size_t middle = begin; middle <= end; ++middle) {
            const double first = counts_[*rhs - 'A'][begin][middle];
            if (first != 0) sum += first * count(rhs + 1, middle, end);
        }
        return sum;
    }

    std::string text_;
    double counts_[4][10][10] = {};
};

inline std::vector<std::string> all_texts(std::size_t longest) {
    std::vector<std::string> texts{""};
    for (std::size_t i = 0; texts[i].size() < longest; ++i) {
        for (const char c : {'a', 'b'}) texts.push_back(texts[i] + c);
    }
    return texts;
}

}  // namespace glr_test
