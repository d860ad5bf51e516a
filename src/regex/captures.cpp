#include "regex/captures.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t no_offset = std::string_view::npos;

// Threads in order of preference. Each is its state, then the bounds of the groups.
class Threads {
public:
    explicit Threads(std::size_t bound_count) : width_(1 + bound_count) {}

    bool empty() const { return cells_.empty(); }
    void push(std::uint32_t state, const std::vector<std::size_t>& bounds) {
        cells_.insert(cells_.end(), bounds.begin(), bounds.end());
        cells_.push_back(state);
    }
    std::uint32_t pop(std::vector<std::size_t>& bounds) {
        const auto state = static_cast<std::uint32_t>(cells_.back());
        bounds.assign(cells_.end() - static_cast<std::ptrdiff_t>(width_), cells_.end() - 1);
        cells_.resize(cells_.size() - width_);
        return state;
    }
    void clear() { cells_.clear(); }

private:
    std::size_t width_;
    std::vector<std::size_t> cells_;
};

}  // namespace

Groups find_groups(const Nfa& nfa, std::uint32_t first, std::size_t group_count, Subject subject,
                   std::size_t begin) {
    std::vector<std::size_t> bounds(2 * (group_count + 1), no_offset);
    std::vector<std::size_t> best;
    std::vector<std::size_t> seen_at(nfa.states().size(), no_offset);
    Threads waiting(bounds.size());
    Threads advanced(bounds.size());
    bounds[0] = begin;
    waiting.push(first, bounds);
    for (std::size_t offset = begin; !waiting.empty(); offset += subject.at(offset).size) {
        while (!waiting.empty()) {
            const std::uint32_t id = waiting.pop(bounds);
            if (std::exchange(seen_at[id], offset) == offset) continue;
            const auto [kind, next, operand, owner] = nfa.states()[id];
            using Kind = NfaState::Kind;
            if (kind == Kind::match || kind == Kind::empty_match) {
                best = bounds;
                best[1] = offset;
                waiting.clear();
            } else if (kind == Kind::split || kind == Kind::save) {
                if (kind == Kind::split) waiting.push(operand, bounds);
                if (kind == Kind::save) bounds[operand] = offset;
                waiting.push(next, bounds);
            } else if (nfa.sets()[operand].contains(
                           (kind == Kind::peek_behind ? subject.before(offset) : subject.at(offset))
                               .value)) {
                (kind == Kind::take ? advanced : waiting).push(next, bounds);
            }
        }
        while (!advanced.empty()) waiting.push(advanced.pop(bounds), bounds);
    }
    Groups groups;
    for (std::size_t i = 0; i < best.size(); i += 2) {
        groups.push_back(best[i + 1] == no_offset ? std::nullopt
                                                  : std::optional(Span{best[i], best[i + 1]}));
    }
    return groups;
}

}  // namespace plyx::detail
