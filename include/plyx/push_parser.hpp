// A parse to which the caller feeds the tokens, from a lexer of its own.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plyx/detail/describe.hpp"
#include "plyx/options.hpp"
#include "plyx/result.hpp"
#include "plyx/token.hpp"

namespace plyx {

namespace detail {

struct CompiledGrammar;
struct Pushing;

// The part of a PushParser that does not depend on the result's type.
class PushParserBase {
public:
    PushParserBase(PushParserBase&&) noexcept;
    PushParserBase& operator=(PushParserBase&&) noexcept;
    ~PushParserBase();

    // Each of these parses as far as the token allows, and returns false once an error has ended
    // the parse. Spans lie in the input that the parse was started on. A terminal that the grammar
    // does not have throws GrammarError. A value that a callback gave is moved out of the token and
    // its copies.
    bool feed(const Token& token);
    bool feed(std::string_view terminal, Span span) {
        return feed_value(terminal, span, nullptr, nullptr);
    }
    template <class Value>
    bool feed(std::string_view terminal, Span span, Value value) {
        return feed_value(terminal, span, type_of<Value>(), &value);
    }

    // Reports an error that your lexer found. The parse goes on, but its result is not `ok()`.
    void fail(Span span, std::string message);

    // Exactly the terminals that may come next, on the same line or on a later one. `$end` is among
    // them where the input may end. Under `repair` there are none while an error waits for the rest
    // of the input.
    std::vector<std::string> expected() const;

protected:
    PushParserBase(std::shared_ptr<const CompiledGrammar> compiled, Input input,
                   const Options& options);
    void finish_into(ResultBase& result);

private:
    bool feed_value(std::string_view terminal, Span span, const ValueType* type, void* value);

    std::unique_ptr<Pushing> state_;
};

}  // namespace detail

// Made by `Parser::start`. It keeps its parser alive, and serves one parse.
template <class T>
class PushParser : public detail::PushParserBase {
public:
    // Ends the input.
    Result<T> finish() {
        Result<T> result;
        finish_into(result);
        return result;
    }

private:
    friend class Parser<T>;
    PushParser(std::shared_ptr<const detail::CompiledGrammar> compiled, Input input,
               const Options& options)
        : PushParserBase(std::move(compiled), std::move(input), options) {}
};

}  // namespace plyx
