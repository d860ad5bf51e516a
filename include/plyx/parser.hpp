// A built parser.
#pragma once

#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plyx/completion.hpp"
#include "plyx/detail/access.hpp"
#include "plyx/lexer.hpp"
#include "plyx/options.hpp"
#include "plyx/push_parser.hpp"
#include "plyx/reflection.hpp"
#include "plyx/result.hpp"
#include "plyx/stream.hpp"
#include "plyx/tables.hpp"
#include "plyx/view.hpp"

namespace plyx {

namespace detail {

struct AstAccess;

// `Text` comes from a forwarding reference, so it is a plain type only if the argument is a
// temporary.
template <class Text, class Value>
concept TemporaryTextViewedBy = holds_view<Value> && (std::same_as<const Text, const std::string> ||
                                                      std::same_as<const Text, const Source> ||
                                                      std::same_as<const Text, const Input>);

}  // namespace detail

// What every parser can say of itself, whatever it returns.
class ParserBase {
public:
    const std::vector<Diagnostic>& warnings() const&;
    std::vector<Diagnostic> warnings() const&& { return warnings(); }
    // Where the parser's tables came from.
    Origin origin() const;
    // Whether the parser runs the code that came with its linked tables, and not the tables alone.
    bool is_generated() const;
    Lexer lexer() const { return detail::Access::make<Lexer>(compiled_); }

    // The `Node::id` of a symbol or a `-> name`, which for a terminal is also its `Token::id`, and
    // the `Node::label_id` of a label. Both throw GrammarError if the grammar has no such name.
    std::size_t id(std::string_view symbol) const;
    std::size_t label_id(std::string_view label) const;

    // What could be typed at `offset`. It repairs the errors before that, and runs callbacks but no
    // action. Throws std::out_of_range.
    Completion complete(const Input& input, std::size_t offset, const Options& options = {}) const;

    // These are computed at each call. Terminals come first, in the order of their `Token::id`.
    std::vector<SymbolInfo> symbols() const;
    std::vector<RuleInfo> rules() const;
    std::vector<StateInfo> states() const;
    std::vector<Conflict> conflicts() const;

protected:
    explicit ParserBase(std::shared_ptr<const detail::CompiledGrammar> compiled)
        : compiled_(std::move(compiled)) {}

    void parse_into(detail::ResultBase& result, const Input& input, const Options& options) const;

    std::shared_ptr<const detail::CompiledGrammar> compiled_;

private:
    friend struct detail::Access;
    friend struct detail::CompiledGrammar;
};

// Immutable, cheap to copy, and safe to use from many threads and from its own actions.
template <class T>
class Parser : public ParserBase {
public:
    // Throws ParseError if the input has any error, even one that the parser recovered from.
    T parse(const Input& input, const Options& options = {}) const {
        return try_parse(input, options).value_or_throw();
    }

    Result<T> try_parse(const Input& input, const Options& options = {}) const {
        Result<T> result;
        result.input = input;
        parse_into(result, input, options);
        return result;
    }

    // A value that points into a temporary text would outlive it. Only a Result can keep it alive.
    template <detail::TemporaryTextViewedBy<T> Text>
    T parse(Text&&, const Options& = {}) const = delete;  // keep the text in a variable

    template <detail::TemporaryTextViewedBy<T> Text>
    detail::ResultThatOwnsItsText<T> try_parse(Text&& text, const Options& options = {}) const {
        const Input input(std::forward<Text>(text));
        return try_parse(input, options);
    }

    // Starts a parse to which you write the text. Errors give `name` as their file. Throws
    // GrammarError if an action returns a view of the text, which a stream does not keep.
    Stream<T> stream(std::string name, const Options& options = {}) const {
        return Stream<T>(compiled_, std::move(name), options);
    }

    // These parse the rest of `in` as it arrives, and throw FileError if a read fails. As
    // `Source::read` does, they skip a leading BOM and read CRLF as LF, unless the language names
    // that character or has the flag `bytes`.
    T parse_stream(std::istream& in, std::string name, const Options& options = {}) const {
        return try_parse_stream(in, std::move(name), options).value_or_throw();
    }

    Result<T> try_parse_stream(std::istream& in, std::string name,
                               const Options& options = {}) const {
        Stream<T> parse = stream(std::move(name), options);
        parse.write_all(in, /*is_verbatim=*/false);
        return parse.finish();
    }

    // These keep a BOM and CRLF.
    T parse_stream(std::istream& in, std::string name, Verbatim,
                   const Options& options = {}) const {
        return try_parse_stream(in, std::move(name), verbatim, options).value_or_throw();
    }

    Result<T> try_parse_stream(std::istream& in, std::string name, Verbatim,
                               const Options& options = {}) const {
        Stream<T> parse = stream(std::move(name), options);
        parse.write_all(in, /*is_verbatim=*/true);
        return parse.finish();
    }

    // These parse any range of tokens that lie in `input`, in place of the lexer's own. If the
    // range has `diagnostics()`, as that of `try_tokenize` does, they count as errors of the parse.
    template <class Tokens>
    T parse_tokens(const Input& input, Tokens&& tokens, const Options& options = {}) const {
        return try_parse_tokens(input, tokens, options).value_or_throw();
    }

    template <class Tokens>
    Result<T> try_parse_tokens(const Input& input, Tokens&& tokens,
                               const Options& options = {}) const {
        PushParser<T> parse = start(input, options);
        for (const Token& token : tokens) {
            if (!parse.feed(token)) break;
        }
        Result<T> result = parse.finish();
        if constexpr (requires { tokens.diagnostics(); }) result.add_errors(tokens.diagnostics());
        return result;
    }

    template <detail::TemporaryTextViewedBy<T> Text, class Tokens>
    T parse_tokens(Text&&, Tokens&&, const Options& = {}) const = delete;  // keep the text alive

    template <detail::TemporaryTextViewedBy<T> Text, class Tokens>
    detail::ResultThatOwnsItsText<T> try_parse_tokens(Text&& text, Tokens&& tokens,
                                                      const Options& options = {}) const {
        const Input input(std::forward<Text>(text));
        return try_parse_tokens(input, tokens, options);
    }

    // Starts a parse of `input` to which you feed the tokens.
    PushParser<T> start(Input input, const Options& options = {}) const {
        return PushParser<T>(compiled_, std::move(input), options);
    }

private:
    friend class Spec;
    friend struct detail::AstAccess;
    explicit Parser(std::shared_ptr<const detail::CompiledGrammar> compiled)
        : ParserBase(std::move(compiled)) {}
};

}  // namespace plyx
