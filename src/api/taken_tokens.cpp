#include "api/taken_tokens.hpp"

#include <optional>
#include <utility>

#include "api/built.hpp"
#include "api/parsing.hpp"
#include "lex/inflow.hpp"
#include "values/stack_needs.hpp"

namespace plyx::detail {
namespace {

// Stands between the tokenizer and the parser. It passes on no lease, so it sees every token.
class WatchedTokens final : public TokenSource, private TokenReader {
public:
    WatchedTokens(Run& run, const Matcher& matcher, const std::function<void(const Token&)>& visit)
        : tokenizer_(run, matcher), visit_(visit) {
        tokenizer_.serve(*this);
    }

    bool next(Hit& token, Lease& /*lease*/) override {
        last_ = {Hit::undecided, last_.end, last_.end};
        if (!tokenizer_.next(last_, unused_)) return false;
        token = last_;
        if (!has_ended() && !is_missing_closer(token))
            visit_(tokenizer_.run().token(terminal_of(token), token.span()));
        return true;
    }
    void serve(TokenReader& reader) override { parser_ = &reader; }
    void change_state(StateChange change, Span place, Lease& /*lease*/) override {
        tokenizer_.change_state(change, place, unused_);
    }
    bool report_open_state() override { return tokenizer_.report_open_state(); }

    Tokenizer& tokenizer() { return tokenizer_; }
    void read_rest(Inflow& inflow) {
        parser_ = nullptr;
        for (Hit token{}; !has_ended();) {
            if (!next(token, unused_)) inflow.feed();
        }
    }

private:
    bool has_ended() const { return last_.outcome == end_terminal.index; }
    bool can_take(TerminalId terminal) override {
        return parser_ == nullptr || parser_->can_take(terminal);
    }
    bool is_lost() const override { return parser_ == nullptr || parser_->is_lost(); }

    Tokenizer tokenizer_;
    const std::function<void(const Token&)>& visit_;
    TokenReader* parser_ = nullptr;
    Hit last_{Hit::none, 0, 0};
    Lease unused_;
};

}  // namespace

std::vector<Diagnostic> visit_taken_tokens(const ParserBase& parser, std::istream& in,
                                           std::string name, const Options& options,
                                           const std::function<void(const Token&)>& visit) {
    const Built& built = *Built::of(parser);
    const Input input(Source(std::move(name), ""));
    Run run(built, input, options);
    WatchedTokens tokens(run, built.matcher, visit);
    std::optional<Parsing> parsing;
    Inflow inflow(run, tokens.tokenizer(), [&](TextNeeds& needs) {
        if (parsing) StackNeeds(parsing->driver()).add_to(needs);
    });
    inflow.read_from(in);
    if (built.needs_whole_text()) inflow.keep_all();
    try {
        for (parsing.emplace(built, run, tokens); parsing->needs_token(); parsing->resume()) {
            inflow.feed();
        }
        parsing.reset();
        tokens.read_rest(inflow);
    } catch (const PastLimit&) {
        inflow.finish_excerpts();
    }
    run.finish_diagnostics();
    return std::move(run.diagnostics());
}

}  // namespace plyx::detail
