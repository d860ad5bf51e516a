// What the lexer and the parser share during one pass over one input.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/token_source.hpp"
#include "input/vocabulary.hpp"
#include "plyx/detail/box.hpp"
#include "plyx/options.hpp"
#include "plyx/token.hpp"
#include "text/line_index.hpp"

namespace plyx::detail {

class TextBlock;
class Window;

// Ends a run over a stream at once. The error has been reported.
struct PastLimit {};

class Run {
public:
    // All three must outlive the run.
    Run(const Vocabulary& vocabulary, const Input& input, const Options& options,
        bool only_lexes = false);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run();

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
    // Of a stream, it is the text so far, and may be read only from `text_from` on.
    std::string_view text() const { return text_; }
    std::size_t text_from() const { return text_from_; }
    // Throws PastLimit if a stream no longer holds it.
    std::string_view text(Span span) {
        return span.begin >= text_from_ ? text_.substr(span.begin, span.size())
                                        : earlier_text(span);
    }
    bool holds(Span span) const;
    Position position(std::size_t offset);
    // Where the last line ends that is not empty.
    std::size_t end_of_last_line() const;

    // --- Streams
    // From now on, the text is the window's. It must outlive all later calls.
    void read_stream(Window& window);
    // For when the window has moved or grown.
    void follow_window();
    void close_stream();
    // Whether more text may come.
    bool is_open() const { return is_open_; }
    // Whether more of the line has yet to come that an error quotes.
    bool has_unfinished_excerpt() const { return !unfinished_excerpts_.empty(); }
    // Those of the options. A whole text has none.
    std::size_t max_token_size() const { return window_ ? options_.max_token_size : no_limit; }
    std::size_t max_depth() const { return max_depth_; }
    // These report an error, and throw PastLimit.
    [[noreturn]] void stop_at_limit(Span place, std::string message, std::string note = {});
    [[noreturn]] void stop_at_max_depth(Span place);

    // --- Tokens and errors
    Token token(TerminalId terminal, Span span);
    // The value that a callback or a caller gave to the newest token.
    Box& token_value() { return token_value_; }
    // Throws a GrammarError at `maker` unless a `terminal` can have that value, or do without one.
    // A terminal that has no type drops the value.
    void check_token_value(TerminalId terminal, const Place& maker);

    // Whether more text could mend an error.
    enum class Cause { wrong_text, early_end };
    // Returns the diagnostic, for adding to it; null once there have been too many.
    Diagnostic* report(Span span, std::string code, std::string message,
                       Cause cause = Cause::wrong_text);
    bool has_too_many_errors() const { return has_too_many_errors_; }
    // In the order in which they were found, until `finish_diagnostics` gives them the input's.
    std::vector<Diagnostic>& diagnostics() { return diagnostics_; }
    void finish_diagnostics();
    bool incomplete() const { return incomplete_; }

    // The lexer has lost a token up to `offset`, and said so. An error that comes before anything
    // past `offset` has been accepted only follows from that one.
    void excuse_until(std::size_t offset) { excused_until_ = offset; }
    bool is_excused(std::size_t accepted_until) const {
        return excused_until_ && accepted_until <= *excused_until_;
    }

    // For taking back what the lexer has found since.
    struct Bookmark {
        std::size_t diagnostics;
        std::size_t trivia;
        bool has_too_many_errors;
        bool incomplete;
        std::optional<std::size_t> excused_until;
    };
    Bookmark bookmark() const;
    void go_back(const Bookmark& bookmark);

    // For a tree with trivia: text that no token of it holds, and what to call that.
    struct Trivia {
        Span span;
        std::optional<TokenRuleId> rule = {};
        std::optional<TerminalId> terminal = {};  // with neither, it is illegal
    };
    std::vector<Trivia> trivia;
    void note_trivia(const Trivia& text) {
        if (vocabulary_.keeps_trivia) add_trivia(text);
    }
    void note_lost_token(const Hit& token) { note_trivia({token.span(), {}, terminal_of(token)}); }

    // Only a caller's own tokens can.
    bool tokens_overlap = false;

private:
    static constexpr std::size_t no_limit = ~std::size_t{0};

    void bind_env();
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
    std::size_t max_depth_ = no_limit;
    bool is_open_ = false;
    void* env_ = nullptr;
    bool owns_env_ = false;
    Box token_value_;

    std::vector<Diagnostic> diagnostics_;
    std::vector<std::size_t> unfinished_excerpts_;  // indexes of those
    bool has_too_many_errors_ = false;
    bool incomplete_ = false;
    std::optional<std::size_t> excused_until_;
};

// Throws std::out_of_range for a span, from the user's code, that is not in `text`.
void require_within(Span span, std::string_view text);

}  // namespace plyx::detail
