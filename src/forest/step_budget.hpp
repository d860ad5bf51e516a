// The bound on the work that forks cause. Tokens earn steps back, so only a parse whose work grows
// faster than its input runs out.
#pragma once

#include <algorithm>
#include <cstddef>

namespace plyx::detail {

struct OutOfSteps {};

class StepBudget {
public:
    explicit StepBudget(std::size_t most = ~std::size_t{0}) : most_(most), left_(most) {}

    void spend(std::size_t steps) {
        if (steps > left_) throw OutOfSteps();
        left_ -= steps;
    }
    void earn_for_token() { left_ += std::min(steps_per_token, most_ - left_); }

private:
    static constexpr std::size_t steps_per_token = 100;

    std::size_t most_;
    std::size_t left_;
};

}  // namespace plyx::detail
