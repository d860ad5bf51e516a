#include "foresight/foresight.hpp"

namespace plyx::detail {
namespace {

// A trial that reduces past this many symbols remembers its answer, and then at every such depth.
constexpr std::size_t answer_spacing = 32;

}  // namespace

bool Foresight::can_take(TerminalId terminal) {
    asked_.clear();
    std::optional<bool> answer = try_one_stack(terminal);
    if (!answer) {
        if (!forks_) {
            forks_.emplace(driver_.program().grammar, driver_.program().tables, unlimited_,
                           [this](std::size_t depth) { return driver_.shifted_state(depth); });
        }
        forks_->reset(driver_.shifted_depth());
        answer = forks_->reduce(terminal);
    }
    for (const auto& [question, witness] : asked_) answers_[question] = {witness, *answer};
    return *answer;
}

// Nothing if the trial comes to a fork.
std::optional<bool> Foresight::try_one_stack(TerminalId terminal) {
    const Program& program = driver_.program();
    const std::size_t start_depth = driver_.shifted_depth();
    std::size_t depth = start_depth;
    pushed_.clear();
    const auto top = [&] {
        return pushed_.empty() ? driver_.shifted_state(depth) : pushed_.back();
    };
    for (;;) {
        const Move move = program.tables.action(top(), terminal);
        if (move.kind() == Move::Kind::fork) return std::nullopt;
        if (move.kind() != Move::Kind::reduce) return move.kind() == Move::Kind::shift;

        const Rule& rule = program.grammar.rules[move.rule()];
        const std::size_t depth_before = depth;
        const std::size_t from_pushed = std::min(rule.rhs.size(), pushed_.size());
        pushed_.resize(pushed_.size() - from_pushed);
        depth -= rule.rhs.size() - from_pushed;
        pushed_.push_back(program.tables.go_to(top(), rule.lhs));

        const bool is_far = start_depth - depth >= answer_spacing &&
                            depth / answer_spacing != depth_before / answer_spacing;
        if (const auto witness = is_far ? witness_above(depth) : std::nullopt) {
            const Question question{depth, pushed_.back(), terminal};
            const auto known = answers_.find(question);
            if (known != answers_.end() && known->second.witness == *witness) {
                return known->second.can_take;
            }
            asked_.emplace_back(question, *witness);
        }
    }
}

std::optional<Foresight::Witness> Foresight::witness_above(std::size_t depth) const {
    if (driver_.run().tokens_overlap) return std::nullopt;
    for (std::size_t index = depth + 1; index <= depth + answer_spacing; ++index) {
        const Slot& slot = driver_.shifted_slot(index);
        if (slot.begin != slot.end) return Witness{index, {slot.begin, slot.end}};
    }
    return std::nullopt;
}

}  // namespace plyx::detail
