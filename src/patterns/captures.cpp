#include "patterns/captures.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

constexpr std::size_t no_offset = std::string_view::npos;
constexpr std::size_t end_of_token = PatternStep::end_of_token;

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

Groups groups_between(const std::vector<std::size_t>& bounds) {
    Groups groups;
    for (std::size_t i = 0; i < bounds.size(); i += 2) {
        const bool took_part = bounds[i + 1] != no_offset && bounds[i] <= bounds[i + 1];
        groups.push_back(took_part ? std::optional(Span{bounds[i], bounds[i + 1]}) : std::nullopt);
    }
    return groups;
}

}  // namespace

Groups find_groups(const RulePattern& pattern, const Alphabet& alphabet, Subject subject,
                   std::size_t begin, KnownEnds ends) {
    using Kind = PatternStep::Kind;
    const CaptureProgram& program = pattern.program;
    std::vector<std::size_t> bounds(2 * (std::size_t{pattern.group_count} + 1), no_offset);
    std::vector<std::size_t> best;
    std::vector<std::size_t> seen_at(program.steps.size(), no_offset);
    Threads waiting(bounds.size());
    Threads advanced(bounds.size());
    bounds[0] = begin;
    waiting.push(program.first_step, bounds);
    for (std::size_t offset = begin; !waiting.empty();) {
        const auto [character, size] = subject.at(offset);
        const std::uint32_t ahead = alphabet.class_of(character);
        const bool is_last =
            size == 0 || (character == final_newline && ahead != alphabet.class_of('\n'));
        while (!waiting.empty()) {
            const std::uint32_t id = waiting.pop(bounds);
            if (std::exchange(seen_at[id], offset) == offset) continue;
            const auto [kind, next, operand] = program.steps[id];
            if (std::min(bounds[end_of_token], offset) > ends.of_token.value_or(no_offset))
                continue;
            if (kind == Kind::save && operand == end_of_token &&
                offset != ends.of_token.value_or(offset))
                continue;
            if (kind == Kind::peek_ahead && is_last) subject.meet_end();
            if (program.steps[id].ends()) {
                const std::size_t end = std::min(bounds[end_of_token], offset);
                if (end != ends.of_token.value_or(end) || offset != ends.of_match.value_or(offset))
                    continue;
                best = bounds;
                best[end_of_token] = end;
                waiting.clear();
            } else if (kind == Kind::split || kind == Kind::save) {
                if (kind == Kind::split) waiting.push(operand, bounds);
                if (kind == Kind::save) bounds[operand] = offset;
                waiting.push(next, bounds);
            } else if (std::ranges::binary_search(
                           program.sets[operand],
                           kind == Kind::peek_behind
                               ? alphabet.class_of(subject.before(offset).value)
                               : ahead)) {
                (kind == Kind::take ? advanced : waiting).push(next, bounds);
            }
        }
        if (size == 0 || offset >= ends.of_match.value_or(no_offset)) break;
        offset += size;
        while (!advanced.empty()) waiting.push(advanced.pop(bounds), bounds);
    }
    return groups_between(best);
}

}  // namespace plyx::detail
