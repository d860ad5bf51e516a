// A built lexer, and the tokens that it makes of an input.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/detail/access.hpp"
#include "plyx/detail/token_match.hpp"
#include "plyx/diagnostic.hpp"
#include "plyx/options.hpp"
#include "plyx/tables.hpp"
#include "plyx/token.hpp"

namespace plyx {

namespace detail {
struct CompiledGrammar;
struct Tokenizing;
}  // namespace detail

// A lazy range of tokens, good for one pass. It keeps its lexer alive.
class TokenRange {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Token;
        using difference_type = std::ptrdiff_t;
        using pointer = const Token*;
        using reference = const Token&;

        Iterator() = default;

        // Valid until the next increment; a copy stays valid, unless the input is a stream.
        const Token& operator*() const { return range_->token_; }
        const Token* operator->() const { return &range_->token_; }
        Iterator& operator++() {
            if (next_ == last_) [[unlikely]] {
                if (!range_->refill()) return *this = Iterator();
                *this = Iterator(range_);
            }
            range_->take(*next_++, names_);
            return *this;
        }
        void operator++(int) { ++*this; }
        friend bool operator==(const Iterator& a, const Iterator& b) {
            return a.range_ == b.range_;
        }

    private:
        friend class TokenRange;
        explicit Iterator(TokenRange* range)
            : range_(range), next_(range->next_), last_(range->last_), names_(range->names_) {}

        TokenRange* range_ = nullptr;
        // Copies of the range's, which can stay in registers.
        const detail::TokenMatch* next_ = nullptr;
        const detail::TokenMatch* last_ = nullptr;
        const std::string* const* names_ = nullptr;
    };

    TokenRange(TokenRange&&) noexcept;
    TokenRange& operator=(TokenRange&&) noexcept;
    ~TokenRange();

    Iterator begin();
    Iterator end() { return {}; }

    // The errors in the input so far.
    const std::vector<Diagnostic>& diagnostics() const;

private:
    friend class Lexer;
    explicit TokenRange(std::unique_ptr<detail::Tokenizing> state);

    void take(const detail::TokenMatch& next, const std::string* const* names) {
        const detail::TokenMatch match = next;
        next_ = &next + 1;
        token_.symbol_ = names[match.outcome];
        token_.id_ = match.outcome;
        token_.begin_ = match.begin;
        token_.end_ = match.end;
    }
    bool refill();
    void attach_value();

    const detail::TokenMatch* next_ = nullptr;
    const detail::TokenMatch* last_ = nullptr;
    const std::string* const* names_ = nullptr;
    Token token_;
    std::unique_ptr<detail::Tokenizing> state_;
};

// Immutable, cheap to copy, and safe to use from many threads.
class Lexer {
public:
    // An illegal character is skipped. After the last token, the range throws a ParseError if the
    // input had any error.
    TokenRange tokenize(Input input, const Options& options = {}) const;
    // The same, but the errors are only in the range's `diagnostics()`.
    TokenRange try_tokenize(Input input, const Options& options = {}) const;
    // These read the rest of `in` as `Parser::parse_stream` does. It must outlive
    // the range, which throws FileError if a read fails.
    TokenRange tokenize_stream(std::istream& in, std::string name,
                               const Options& options = {}) const;
    TokenRange try_tokenize_stream(std::istream& in, std::string name,
                                   const Options& options = {}) const;
    // These keep a BOM and CRLF.
    TokenRange tokenize_stream(std::istream& in, std::string name, Verbatim,
                               const Options& options = {}) const;
    TokenRange try_tokenize_stream(std::istream& in, std::string name, Verbatim,
                                   const Options& options = {}) const;

    // The `Token::id` of a terminal. Throws GrammarError if there is none of that name.
    std::size_t id(std::string_view terminal) const;
    const std::vector<Diagnostic>& warnings() const&;
    std::vector<Diagnostic> warnings() const&& { return warnings(); }
    Origin origin() const;

private:
    friend struct detail::Access;
    explicit Lexer(std::shared_ptr<const detail::CompiledGrammar> compiled)
        : compiled_(std::move(compiled)) {}

    std::shared_ptr<const detail::CompiledGrammar> compiled_;
};

}  // namespace plyx
