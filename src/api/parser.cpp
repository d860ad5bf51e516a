#include "plyx/parser.hpp"

#include "api/compiled_grammar.hpp"
#include "api/parsing.hpp"
#include "runtime/lexer/tokenizer.hpp"

namespace plyx {

const std::vector<Diagnostic>& ParserBase::warnings() const& {
    return compiled_->warnings;
}

Origin ParserBase::origin() const {
    return compiled_->origin;
}

std::size_t ParserBase::id(std::string_view symbol) const {
    return compiled_->names.node_id(symbol, compiled_->place);
}

std::size_t ParserBase::label_id(std::string_view label) const {
    return detail::number_of_label(
        compiled_->ast ? compiled_->ast->schema().labels : compiled_->grammar().labels, label);
}

bool ParserBase::is_generated() const {
    return compiled_->program->generated() != nullptr;
}

void ParserBase::parse_into(detail::ResultBase& result, const Input& input,
                            const Options& options) const {
    detail::ParseContext context(*compiled_, input, options);
    detail::Tokenizer tokens(context, compiled_->matcher);
    detail::Parsing parsing(*compiled_, context, tokens);
    parsing.resume();
    parsing.deliver(result);
}

}  // namespace plyx
