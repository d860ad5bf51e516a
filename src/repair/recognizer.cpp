#include "repair/recognizer.hpp"

#include "input/token_source.hpp"

namespace plyx::detail {

namespace {

class PointReader final : public TokenReader {
public:
    PointReader(Recognizer& recognizer, const Progress& at) : recognizer_(recognizer), at_(at) {}

    bool can_take(TerminalId terminal) override { return recognizer_.can_take(at_, terminal); }

private:
    Recognizer& recognizer_;
    const Progress& at_;
};

}  // namespace

Recognizer::Recognizer(const ScoutTable& table, Scout& scout, Upcoming& tokens, Extent extent,
                       StepBudget budget)
    : scout_(scout),
      tokens_(tokens),
      extent_(extent),
      budget_(budget),
      stacks_(table.grammar, table.tables, budget_,
              [&scout](std::size_t depth) { return scout.state_at(depth); }) {}

Progress Recognizer::start() {
    stacks_.reset(scout_.depth());
    return {{stacks_.heads().begin(), stacks_.heads().end()}, tokens_.first()};
}

const UpcomingToken& Recognizer::token(const Progress& at) {
    while (at.next >= tokens_.end()) {
        PointReader guide(*this, at);
        tokens_.pull(guide);
    }
    return tokens_[at.next];
}

std::uint32_t Recognizer::reading(const Progress& at) {
    return token(at).reading([&](TerminalId terminal) { return can_take(at, terminal); });
}

bool Recognizer::insert(Progress& at, TerminalId terminal) {
    budget_.spend(1);
    const GraphStack::Mark before = stacks_.mark();
    stacks_.set_heads(at.heads);
    if (!stacks_.reduce(terminal)) {
        stacks_.roll_back(before);
        return false;
    }
    stacks_.shift();
    at.heads.assign(stacks_.heads().begin(), stacks_.heads().end());
    return true;
}

bool Recognizer::read(Progress& at) {
    if (is_missing_closer(token(at).hit)) return false;
    const std::uint32_t outcome = reading(at);
    const bool fits = outcome == end_terminal.index
                          ? extent_ == Extent::prefix || accepts(at)
                          : outcome == Hit::dropped || insert(at, terminal_of({outcome, 0, 0}));
    if (fits) ++at.next;
    return fits;
}

bool Recognizer::read_more(Progress& at, std::size_t count) {
    while (count > 0 && !has_accepted(at)) {
        if (reading(at) != Hit::dropped) --count;
        if (!read(at)) return false;
    }
    return true;
}

bool Recognizer::accepts(const Progress& at) {
    stacks_.set_heads(at.heads);
    for (std::size_t i = 0; i < max_end_tokens && stacks_.reduce(end_terminal); ++i) {
        if (stacks_.accepting()) return true;
        stacks_.shift();
    }
    return false;
}

bool Recognizer::read_until(Progress& at, std::size_t until) {
    while (at.next < until && !has_accepted(at)) {
        if (!read(at)) return false;
    }
    return true;
}

bool Recognizer::can_take(const Progress& at, TerminalId terminal) {
    stacks_.set_heads(at.heads);
    return stacks_.can_take(terminal);
}

std::uint64_t Recognizer::fingerprint(const Progress& at) {
    std::uint64_t sum = at.next * 0x9e3779b97f4a7c15;
    for (const StackId head : at.heads) sum += stacks_.fingerprint(head);
    return sum;
}

std::vector<StateId> Recognizer::states(const Progress& at) const {
    GraphStack::Path path;
    stacks_.find_path(at.heads.front(), path);
    std::vector<StateId> all;
    for (std::size_t depth = 0; depth <= path.base_top; ++depth)
        all.push_back(scout_.state_at(depth));
    for (const auto& entry : path.entries) all.push_back(entry.state);
    return all;
}

bool Recognizer::move_scout_to(const Progress& at) {
    stacks_.set_heads(at.heads);
    if (!stacks_.is_single()) return false;
    GraphStack::Path path;
    stacks_.find_path(at.heads.front(), path);
    std::vector<StateId> above;
    for (const auto& entry : path.entries) above.push_back(entry.state);
    scout_.replace_above(path.base_top, above);
    return true;
}

}  // namespace plyx::detail
