#include "plyx/parser.hpp"

#include "api/built.hpp"
#include "runtime/driver.hpp"
#include "runtime/indenter.hpp"

namespace plyx {

const std::vector<Diagnostic>& ParserBase::warnings() const {
    return built_->warnings;
}

Origin ParserBase::origin() const {
    return built_->origin;
}

void ParserBase::parse_into(detail::Outcome& outcome, const Input& input,
                            const Options& options) const {
    detail::Run run(*built_, input, options);
    detail::Lexing lexing(run);
    detail::Driver driver(run, lexing.tokens());
    driver.resume();
    driver.deliver(outcome);
}

}  // namespace plyx
