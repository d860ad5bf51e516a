// The slow twin of the tables and the driver: canonical LR(1), merged by core, on characters.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace plyx::test {

// Capitals are nonterminals. The first rule is `Z : START $`.
struct CharRule {
    char lhs;
    std::string rhs;
};

class NaiveLalr {
public:
    explicit NaiveLalr(std::vector<CharRule> rules);

    std::size_t state_count() const { return merged_.size(); }
    // The reductions in order, if the text is accepted. A shift wins, or else the earlier rule.
    std::optional<std::vector<std::size_t>> parse(const std::string& text) const;

private:
    using Item = std::tuple<std::size_t, std::size_t, char>;  // rule, dot, lookahead
    using Items = std::set<Item>;
    using Core = std::set<std::pair<std::size_t, std::size_t>>;

    std::set<char> first_of(const std::string& symbols) const;
    Items closure(Items items) const;
    static Core core_of(const Items& items);

    std::vector<CharRule> rules_;
    std::map<char, std::set<char>> first_;  // ' ' stands for the empty text
    Core start_;
    std::map<Core, Items> merged_;
    std::map<std::pair<Core, char>, Core> next_;
};

}  // namespace plyx::test
