// The input of one run, and the choices for it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "plyx/settings.hpp"
#include "plyx/source.hpp"
#include "plyx/span.hpp"
#include "plyx/tree.hpp"

namespace plyx {

namespace detail {
class ParseContext;
}

// A text, taken as it is and not copied, or a Source. A temporary string is moved into a Source, so
// it lives for as long as the Input does, or a Result or a range of tokens that is made from it.
class Input {
public:
    Input(std::string_view text) : text_(text) {}
    Input(const char* text) : text_(text) {}
    Input(const std::string& text) : text_(text) {}
    Input(std::string&& text) : Input(Source(unnamed, std::move(text))) {}
    Input(const std::string&& text) : Input(std::string(text)) {}
    Input(Source source) : source_(std::move(source)), text_(source_->text()) {}

    std::string_view text() const { return text_; }
    std::string name() const { return source_ ? source_->name() : unnamed; }

private:
    friend class detail::ParseContext;
    static constexpr const char* unnamed = "<input>";

    std::optional<Source> source_;
    std::string_view text_;
};

namespace detail {

// The address of any object, with its type.
struct EnvPointer {
    EnvPointer() = default;
    template <class Env>
    EnvPointer(Env* env) : address(env), type(&typeid(Env)), is_const(std::is_const_v<Env>) {}

    const void* address = nullptr;
    const std::type_info* type = nullptr;
    bool is_const = false;
};

}  // namespace detail

// One move of the parser.
struct Step {
    enum class Kind {
        shift,    // `symbol` goes on the stack; in a recovery it is `error`
        reduce,   // by `rule`, whose left-hand side is `symbol`
        error,    // `symbol` cannot come here
        discard,  // a recovery drops the token `symbol`
        accept,
    };

    Kind kind = Kind::shift;
    std::string_view symbol;
    Span span;
    std::size_t state = 0;  // the one before the move: an index into `Parser::states()`
    std::size_t rule = 0;   // an index into `Parser::rules()`
};

struct Options {
    // What `Context<Env>` points at: `{.env = &symbols}`.
    detail::EnvPointer env = {};
    // One of the start symbols; by default the first.
    std::string_view start = {};
    // No more errors than this are reported. Unless it repairs, a parse then stops.
    std::size_t max_errors = 100;
    // Called for each move, but for those that GLR makes under a fork.
    std::function<void(const Step&)> trace = {};

    // Mend each syntax error by inserting and deleting tokens, and go on.
    bool repair = false;
    // Past this many steps for one error, the repair skips ahead instead.
    std::size_t max_repair_steps = 500'000;

    // Under GLR: called with each ambiguous node, inner ones first. Returns the index of the
    // alternative to keep, or nothing to keep them all. The node is valid only during the call.
    std::function<std::optional<std::size_t>(Tree::Node)> choose = {};
    // Under GLR: the steps that a parse may spend on its forks, beyond 100 for each token.
    std::size_t max_glr_steps = 10'000'000;
    // Under GLR: the bytes that the stacks and the forest of one open fork may take.
    std::size_t max_glr_memory = std::size_t{256} << 20;

    Cancel cancel = {};

    // Either of the next two ends the parse with an error. Unless they are set, a text in memory
    // has no such limit, and a stream has one of 16 MiB and one of 1,000,000. The bytes that the
    // lexer may read to decide one token.
    std::optional<std::size_t> max_token_size = {};
    // The symbols on the parser's stack, and the lexer states that are pushed.
    std::optional<std::size_t> max_depth = {};
    // For a stream: the text of a nonterminal, or of `error`, is kept while it starts no further
    // back than this.
    std::size_t max_kept_text = std::size_t{1} << 20;
};

}  // namespace plyx
