#include "plyx/result.hpp"

#include <algorithm>

namespace plyx::detail {

void ResultBase::add_errors(const std::vector<Diagnostic>& errors) {
    if (errors.empty()) return;
    incomplete = false;
    diagnostics.insert(diagnostics.begin(), errors.begin(), errors.end());
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& one) { return one.span.begin; });
}

}  // namespace plyx::detail
