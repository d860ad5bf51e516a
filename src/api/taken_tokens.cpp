#include "api/taken_tokens.hpp"

#include <optional>
#include <utility>

#include "api/compiled_grammar.hpp"
#include "api/parsing.hpp"
#include "runtime/lexer/stream_feeder.hpp"
#include "runtime/values/stack_roots.hpp"

namespace plyx::detail {
namespace {

// Stands between the tokenizer and the parser. It keeps the fast path off, to see every token.
class WatchedTokens final : public RewindableSource, private TokenReader {
public:
    WatchedTokens(ParseContext& context, const Matcher& matcher,
                  const std::function<void(const Token&)>& visit)
        : tokenizer_(context, matcher), visit_(visit) {
        tokenizer_.serve(*this);
    }

    bool next(TokenMatch& token, FastPath& /*fast_path*/) override {
        last_ = {TokenMatch::undecided, last_.end, last_.end};
        if (!tokenizer_.next(last_, unused_)) return false;
        token = last_;
        if (!has_ended() && !tokenizer_.context().is_speculating)
            visit_(tokenizer_.context().token(terminal_of(token), token.span()));
        return true;
    }
    void serve(TokenReader& reader) override { parser_ = &reader; }
    void change_state(StateChange change, Span place, FastPath& /*fast_path*/) override {
        tokenizer_.change_state(change, place, unused_);
    }
    bool report_open_state() override { return tokenizer_.report_open_state(); }
    void save(LexerCheckpoint& to) override { tokenizer_.save(to); }
    void restore(const LexerCheckpoint& checkpoint) override { tokenizer_.restore(checkpoint); }
    void forget_history() override { tokenizer_.forget_history(); }

    Tokenizer& tokenizer() { return tokenizer_; }
    void read_rest(StreamFeeder& feeder) {
        parser_ = nullptr;
        for (TokenMatch token{}; !has_ended();) {
            if (!next(token, unused_)) feeder.feed();
        }
    }

private:
    bool has_ended() const { return last_.outcome == end_terminal.index; }
    bool can_take(TerminalId terminal, std::size_t offset) override {
        return parser_ == nullptr || parser_->can_take(terminal, offset);
    }
    bool is_recovering() const override { return parser_ == nullptr || parser_->is_recovering(); }

    Tokenizer tokenizer_;
    const std::function<void(const Token&)>& visit_;
    TokenReader* parser_ = nullptr;
    TokenMatch last_{TokenMatch::none, 0, 0};
    FastPath unused_;
};

}  // namespace

std::vector<Diagnostic> visit_taken_tokens(const ParserBase& parser, std::istream& in,
                                           std::string name, const Options& options,
                                           const std::function<void(const Token&)>& visit) {
    const CompiledGrammar& compiled = *CompiledGrammar::of(parser);
    const Input input(Source(std::move(name), ""));
    ParseContext context(compiled, input, options);
    WatchedTokens tokens(context, compiled.matcher, visit);
    std::optional<Parsing> parsing;
    StreamFeeder feeder(context, tokens.tokenizer(), [&](LiveText& live) {
        if (parsing) StackRoots(parsing->driver()).mark(live);
    });
    feeder.read_from(in, /*is_verbatim=*/true);
    if (compiled.needs_whole_text()) feeder.keep_all();
    try {
        for (parsing.emplace(compiled, context, tokens); parsing->needs_token();
             parsing->resume()) {
            feeder.feed();
        }
        parsing.reset();
        tokens.read_rest(feeder);
    } catch (const PastLimit&) {
        feeder.finish_excerpts();
    }
    context.finish_diagnostics();
    return std::move(context.diagnostics());
}

}  // namespace plyx::detail
