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
        return input_.source_ ? *input_.source_ : Source(input_.name(), std::string(text_));
    }
    std::string_view text() const { return text_; }
    std::string_view text(Span span) const { return text_.substr(span.begin, span.size()); }
    Position position(std::size_t offset) { return lines_.position(offset); }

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
    void bind_env();
    void add_trivia(const Trivia& text);

    const Vocabulary& vocabulary_;
    const Input& input_;
    const Options& options_;
    std::string_view text_;
    LineIndex lines_{text_};
    void* env_ = nullptr;
    bool owns_env_ = false;
    Box token_value_;

    std::vector<Diagnostic> diagnostics_;
    bool has_too_many_errors_ = false;
    bool incomplete_ = false;
    std::optional<std::size_t> excused_until_;
};

// Throws std::out_of_range for a span, from the user's code, that is not in `text`.
void require_within(Span span, std::string_view text);

}  // namespace plyx::detail
