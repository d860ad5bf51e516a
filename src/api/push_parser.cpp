#include "plyx/push_parser.hpp"

#include <stdexcept>

#include "api/built.hpp"
#include "api/parsing.hpp"
#include "input/token_access.hpp"
#include "text/compose.hpp"

namespace plyx::detail {

// The caller's tokens, one at a time.
class FedTokens final : public TokenSource {
public:
    explicit FedTokens(const Place& language) : language_(language) {}

    void offer(TerminalId terminal, Span span) {
        token_ = hit_of(terminal, span);
        is_offered_ = true;
    }
    std::size_t offset() const { return token_.begin; }
    std::size_t end() const { return token_.end; }

    bool next(Hit& token, Lease& /*lease*/) override {
        if (is_offered_) token = token_;
        return std::exchange(is_offered_, false);
    }
    void change_state(StateChange, Span, Lease&) override {
        throw_grammar_error(language_, "no-lexer",
                            "an action switches the lexer's state, but the tokens are fed to this "
                            "parse: reach your own lexer through a Context");
    }
    bool report_open_state() override { return false; }

private:
    const Place& language_;
    Hit token_{};
    bool is_offered_ = false;
};

struct Pushing {
    Pushing(std::shared_ptr<const Built> parser, Input text, Options choices)
        : built(std::move(parser)), input(std::move(text)), options(std::move(choices)) {}

    bool is_open() const { return parsing.needs_token(); }

    void parse(TerminalId terminal, Span span) {
        tokens.offer(terminal, span);
        parsing.resume();
    }

    std::shared_ptr<const Built> built;
    Input input;
    Options options;
    Run run{*built, input, options};
    FedTokens tokens{built->place};
    Parsing parsing{*built, run, tokens};
    bool is_finished = false;
};

PushParserBase::PushParserBase(std::shared_ptr<const Built> built, Input input,
                               const Options& options)
    : state_(std::make_unique<Pushing>(std::move(built), std::move(input), options)) {}

PushParserBase::PushParserBase(PushParserBase&&) noexcept = default;
PushParserBase& PushParserBase::operator=(PushParserBase&&) noexcept = default;
PushParserBase::~PushParserBase() = default;

bool PushParserBase::feed(const Token& token) {
    Box* value = TokenAccess::value(token);
    if (value == nullptr || value->type() == nullptr) return feed(token.symbol(), token.span());
    const bool is_open = feed_value(token.symbol(), token.span(), value->type(), value->value());
    // Whoever asks for the value again must get an error, and not what the move has left.
    if (!value->type()->copies_bytes) value->clear();
    return is_open;
}

bool PushParserBase::feed_value(std::string_view terminal, Span span, const ValueType* type,
                                void* value) {
    Pushing& state = *state_;
    if (!state.is_open()) return false;
    const TerminalId id = state.built->names.terminal(terminal, state.built->place);
    require_within(span, state.run.text());
    if (span.begin < state.tokens.offset()) {
        throw std::out_of_range(
            compose("plyx: tokens must be fed in order, but the {} at {} follows one at {}",
                    terminal, span.begin, state.tokens.offset()));
    }
    state.run.token_value().clear();
    if (type != nullptr) state.run.token_value().put(*type, value);
    state.run.check_token_value(id, state.built->place);
    if (span.begin < state.tokens.end()) state.run.tokens_overlap = true;
    state.parse(id, span);
    return state.is_open();
}

void PushParserBase::fail(Span span, std::string message) {
    require_within(span, state_->run.text());
    state_->run.report(span, "user", std::move(message));
    state_->run.excuse_until(span.end);
}

std::vector<std::string> PushParserBase::expected() const {
    std::vector<std::string> names;
    if (!state_->is_open()) return names;
    const Grammar& grammar = state_->built->grammar();
    for (const TerminalId terminal : state_->parsing.expected()) {
        names.push_back(grammar.name(terminal));
    }
    return names;
}

void PushParserBase::finish_into(ResultBase& result) {
    Pushing& state = *state_;
    if (std::exchange(state.is_finished, true)) {
        throw std::logic_error("plyx: this parse is finished already");
    }
    const std::size_t end = state.run.text().size();
    state.run.token_value().clear();
    while (state.is_open()) state.parse(end_terminal, {end, end});
    if (state.parsing.has_failed() && state.run.diagnostics().empty()) {
        state.run.report({state.tokens.offset(), state.tokens.offset()}, "user",
                         "an exception ended the parse here");
    }
    state.parsing.deliver(result);
}

}  // namespace plyx::detail
