#include "plyx/parser.hpp"

#include <algorithm>

#include "api/built.hpp"
#include "api/parsing.hpp"
#include "lex/tokenizer.hpp"

namespace plyx {

void detail::ResultBase::add_errors(const std::vector<Diagnostic>& errors) {
    if (errors.empty()) return;
    incomplete = false;
    diagnostics.insert(diagnostics.begin(), errors.begin(), errors.end());
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& one) { return one.span.begin; });
}

const std::vector<Diagnostic>& ParserBase::warnings() const& {
    return built_->warnings;
}

Origin ParserBase::origin() const {
    return built_->origin;
}

void ParserBase::parse_into(detail::ResultBase& result, const Input& input,
                            const Options& options) const {
    detail::Run run(*built_, input, options);
    detail::Tokenizer tokens(run, built_->matcher);
    detail::Parsing parsing(*built_, run, tokens);
    parsing.resume();
    parsing.deliver(result);
}

}  // namespace plyx
