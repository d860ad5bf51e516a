#include "plyx/lexer.hpp"

#include <optional>
#include <span>

#include "api/compiled_grammar.hpp"
#include "runtime/lexer/stream_feeder.hpp"
#include "runtime/lexer/token_batches.hpp"

namespace plyx {

struct detail::Tokenizing {
    Tokenizing(std::shared_ptr<const CompiledGrammar> lexer, Input text, Options choices,
               bool throwing)
        : compiled(std::move(lexer)),
          input(std::move(text)),
          options(std::move(choices)),
          throws(throwing) {}

    static std::unique_ptr<Tokenizing> of_stream(std::shared_ptr<const CompiledGrammar> lexer,
                                                 std::istream& in, std::string name,
                                                 bool is_verbatim, const Options& options,
                                                 bool throwing) {
        auto state = std::make_unique<Tokenizing>(std::move(lexer), Source(std::move(name), ""),
                                                  options, throwing);
        state->feeder.emplace(state->context, state->tokens.tokenizer()).read_from(in, is_verbatim);
        return state;
    }

    // Empty at the end of the input, or at a limit.
    std::span<const TokenMatch> next_batch() {
        try {
            std::span<const TokenMatch> batch;
            while ((batch = tokens.next()).empty()) feeder->feed();
            if (batch.front().outcome != end_terminal.index) return batch;
            tokens.tokenizer().report_open_state();
        } catch (const PastLimit&) {
            if (feeder) feeder->finish_excerpts();
        }
        return {};
    }

    std::shared_ptr<const CompiledGrammar> compiled;
    Input input;
    Options options;
    bool throws;
    ParseContext context{*compiled, input, options, /*only_lexes=*/true};
    TokenBatches tokens{context, compiled->matcher};
    std::optional<StreamFeeder> feeder;  // of a stream
    std::shared_ptr<Box> spare_value;
    bool has_token = false;  // not before the first, nor after a callback has thrown
    bool has_ended = false;
};

TokenRange::TokenRange(std::unique_ptr<detail::Tokenizing> state)
    : names_(state->compiled->names.by_number().data()),
      token_(state->context.token(detail::end_terminal, {})),
      state_(std::move(state)) {}

TokenRange::TokenRange(TokenRange&&) noexcept = default;
TokenRange& TokenRange::operator=(TokenRange&&) noexcept = default;
TokenRange::~TokenRange() = default;

TokenRange::Iterator TokenRange::begin() {
    if (!state_->has_token && !state_->has_ended) ++Iterator(this);
    return state_->has_ended ? end() : Iterator(this);
}

const std::vector<Diagnostic>& TokenRange::diagnostics() const {
    return state_->context.diagnostics();
}

bool TokenRange::refill() {
    detail::Tokenizing& state = *state_;
    state.has_token = false;
    const std::span<const detail::TokenMatch> batch = state.next_batch();
    if (batch.empty()) {
        state.has_ended = true;
        state.context.finish_diagnostics();
        if (state.throws && !diagnostics().empty()) throw ParseError(diagnostics());
        return false;
    }

    state.has_token = true;
    next_ = batch.data();
    last_ = next_ + batch.size();
    if (token_.value_) state.spare_value = std::move(token_.value_);
    const char* text = state.context.text().data();
    if (text != token_.input_ || token_.known_.offset < state.context.text_from()) {
        token_ = state.context.token(detail::end_terminal, {next_->begin, next_->begin});
    }
    if (state.context.token_value().type() != nullptr) attach_value();

    // A token counts its line from a known position, so that position must stay near.
    if (const std::size_t gap = next_->begin - token_.known_.offset;
        gap >= 2 * detail::TextPosition::block) {
        token_.known_ =
            token_.known_.advanced(token_.input_, next_->begin - gap % detail::TextPosition::block);
    }
    return true;
}

// A token with a callback's value gets a box that its copies share.
void TokenRange::attach_value() {
    if (state_->compiled->tokens.values[detail::TerminalId(next_->outcome)].type == nullptr) return;
    std::shared_ptr<detail::Box>& spare = state_->spare_value;
    token_.value_ = spare.use_count() == 1 ? std::move(spare) : std::make_shared<detail::Box>();
    state_->context.token_value().take(*token_.value_);
}

TokenRange Lexer::tokenize(Input input, const Options& options) const {
    return TokenRange(
        std::make_unique<detail::Tokenizing>(compiled_, std::move(input), options, true));
}

TokenRange Lexer::try_tokenize(Input input, const Options& options) const {
    return TokenRange(
        std::make_unique<detail::Tokenizing>(compiled_, std::move(input), options, false));
}

TokenRange Lexer::tokenize_stream(std::istream& in, std::string name,
                                  const Options& options) const {
    return TokenRange(
        detail::Tokenizing::of_stream(compiled_, in, std::move(name), false, options, true));
}

TokenRange Lexer::try_tokenize_stream(std::istream& in, std::string name,
                                      const Options& options) const {
    return TokenRange(
        detail::Tokenizing::of_stream(compiled_, in, std::move(name), false, options, false));
}

TokenRange Lexer::tokenize_stream(std::istream& in, std::string name, Verbatim /*tag*/,
                                  const Options& options) const {
    return TokenRange(
        detail::Tokenizing::of_stream(compiled_, in, std::move(name), true, options, true));
}

TokenRange Lexer::try_tokenize_stream(std::istream& in, std::string name, Verbatim /*tag*/,
                                      const Options& options) const {
    return TokenRange(
        detail::Tokenizing::of_stream(compiled_, in, std::move(name), true, options, false));
}

std::size_t Lexer::id(std::string_view terminal) const {
    return compiled_->names.terminal(terminal, compiled_->place).index;
}

const std::vector<Diagnostic>& Lexer::warnings() const& {
    return compiled_->warnings;
}

Origin Lexer::origin() const {
    return compiled_->origin;
}

}  // namespace plyx
