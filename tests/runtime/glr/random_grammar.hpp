// Small random grammars over the terminals a and b, and a slow chart parser for them.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/glr/support.hpp"

namespace glr_test {

// A right-hand side is a string of symbols. Capitals are nonterminals, A is the start symbol, and
// `!` is `error`.
struct RandomGrammar {
    // A terminal that is listed twice is used twice as often.
    explicit RandomGrammar(std::mt19937& random, const std::string& terminals = "aabb") {
        const std::string names = std::string("ABCD").substr(0, 1 + random() % 4);
        const std::string symbols = terminals + names;
        for (const char name : names) {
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
                for (const char c : rhs) {
                    all += c == '!'  ? " error"
                           : c < 'a' ? std::string{' ', c}
                                     : std::string{' ', '\'', c, '\''};
                }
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

// Counts the derivations of each nonterminal over each span of a string of symbols, the shortest
// spans first. The grammar has no cycle, so the counts of one span settle after a pass for each
// nonterminal.
class Chart {
public:
    Chart(const RandomGrammar& grammar, std::string symbols)
        : text_(std::move(symbols)), counts_(4 * (text_.size() + 1) * (text_.size() + 1)) {
        for (std::size_t size = 0; size <= text_.size(); ++size) {
            for (std::size_t begin = 0; begin + size <= text_.size(); ++begin) {
                for (std::size_t pass = 0; pass < grammar.rules.size(); ++pass) {
                    for (const auto& [name, alternatives] : grammar.rules) {
                        double sum = size == 1 && text_[begin] == name ? 1 : 0;
                        for (const auto& rhs : alternatives)
                            sum += count(rhs.c_str(), begin, begin + size);
                        counts_[index_of(name, begin, begin + size)] = sum;
                    }
                }
            }
        }
    }

    double trees(char name = 'A') const { return counts_[index_of(name, 0, text_.size())]; }

private:
    std::size_t index_of(char name, std::size_t begin, std::size_t end) const {
        return 4 * (begin * (text_.size() + 1) + end) + static_cast<std::size_t>(name - 'A');
    }

    double count(const char* rhs, std::size_t begin, std::size_t end) const {
        if (*rhs == '\0') return begin == end ? 1 : 0;
        if (*rhs >= 'a')
            return begin < end && text_[begin] == *rhs ? count(rhs + 1, begin + 1, end) : 0;
        double sum = 0;
        for (std::size_t middle = begin; middle <= end; ++middle) {
            const double first = counts_[index_of(*rhs, begin, middle)];
            if (first != 0) sum += first * count(rhs + 1, middle, end);
        }
        return sum;
    }

    std::string text_;
    std::vector<double> counts_;
};

inline std::vector<std::string> all_texts(std::size_t longest, const std::string& letters = "ab") {
    std::vector<std::string> texts{""};
    for (std::size_t i = 0; texts[i].size() < longest; ++i) {
        for (const char c : letters) texts.push_back(texts[i] + c);
    }
    return texts;
}

}  // namespace glr_test
