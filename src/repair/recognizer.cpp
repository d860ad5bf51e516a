#include "repair/recognizer.hpp"

#include "input/token_source.hpp"

namespace plyx::detail {

Recognizer::Recognizer(const Grammar& grammar, const ParserTables& tables, StateId initial,
                       const std::vector<Hit>& tokens, StepBudget budget)
    : tokens_(tokens),
      base_{initial},
      budget_(budget),
      stacks_(grammar, tables, budget_, [this](std::size_t index) { return base_[index]; }) {
    stacks_.reset(0);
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
    if (is_at_end(at) ? !accepts(at) : !insert(at, TerminalId(tokens_[at.next].outcome)))
        return false;
    ++at.next;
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

void Recognizer::append_path(const Progress& at, std::vector<StateId>& base) const {
    GraphStack::Path path;
    stacks_.find_path(at.heads.front(), path);
    base.resize(path.base_top + 1);
    for (const auto& entry : path.entries) base.push_back(entry.state);
}

std::vector<StateId> Recognizer::states(const Progress& at) const {
    std::vector<StateId> all = base_;
    append_path(at, all);
    return all;
}

bool Recognizer::forget_all_but(Progress& at) {
    stacks_.set_heads(at.heads);
    if (!stacks_.is_single()) return false;
    append_path(at, base_);
    stacks_.reset(base_.size() - 1);
    at.heads = start().heads;
    return true;
}

}  // namespace plyx::detail
