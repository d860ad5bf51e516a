#include "plyx/token.hpp"

#include <ostream>
#include <stdexcept>

#include "input/run.hpp"
#include "input/symbol_names.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/excerpt.hpp"
#include "text/line_index.hpp"
#include "types/numbers.hpp"
#include "types/type_name.hpp"

namespace plyx {

Token::Token() : Token("", "", {}) {}

Token::Token(std::string_view symbol, std::string_view input, Span span)
    : Token(detail::intern(symbol), 0, input.data(), span, {}) {
    detail::require_within(span, input);
}

Position Token::position() const {
    const detail::Mark mark = mark_.advanced(input_, begin_);
    return {mark.line, mark.column};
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
