#include "naive_lalr.hpp"

#include <algorithm>

namespace plyx::test {

NaiveLalr::NaiveLalr(std::vector<CharRule> rules) : rules_(std::move(rules)) {
    for (const CharRule& rule : rules_) first_[rule.lhs];
    for (decltype(first_) before; before != first_;) {
        before = first_;
        for (const CharRule& rule : rules_) first_[rule.lhs].merge(first_of(rule.rhs));
    }
    std::vector<Items> waiting{closure({{0, 0, '$'}})};
    start_ = core_of(waiting[0]);
    for (std::set<Items> seen; !waiting.empty();) {
        const Items state = waiting.back();
        waiting.pop_back();
        if (!seen.insert(state).second) continue;
        merged_[core_of(state)].insert(state.begin(), state.end());
        std::map<char, Items> kernels;
        for (const auto& [rule, dot, lookahead] : state) {
            if (dot < rules_[rule].rhs.size())
                kernels[rules_[rule].rhs[dot]].emplace(rule, dot + 1, lookahead);
        }
        for (const auto& [symbol, kernel] : kernels) {
            waiting.push_back(closure(kernel));
            next_[{core_of(state), symbol}] = core_of(waiting.back());
        }
    }
}

std::set<char> NaiveLalr::first_of(const std::string& symbols) const {
    std::set<char> first{' '};
    for (std::size_t i = 0; i < symbols.size() && first.erase(' ') > 0; ++i) {
        first.merge(first_.contains(symbols[i]) ? std::set(first_.at(symbols[i]))
                                                : std::set{symbols[i]});
    }
    return first;
}

NaiveLalr::Items NaiveLalr::closure(Items items) const {
    for (std::vector<Item> waiting(items.begin(), items.end()); !waiting.empty();) {
        const auto [rule, dot, lookahead] = waiting.back();
        waiting.pop_back();
        const std::string& rhs = rules_[rule].rhs;
        for (std::size_t other = 0; other < rules_.size(); ++other) {
            if (rules_[other].lhs != rhs[dot]) continue;
            for (const char next : first_of(rhs.substr(dot + 1) + lookahead)) {
                if (items.emplace(other, 0, next).second) waiting.emplace_back(other, 0, next);
            }
        }
    }
    return items;
}

NaiveLalr::Core NaiveLalr::core_of(const Items& items) {
    Core core;
    for (const auto& [rule, dot, lookahead] : items) core.emplace(rule, dot);
    return core;
}

std::optional<std::vector<std::size_t>> NaiveLalr::parse(const std::string& text) const {
    std::vector<Core> stack{start_};
    std::vector<std::size_t> reductions;
    for (const char next : text + '$') {
        while (!next_.contains({stack.back(), next})) {
            const Items& items = merged_.at(stack.back());
            const auto reduced = std::ranges::find_if(items, [&](const Item& item) {
                return std::get<1>(item) == rules_[std::get<0>(item)].rhs.size() &&
                       std::get<2>(item) == next;
            });
            if (reduced == items.end()) return std::nullopt;
            const CharRule& rule = rules_[reductions.emplace_back(std::get<0>(*reduced))];
            stack.resize(stack.size() - rule.rhs.size());
            stack.push_back(next_.at({stack.back(), rule.lhs}));
        }
        stack.push_back(next_.at({stack.back(), next}));
    }
    return reductions;
}

}  // namespace plyx::test
