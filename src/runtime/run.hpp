// What the lexer and the parser share during one pass over one input.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/detail/box.hpp"
#include "plyx/options.hpp"
#include "plyx/token.hpp"
#include "runtime/machine.hpp"
#include "text/line_index.hpp"

namespace plyx::detail {

class Run {
public:
    // All three must outlive the run.
    Run(const Machine& machine, const Input& input, const Options& options,
        bool only_lexes = false);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run();

    const Machine& machine() const { return machine_; }
    const Input& input() const { return input_; }
    // Copies the text, unless it is in a Source already.
    Source source() const {
        return input_.source_ ? *input_.source_ : Source(input_.name(), std::string(text_));
    }
    const Options& options() const { return options_; }
    std::string_view text() const { return text_; }
    void* env() const { return env_; }
    // For a run's small containers, so that a short input allocates nothing.
    std::pmr::memory_resource* arena() { return &arena_; }

    Position position(std::size_t offset) { return lines_.position(offset); }
    Token token(TerminalId terminal, Span span);
    // The value that a callback or a caller gave to the newest token.
    Box& token_value() { return token_value_; }

    // Whether more text could mend an error.
    enum class Cause { wrong_text, early_end };
    // Returns the diagnostic, for adding to it; null once there have been too many.
    Diagnostic* report(Span span, std::string code, std::string message,
                       Cause cause = Cause::wrong_text);
    bool has_too_many_errors() const { return has_too_many_errors_; }
    std::vector<Diagnostic>& diagnostics() { return diagnostics_; }
    bool incomplete() const { return incomplete_; }

    // The lexer has lost a token up to `offset`, and said so. An error that comes before anything
    // past `offset` has been accepted only follows from that one.
    void excuse_until(std::size_t offset) { excused_until_ = offset; }
    bool is_excused(std::size_t accepted_until) const {
        return excused_until_ && accepted_until <= *excused_until_;
    }

private:
    void bind_env();

    const Machine& machine_;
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

    std::array<std::byte, 1024> arena_start_;
    std::pmr::monotonic_buffer_resource arena_{arena_start_.data(), arena_start_.size(),
                                               std::pmr::new_delete_resource()};
};

}  // namespace plyx::detail
