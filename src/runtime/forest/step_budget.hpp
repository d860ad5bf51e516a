// Bounds the work of a GLR parser, which on an ambiguous grammar can grow much faster than the
// input. Each edge of the graph-structured stack that a reduction follows costs one step. Each
// token earns some steps back, so a parse that takes linear time never runs out, however long it
// is.
#pragma once

#include <algorithm>
#include <cstddef>

namespace plyx::detail {

// Thrown by `StepBudget::spend`.
struct OutOfSteps {};

class StepBudget {
public:
    // With no argument, the budget is unlimited.
    explicit StepBudget(std::size_t limit = ~std::size_t{0}) : limit_(limit), left_(limit) {}

    void spend(std::size_t steps) {
        if (steps > left_) throw OutOfSteps();
        left_ -= steps;
    }
    void earn_for_token() { left_ += std::min(steps_per_token, limit_ - left_); }

private:
    static constexpr std::size_t steps_per_token = 100;

    std::size_t limit_;
    std::size_t left_;
};

}  // namespace plyx::detail
