// A match, as a token rule's callback sees it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "plyx/detail/access.hpp"
#include "plyx/span.hpp"

namespace plyx {

namespace detail {
struct PendingToken;
}

// Valid during the callback. A name that the language does not have throws GrammarError.
class Lexeme {
public:
    std::string_view text() const;
    Span span() const;
    Position position() const;
    // A group of the rule's own pattern; 0 is the whole match. Empty if it took no part.
    std::string_view group(std::size_t number) const;
    std::string_view group(std::string_view name) const;
    // The input after the token. Where these two ask for text that has not yet been written to a
    // Stream, they leave the callback by an exception, and it is called again later.
    std::string_view rest() const;
    // Makes the token `size` bytes long; the lexer goes on after it.
    void resize(std::size_t size);

    const std::string& state() const;
    void begin(std::string_view state);
    // The input must not end before a matching `pop`.
    void push(std::string_view state);
    void pop();

    // Whether the parser could take this terminal here. With no parser, as in `tokenize`, it could.
    bool expects(std::string_view terminal) const;

    // The terminal that the token will be; empty for one that will be dropped.
    const std::string& type() const;
    void type(std::string_view terminal);
    void discard();
    // Makes no token yet: the text so far becomes the start of the next match's text.
    void more();
    // Puts an empty token before this one, whether or not this one is kept.
    void insert(std::string_view terminal);
    // Reports an error at the token, and drops it.
    void fail(std::string message);

private:
    friend struct detail::Access;
    explicit Lexeme(detail::PendingToken& pending) : pending_(&pending) {}

    detail::PendingToken* pending_;
};

}  // namespace plyx
