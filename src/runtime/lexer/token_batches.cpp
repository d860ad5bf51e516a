#include "runtime/lexer/token_batches.hpp"

#include "runtime/scanner/table_scan.hpp"

namespace plyx::detail {

TokenBatches::TokenBatches(ParseContext& context, const Matcher& matcher)
    : tokenizer_(context, matcher), lanes_(matcher) {}

std::span<const TokenMatch> TokenBatches::next() {
    const std::span<const TokenMatch> tokens = read();
    if (!tokens.empty()) tokenizer_.note_previous(terminal_of(tokens.back()));
    return tokens;
}

std::span<const TokenMatch> TokenBatches::read() {
    if (stopped_at_.outcome == TokenMatch::none) {
        if (const std::span<const TokenMatch> tokens = read_lanes(); !tokens.empty()) return tokens;
    }
    if (stopped_at_.outcome == TokenMatch::none) stopped_at_.outcome = TokenMatch::undecided;
    if (!tokenizer_.next(stopped_at_, fast_path_)) return {};
    fast_path_.text = tokenizer_.context().text().data();
    // The indenter and `%after` send so many tokens through the tokenizer that scanning in batches
    // (lanes.hpp) would cost more than it saves.
    const Lexicon& lexicon = tokenizer_.matcher().lexicon;
    if (!lexicon.indent && lexicon.kept_after.empty()) {
        const StateStack& states = tokenizer_.states();
        lanes_.restart(states.current(), stopped_at_.end, states.changes());
    }
    tokens_[0] = stopped_at_;
    stopped_at_ = {TokenMatch::none, tokens_[0].end, tokens_[0].end};
    TokenMatch* const rest = &tokens_[1];
    if (tokenizer_.context().token_value().type() != nullptr) return {tokens_.data(), rest};
    return {tokens_.data(), scan_into(rest)};
}

std::span<const TokenMatch> TokenBatches::read_lanes() {
    const std::size_t at = stopped_at_.end;
    if (at < lanes_.useful_from()) return {};
    const std::span<const TokenMatch> matches = lanes_.read(fast_path_, at);
    if (matches.empty()) return {};
    const TokenMatch& last = matches.back();
    const bool is_token = tokenizer_.matcher().outcomes.is_terminal(last.outcome);
    stopped_at_ = is_token ? TokenMatch{TokenMatch::none, last.end, last.end} : last;
    return matches.first(matches.size() - (is_token ? 0 : 1));
}

TokenMatch* TokenBatches::scan_into(TokenMatch* out) {
    const std::uint32_t first_special = tokenizer_.matcher().outcomes.no_match();
    std::size_t at = stopped_at_.end;
    for (; out != tokens_.data() + tokens_.size() && at < lanes_.useful_from(); ++out) {
        const PackedMatch found = scan_table(fast_path_, at);
        if (found.outcome >= first_special) {
            stopped_at_ = found.unpacked();
            return out;
        }
        *out = found.unpacked();
        at = found.end;
    }
    stopped_at_ = {TokenMatch::none, at, at};
    return out;
}

}  // namespace plyx::detail
