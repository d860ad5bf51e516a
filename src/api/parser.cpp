#include "plyx/parser.hpp"

#include "api/built.hpp"
#include "api/parsing.hpp"
#include "lex/tokenizer.hpp"

namespace plyx {
namespace detail {
namespace {

void parse_text(const Machine& machine, const Input& input, const Options& options,
                Parsing::MakeRepair repair, ResultBase& result) {
    Run run(machine, input, options);
    Tokenizer tokens(run, machine.matcher);
    Parsing parsing(machine, run, tokens, repair);
    parsing.resume();
    parsing.deliver(result);
}

}  // namespace
}  // namespace detail

const std::vector<Diagnostic>& ParserBase::warnings() const& {
    return built_->warnings;
}

Origin ParserBase::origin() const {
    return built_->origin;
}

void ParserBase::parse_into(detail::ResultBase& result, const Input& input) const {
    detail::parse_text(*built_, input, {}, nullptr, result);
}

void ParserBase::parse_into(detail::ResultBase& result, const Input& input,
                            const Options& options) const {
    detail::parse_text(*built_, input, options, detail::Parsing::make_repair, result);
}

}  // namespace plyx
