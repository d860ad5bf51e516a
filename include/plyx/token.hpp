// A piece of the input, and the terminal that it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "plyx/detail/box.hpp"
#include "plyx/detail/from_text.hpp"
#include "plyx/detail/text_position.hpp"
#include "plyx/span.hpp"

namespace plyx {

namespace detail {
struct TokenAccess;
}

// Points into the input, and is valid for as long as the input is. In a stream, that is until the
// action that takes it returns, or until the range goes on to the next.
class Token {
public:
    Token();
    // A token of your own making, at `span` in `input`. A span may be empty.
    Token(std::string_view symbol, std::string_view input, Span span);

    // The terminal's name. That of a quoted terminal includes the quotes: `'+'`.
    const std::string& symbol() const { return *symbol_; }
    // The terminal's number, as from `Lexer::id`: quicker to compare than its name. A token of your
    // own making has 0.
    std::size_t id() const { return id_; }
    std::string_view text() const { return {input_ + begin_, end_ - begin_}; }

    // Whether the input lacks it, and a repair assumed it. Its text is then empty.
    bool is_invented() const { return is_invented_; }

    Span span() const { return {begin_, end_}; }
    std::size_t offset() const { return begin_; }
    // Counted when asked for.
    Position position() const;
    std::size_t line() const { return position().line; }
    std::size_t column() const { return position().column; }

    // What the callback returned, for a token from `tokenize`; else the text as a number or a
    // string. Throws ParseError if the number does not fit, and GrammarError for a wrong type.
    template <class T>
    T value() const {
        detail::Box converted;
        return *static_cast<const T*>(
            find_value(*detail::type_of<T>(), detail::from_text<T>(), converted));
    }

private:
    friend struct detail::TokenAccess;
    friend class TokenRange;

    Token(const std::string* symbol, std::uint32_t id, const char* input, Span span,
          detail::TextPosition known)
        : input_(input),
          symbol_(symbol),
          id_(id),
          begin_(span.begin),
          end_(span.end),
          known_(known) {}

    const void* find_value(const detail::ValueType& type, detail::FromText from_text,
                           detail::Box& converted) const;

    const char* input_ = "";
    const std::string* symbol_;
    std::uint32_t id_ = 0;
    bool is_invented_ = false;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    detail::TextPosition known_;
    std::shared_ptr<detail::Box> value_;
};

// Writes `LexToken(NAME,'text',line,offset)`, as PLY does.
std::ostream& operator<<(std::ostream& out, const Token& token);

}  // namespace plyx
