#include "plyx/push_parser.hpp"

#include <set>
#include <stdexcept>

#include "api/compiled_grammar.hpp"
#include "api/parsing.hpp"
#include "runtime/input/token_access.hpp"
#include "runtime/lexer/fed_tokens.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {

struct Pushing {
    Pushing(std::shared_ptr<const CompiledGrammar> parser, Input text, Options choices)
        : compiled(std::move(parser)), input(std::move(text)), options(std::move(choices)) {}

    bool is_open() const { return parsing.needs_token(); }

    void parse(TerminalId terminal, Span span) {
        tokens.offer(terminal, span);
        parsing.resume();
    }

    std::shared_ptr<const CompiledGrammar> compiled;
    Input input;
    Options options;
    ParseContext context{*compiled, input, options};
    FedTokens tokens{context};
    Parsing parsing{*compiled, context, tokens};
    bool is_finished = false;
};

PushParserBase::PushParserBase(std::shared_ptr<const CompiledGrammar> compiled, Input input,
                               const Options& options)
    : state_(std::make_unique<Pushing>(std::move(compiled), std::move(input), options)) {}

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
    const TerminalId id = state.compiled->names.terminal(terminal, state.compiled->place);
    require_within(span, state.context.text());
    if (span.begin < state.tokens.offset()) {
        throw std::out_of_range(
            compose("plyx: tokens must be fed in order, but the {} at {} follows one at {}",
                    terminal, span.begin, state.tokens.offset()));
    }
    state.context.token_value().clear();
    if (type != nullptr) state.context.token_value().put(*type, value);
    state.context.check_token_value(id, state.compiled->place);
    if (span.begin < state.tokens.end()) state.context.tokens_overlap = true;
    state.parse(id, span);
    return state.is_open();
}

void PushParserBase::fail(Span span, std::string message) {
    require_within(span, state_->context.text());
    state_->context.report(span, "user", std::move(message));
    state_->context.suppress_errors_until(span.end);
}

std::vector<std::string> PushParserBase::expected() const {
    std::vector<std::string> names;
    if (!state_->is_open()) return names;
    const Grammar& grammar = state_->compiled->grammar();
    std::vector<TerminalId> terminals = state_->parsing.expected(/*offset=*/0);
    if (grammar.heeds_line_breaks) {
        // The caller's lexer has not said yet on which line its next token stands.
        const auto later = state_->parsing.expected(ParseContext::on_a_later_line);
        std::set<TerminalId> either(terminals.begin(), terminals.end());
        either.insert(later.begin(), later.end());
        terminals = expected_terminals(grammar, [&](TerminalId id) { return either.contains(id); });
    }
    for (const TerminalId terminal : terminals) names.push_back(grammar.name(terminal));
    return names;
}

void PushParserBase::finish_into(ResultBase& result) {
    Pushing& state = *state_;
    if (std::exchange(state.is_finished, true)) {
        throw std::logic_error("plyx: this parse is finished already");
    }
    const std::size_t end = state.context.text().size();
    state.context.token_value().clear();
    while (state.is_open()) state.parse(end_terminal, {end, end});
    if (state.parsing.has_failed() && state.context.diagnostics().empty()) {
        state.context.report({state.tokens.offset(), state.tokens.offset()}, "user",
                             "an exception ended the parse here");
    }
    result.input = state.input;
    state.parsing.deliver(result);
}

}  // namespace plyx::detail
