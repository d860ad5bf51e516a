// A built parser.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plyx/completion.hpp"
#include "plyx/detail/view.hpp"
#include "plyx/lexer.hpp"
#include "plyx/options.hpp"
#include "plyx/push_parser.hpp"
#include "plyx/reflection.hpp"
#include "plyx/result.hpp"
#include "plyx/stream.hpp"
#include "plyx/tables.hpp"

namespace plyx {

// What every parser can say of itself, whatever it returns.
class ParserBase {
public:
    explicit ParserBase(std::shared_ptr<const detail::Built> built) : built_(std::move(built)) {}

    const std::vector<Diagnostic>& warnings() const&;
    std::vector<Diagnostic> warnings() const&& { return warnings(); }
    // Where its tables came from.
    Origin origin() const;
    Lexer lexer() const { return Lexer(built_); }

    // What could be typed at `offset`. It repairs the errors before that, and runs callbacks but no
    // action. Throws std::out_of_range.
    Completion complete(const Input& input, std::size_t offset, const Options& options = {}) const;

    // These are computed at each call. Terminals come first, in the order of their `Token::id`.
    std::vector<SymbolInfo> symbols() const;
    std::vector<RuleInfo> rules() const;
    std::vector<StateInfo> states() const;
    std::vector<Conflict> conflicts() const;

protected:
    void parse_into(detail::ResultBase& result, const Input& input) const;
    void parse_into(detail::ResultBase& result, const Input& input, const Options& options) const;

    std::shared_ptr<const detail::Built> built_;

private:
    friend struct detail::Built;
};

// Immutable, cheap to copy, and safe to use from many threads and from its own actions.
template <class T>
class Parser : public ParserBase, public detail::TemporaryTexts<T> {
public:
    // Throws ParseError if the input has any error, even one that the parser recovered from.
    [[gnu::always_inline]] T parse(const Input& input, const Options& options = no_options) const {
        return try_parse(input, options).value_or_throw();
    }

    [[gnu::always_inline]] Result<T> try_parse(const Input& input,
                                               const Options& options = no_options) const {
        Result<T> result;
        // The compiler decides this, so a program that passes no options links no code for repair.
        if (&options == &no_options) {
            parse_into(result, input);
        } else {
            parse_into(result, input, options);
        }
        return result;
    }

    using detail::TemporaryTexts<T>::parse;
    using detail::TemporaryTexts<T>::try_parse;

    // Starts a parse to which you write the text. Errors give `name` as their file. Throws
    // GrammarError if an action returns a Token or a `string_view`, which would outlive its text.
    Stream<T> stream(std::string name, const Options& options = {}) const {
        return Stream<T>(built_, std::move(name), options);
    }

    // These parse the rest of `in` as it arrives, and take its bytes as they are. Both throw
    // FileError if a read fails.
    T parse_stream(std::istream& in, std::string name, const Options& options = {}) const {
        return try_parse_stream(in, std::move(name), options).value_or_throw();
    }

    Result<T> try_parse_stream(std::istream& in, std::string name,
                               const Options& options = {}) const {
        Stream<T> parse = stream(std::move(name), options);
        parse.write_all(in);
        return parse.finish();
    }

    // These parse any range of tokens that lie in `input`, in place of the lexer's own. If the
    // range has `diagnostics()`, as that of `try_tokenize` does, they count as errors of the parse.
    template <class Tokens>
    T parse_tokens(Input input, Tokens&& tokens, const Options& options = {}) const {
        return try_parse_tokens(std::move(input), tokens, options).value_or_throw();
    }

    template <class Tokens>
    Result<T> try_parse_tokens(Input input, Tokens&& tokens, const Options& options = {}) const {
        PushParser<T> parse = start(std::move(input), options);
        for (const Token& token : tokens) {
            if (!parse.feed(token)) break;
        }
        Result<T> result = parse.finish();
        if constexpr (requires { tokens.diagnostics(); }) result.add_errors(tokens.diagnostics());
        return result;
    }

    // Starts a parse of `input` to which you feed the tokens.
    PushParser<T> start(Input input, const Options& options = {}) const {
        return PushParser<T>(built_, std::move(input), options);
    }

private:
    friend class Spec;
    explicit Parser(std::shared_ptr<const detail::Built> built) : ParserBase(std::move(built)) {}

    // As a default argument, it tells by its address that the caller has passed none.
    static inline const Options no_options = {};
};

}  // namespace plyx
