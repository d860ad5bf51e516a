// The state that the lexer and the parser share during one parse: the input's text, the options,
// the user's environment, and the errors so far.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/detail/box.hpp"
#include "plyx/options.hpp"
#include "plyx/token.hpp"
#include "runtime/input/token_source.hpp"
#include "runtime/input/vocabulary.hpp"
#include "support/text/line_index.hpp"

namespace plyx::detail {

class TextBlock;
class Window;

// Thrown to end a parse at once when it has passed a limit. The error has been reported.
struct PastLimit {};

class ParseContext {
public:
    // The vocabulary, the input and the options must outlive this object.
    ParseContext(const Vocabulary& vocabulary, const Input& input, const Options& options,
                 bool only_lexes = false);
    ParseContext(const ParseContext&) = delete;
    ParseContext& operator=(const ParseContext&) = delete;
    ~ParseContext();

    const Vocabulary& vocabulary() const { return vocabulary_; }
    const Grammar& grammar() const { return vocabulary_.grammar(); }
    const Lexicon& lexicon() const { return vocabulary_.lexicon(); }
    const Options& options() const { return options_; }
    void* env() const { return env_; }

    const Input& input() const { return input_; }
    // Copies the text, unless it is in a Source already.
    Source source() const {
        const bool is_shared = input_.source_ && window_ == nullptr;
        return is_shared ? *input_.source_ : Source(input_.name(), std::string(text_));
    }
    // The whole input. For a stream, it is the text so far, and only the part from `text_from()`
    // on may be read.
    std::string_view text() const { return text_; }
    std::size_t text_from() const { return text_from_; }
    // Where the lexer starts: after the BOM of a text in memory that has one, and otherwise at 0.
    std::size_t text_start() const { return text_start_; }
    // Throws PastLimit if a stream has already freed the text at `span`.
    std::string_view text(Span span) {
        return span.begin >= text_from_ ? text_.substr(span.begin, span.size())
                                        : earlier_text(span);
    }
    bool holds(Span span) const;
    Position position(std::size_t offset);
    // Whether a line break lies between the two offsets. It is always false unless some move of the
    // parser depends on line breaks.
    bool has_line_break(std::size_t from, std::size_t to) const {
        return grammar().heeds_line_breaks && from < to && find_line_break(from, to);
    }
    // Stands for the offset of a token of which only this is known.
    static constexpr std::size_t on_a_later_line = ~std::size_t{0};
    // A repair calls this for the text that it deletes, so that the parse is that of the edited
    // text.
    void forget_line_breaks(Span deleted);
    // The offset at which the last non-empty line ends. An error at the end is shown there.
    std::size_t end_of_last_line() const;

    // --- Streams
    // Takes the text from `window` from now on. The window must outlive all later calls.
    void read_stream(Window& window);
    // Must be called after the window has moved or grown.
    void follow_window();
    void close_stream();
    bool is_stream() const { return window_ != nullptr; }
    // Whether more text may come.
    bool is_open() const { return is_open_; }
    // True if an error quotes a line whose end the stream has not delivered yet.
    bool has_unfinished_excerpt() const { return !unfinished_excerpts_.empty(); }
    // The limits that hold for this parse. They differ between a stream and a text in memory.
    std::size_t max_token_size() const { return max_token_size_; }
    std::size_t max_depth() const { return max_depth_; }
    // Both functions report an error, and throw PastLimit.
    [[noreturn]] void stop_at_limit(Span place, std::string message, std::string note = {});
    [[noreturn]] void stop_at_max_depth(Span place);

    // --- Tokens and errors
    Token token(TerminalId terminal, Span span);
    // The value that a callback or a caller gave to the newest token.
    Box& token_value() { return token_value_; }
    // Checks that `token_value()` has the terminal's type, and throws a GrammarError at `maker`,
    // the user's code that made it, if not. If the terminal has no type, the value is dropped.
    void check_token_value(TerminalId terminal, const Place& maker);

