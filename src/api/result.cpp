#include "plyx/result.hpp"

#include <algorithm>

namespace plyx::detail {

void ResultBase::add_errors(const std::vector<Diagnostic>& errors) {
    if (errors.empty()) return;
    incomplete = false;
    diagnostics.insert(diagnostics.begin(), errors.begin(), errors.end());
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& one) { return one.span.begin; });
}

std::vector<Diagnostic> ResultBase::copy_errors() const {
    return diagnostics;
}

void ResultBase::throw_errors() const {
    throw ParseError(diagnostics);
}

}  // namespace plyx::detail
