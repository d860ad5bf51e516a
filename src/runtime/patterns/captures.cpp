#include "runtime/patterns/captures.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

constexpr std::size_t end_of_token = PatternStep::end_of_token;

// What is known of a match beforehand. The two ends differ if it has a trailing context.
struct KnownEnds {
    std::optional<std::size_t> of_token = {};
    std::optional<std::size_t> of_match = {};
};

// A stack of threads in one flat array. Each thread is the offsets of its groups, and then its
// step.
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
    // The end of the token, if all threads have passed it and agree on where it is.
    std::optional<std::size_t> common_token_end() const {
        if (empty() || cells_[end_of_token] == no_offset) return std::nullopt;
        for (std::size_t i = end_of_token; i < cells_.size(); i += width_) {
            if (cells_[i] != cells_[end_of_token]) return std::nullopt;
        }
        return cells_[end_of_token];
    }

private:
    std::size_t width_;
    std::vector<std::size_t> cells_;
};

// If the end of the match is known, the caller wants only the end of the token. The VM then stops
// as soon as that is certain, so that a long trailing context is not read again for each token.
Groups run_program(const RulePattern& pattern, const Alphabet& alphabet, Subject subject,
                   std::size_t begin, KnownEnds ends) {
    using Kind = PatternStep::Kind;
    const PatternProgram& program = pattern.program;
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
            } else if (!program.steps[id].has_set()) {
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
        if (const auto end = ends.of_match ? advanced.common_token_end() : std::nullopt)
            return {Span{begin, *end}};
        offset += size;
        while (!advanced.empty()) waiting.push(advanced.pop(bounds), bounds);
    }
    return groups_between(best);
}

}  // namespace

Groups groups_between(const std::vector<std::size_t>& bounds) {
    Groups groups;
    for (std::size_t i = 0; i < bounds.size(); i += 2) {
        const bool took_part = bounds[i + 1] != no_offset && bounds[i] <= bounds[i + 1];
        groups.push_back(took_part ? std::optional(Span{bounds[i], bounds[i + 1]}) : std::nullopt);
    }
    return groups;
}

Groups find_groups(const RulePattern& pattern, const Alphabet& alphabet, Subject subject,
                   std::size_t begin, std::optional<std::size_t> token_end) {
    return run_program(pattern, alphabet, subject, begin, {.of_token = token_end});
}

std::size_t find_token_end(const RulePattern& pattern, const Alphabet& alphabet, Subject subject,
                           Span match) {
    std::size_t end = match.end;
    if (pattern.trailing_width) {
        for (std::uint32_t i = 0; i < *pattern.trailing_width && end > match.begin; ++i)
            end -= subject.before(end).size;
    } else {
        const Groups groups =
            run_program(pattern, alphabet, subject, match.begin, {.of_match = match.end});
        if (!groups.empty() && groups[0]) end = groups[0]->end;
    }
    // Only damaged tables give an empty token, which would stop the lexer from advancing.
    return end > match.begin ? end : match.end;
}

}  // namespace plyx::detail
