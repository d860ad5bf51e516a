#include "plyx/token.hpp"

#include <ostream>
#include <stdexcept>

#include "runtime/input/parse_context.hpp"
#include "runtime/input/symbol_names.hpp"
#include "runtime/types/numbers.hpp"
#include "runtime/types/type_name.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/excerpt.hpp"
#include "support/text/line_index.hpp"

namespace plyx {

Token::Token() : Token("", "", {}) {}

Token::Token(std::string_view symbol, std::string_view input, Span span)
    : Token(detail::intern(symbol), 0, input.data(), span, {}) {
    detail::require_within(span, input);
}

Position Token::position() const {
    const detail::TextPosition known = known_.advanced(input_, begin_);
    return {known.line, known.column};
}

const void* Token::find_value(const detail::ValueType& type, detail::FromText from_text,
                              detail::Box& converted) const {
    const detail::ValueType* held = value_ ? value_->type() : nullptr;
    if (detail::same_type(held, &type)) return value_->value();
    if (value_ || from_text == nullptr) {
        detail::throw_grammar_error(
            {}, "type",
            detail::compose(
                "the value of this {} is {}, not {}", symbol(),
                value_ && held == nullptr ? "moved into a parse" : detail::type_name(held),
                detail::type_name(&type)));
    }
    const std::errc failure = converted.put_from_text(type, from_text, input_, span());
    if (failure == std::errc()) return converted.value();
    Diagnostic error = detail::pointing_at("<input>", {input_, end_}, span(), position());
    error.code = "number";
    error.message = detail::conversion_failure(failure, text(), type);
    throw ParseError({error});
}

std::ostream& operator<<(std::ostream& out, const Token& token) {
    return out << detail::compose("LexToken({},{},{},{})", detail::printable(token.symbol()),
                                  detail::python_repr(token.text()), token.line(), token.offset());
}

}  // namespace plyx