    // More text could mend an error whose cause is `early_end`. A REPL then reads another line.
    enum class Cause { wrong_text, early_end };
    // Records an error and returns it, so that the caller can add notes. Returns null once there
    // have been `max_errors`.
    Diagnostic* report(Span span, std::string code, std::string message,
                       Cause cause = Cause::wrong_text);
    bool has_too_many_errors() const { return has_too_many_errors_; }
    // The errors in the order in which they were found. `finish_diagnostics` sorts them by place.
    std::vector<Diagnostic>& diagnostics() { return diagnostics_; }
    void finish_diagnostics();
    bool incomplete() const { return incomplete_; }

    // Suppresses cascading errors. When the lexer has reported and dropped the text up to
    // `offset`, the parser will probably miss a token there. That syntax error is not reported
    // unless the parser has first accepted a token past `offset`.
    void suppress_errors_until(std::size_t offset) {
        if (!is_speculating) suppressed_until_ = offset;
    }
    bool is_suppressed(std::size_t accepted_until) const {
        return suppressed_until_ && accepted_until <= *suppressed_until_;
    }

    // True while a search lexes ahead of the parser. Errors and trivia are then not recorded.
    bool is_speculating = false;
    // Counts the errors that were not recorded because of `is_speculating`.
    std::size_t speculative_errors = 0;
    // The callbacks that have been run since the lexer's first checkpoint.
    std::size_t callbacks_run = 0;

    // Text that the parser never shifted, such as a comment, with the rule or the terminal that
    // matched it. It is recorded only for trees with trivia, and for comments.
    struct Trivia {
        Span span;
        std::optional<TokenRuleId> rule = {};
        std::optional<TerminalId> terminal = {};  // Illegal text has no rule and no terminal.
        // `StateStack::identity` before and after a rule's match.
        std::uint64_t states_before = 0, states_after = 0;
    };
    std::vector<Trivia> trivia;
    void note_trivia(const Trivia& text) {
        if (vocabulary_.keeps_trivia && !is_speculating) add_trivia(text);
    }
    void note_lost_token(const TokenMatch& token) {
        note_trivia({token.span(), {}, terminal_of(token)});
    }

    // The last token that `%contextual` has cut short, such as a FLOAT where only an INT can come.
    // If the remaining text causes a syntax error, the message names the whole token.
    std::optional<TokenMatch> split_token;

    // True if two token spans overlapped. Only tokens fed to a PushParser can overlap.
    bool tokens_overlap = false;

private:
    static constexpr std::size_t no_limit = ~std::size_t{0};

    void bind_env();
    bool find_line_break(std::size_t from, std::size_t to) const;
    bool has_reported(Span span, std::string_view code, std::string_view message) const;
    void add_trivia(const Trivia& text);
    TextBlock& block_of(Span span);
    std::string_view earlier_text(Span span);
    Diagnostic pointing_into_stream(Span span);
    bool is_excerpt_whole(std::size_t offset) const;
    bool ends_lines_with_cr() const;

    const Vocabulary& vocabulary_;
    const Input& input_;
    const Options& options_;
    std::string_view text_;
    LineIndex lines_{text_};
    Window* window_ = nullptr;
    std::size_t text_from_ = 0;
    std::size_t text_start_ = 0;
    std::size_t max_token_size_ = options_.max_token_size.value_or(no_limit);
    std::size_t max_depth_ = options_.max_depth.value_or(no_limit);
    bool is_open_ = false;
    void* env_ = nullptr;
    bool owns_env_ = false;
    Box token_value_;
    std::vector<Span> deleted_lines_;  // Deleted text that has line breaks, in order.

    std::vector<Diagnostic> diagnostics_;
    std::vector<std::size_t> unfinished_excerpts_;  // Indexes into `diagnostics_`.
    bool has_too_many_errors_ = false;
    bool incomplete_ = false;
    std::optional<std::size_t> suppressed_until_;
};

// Throws std::out_of_range for a span, from the user's code, that is not in `text`.
void require_within(Span span, std::string_view text);

}  // namespace plyx::detail
