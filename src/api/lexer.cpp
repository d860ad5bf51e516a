#include "plyx/lexer.hpp"

#include <optional>
#include <span>

#include "api/built.hpp"
#include "lex/inflow.hpp"
#include "lex/token_batches.hpp"

namespace plyx {

struct detail::Tokenizing {
    Tokenizing(std::shared_ptr<const Built> lexer, Input text, Options choices, bool throwing)
        : built(std::move(lexer)),
          input(std::move(text)),
          options(std::move(choices)),
          throws(throwing) {}

    static std::unique_ptr<Tokenizing> of_stream(std::shared_ptr<const Built> lexer,
                                                 std::istream& in, std::string name,
                                                 const Options& options, bool throwing) {
        auto state = std::make_unique<Tokenizing>(std::move(lexer), Source(std::move(name), ""),
                                                  options, throwing);
        state->inflow.emplace(state->run, state->tokens.tokenizer()).read_from(in);
        return state;
    }

    // Empty at the end of the input, or at a limit.
    std::span<const Hit> next_batch() {
        try {
            std::span<const Hit> batch;
            while ((batch = tokens.next()).empty()) inflow->feed();
            if (batch.front().outcome != end_terminal.index) return batch;
            tokens.tokenizer().report_open_state();
        } catch (const PastLimit&) {
            inflow->finish_excerpts();
        }
        return {};
    }

    std::shared_ptr<const Built> built;
    Input input;
    Options options;
    bool throws;
    Run run{*built, input, options, /*only_lexes=*/true};
    TokenBatches tokens{run, built->matcher};
    std::optional<Inflow> inflow;  // of a stream
    std::shared_ptr<Box> spare_value;
    bool has_token = false;  // not before the first, nor after a callback has thrown
    bool has_ended = false;
};

TokenRange::TokenRange(std::unique_ptr<detail::Tokenizing> state)
    : names_(state->built->names.by_number().data()),
      token_(state->run.token(detail::end_terminal, {})),
      state_(std::move(state)) {}

TokenRange::TokenRange(TokenRange&&) noexcept = default;
TokenRange& TokenRange::operator=(TokenRange&&) noexcept = default;
TokenRange::~TokenRange() = default;

TokenRange::Iterator TokenRange::begin() {
    if (!state_->has_token && !state_->has_ended) ++Iterator(this);
    return state_->has_ended ? end() : Iterator(this);
}

const std::vector<Diagnostic>& TokenRange::diagnostics() const {
    return state_->run.diagnostics();
}

bool TokenRange::refill() {
    detail::Tokenizing& state = *state_;
    state.has_token = false;
    const std::span<const detail::Hit> batch = state.next_batch();
    if (batch.empty()) {
        state.has_ended = true;
        state.run.finish_diagnostics();
        if (state.throws && !diagnostics().empty()) throw ParseError(diagnostics());
        return false;
    }

    state.has_token = true;
    next_ = batch.data();
    last_ = next_ + batch.size();
    if (token_.value_) state.spare_value = std::move(token_.value_);
    const char* text = state.run.text().data();
    if (text != token_.input_ || token_.mark_.offset < state.run.text_from()) {
        token_ = state.run.token(detail::end_terminal, {next_->begin, next_->begin});
    }
    if (state.run.token_value().type() != nullptr) attach_value();

    // A token counts its line from the mark, so that must stay near.
    if (const std::size_t gap = next_->begin - token_.mark_.offset;
        gap >= 2 * detail::Mark::block) {
        token_.mark_ =
            token_.mark_.advanced(token_.input_, next_->begin - gap % detail::Mark::block);
    }
    return true;
}

// A token with a callback's value gets a box that its copies share.
void TokenRange::attach_value() {
    if (state_->built->tokens.values[detail::TerminalId(next_->outcome)].type == nullptr) return;
    std::shared_ptr<detail::Box>& spare = state_->spare_value;
    token_.value_ = spare.use_count() == 1 ? std::move(spare) : std::make_shared<detail::Box>();
    state_->run.token_value().take(*token_.value_);
}

TokenRange Lexer::tokenize(Input input, const Options& options) const {
    return TokenRange(
        std::make_unique<detail::Tokenizing>(built_, std::move(input), options, true));
}

TokenRange Lexer::try_tokenize(Input input, const Options& options) const {
    return TokenRange(
        std::make_unique<detail::Tokenizing>(built_, std::move(input), options, false));
}

TokenRange Lexer::tokenize_stream(std::istream& in, std::string name,
                                  const Options& options) const {
    return TokenRange(detail::Tokenizing::of_stream(built_, in, std::move(name), options, true));
}

TokenRange Lexer::try_tokenize_stream(std::istream& in, std::string name,
                                      const Options& options) const {
    return TokenRange(detail::Tokenizing::of_stream(built_, in, std::move(name), options, false));
}

std::size_t Lexer::id(std::string_view terminal) const {
    return built_->names.terminal(terminal, built_->place).index;
}

const std::vector<Diagnostic>& Lexer::warnings() const& {
    return built_->warnings;
}

Origin Lexer::origin() const {
    return built_->origin;
}

}  // namespace plyx
