// How a Tokenizer waits for the text of a stream. It drops a match that depends on text which has
// not come, and scans it again from its start once there is enough new text.
#include <algorithm>

#include "runtime/lexer/tokenizer.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

// A stream keeps this much text before the token for the lookbehinds of Boost.Regex. A rule that
// looks further back gives up.
constexpr std::size_t kept_for_lookbehind = std::size_t{1} << 16;

}  // namespace

bool Tokenizer::follow_text() {
    const std::string_view text = context_.text();
    fast_scan_limit_ = matcher_.fast_scan_limit(text);
    longest_scan_ = std::min(longest_scan_, context_.max_token_size());
    scanner_.follow({text, matcher_.lexicon.flags.bytes, context_.text_from()}, context_.is_open());
    if (!is_waiting_) return true;
    if (scanner_.is_paused()) {
        scanner_.resume();
        check_token_size(offset_, scanner_.read_until());
    }
    is_waiting_ = context_.is_open() && (scanner_.is_paused() || text.size() < awaited_);
    return !is_waiting_;
}

void Tokenizer::mark_live_text(LiveText& live, std::optional<std::size_t> pending_from) {
    const std::size_t from = more_from_.value_or(pending_from.value_or(offset_));
    const std::size_t before = matcher_.tables.boost_rules.empty() ? 0 : kept_for_lookbehind;
    live.keep_from(from - std::min(from, before));
    states_.mark_live_text(live);
    if (indenter_) indenter_->read_up_to(from);
}

void Tokenizer::wait_at(std::size_t offset) {
    const std::size_t end = context_.text().size();
    offset_ = offset;
    is_waiting_ = true;
    awaited_ = 0;
    if (scanner_.is_paused()) return;
    check_token_size(offset, end);
    const std::size_t size = backoff_.next_try({offset, end}) - offset;
    awaited_ = offset + std::min(size - 1, context_.max_token_size()) + 1;
}

void Tokenizer::await(const PendingToken& pending, std::size_t offset) {
    while (context_.is_open() && context_.text().size() < offset) {
        check_token_size(pending.span.begin, context_.text().size());
        if (!bring_more(pending.span.begin)) interrupt(pending, offset);
        follow_text();
    }
}

void Tokenizer::interrupt(const PendingToken& pending, std::size_t offset) {
    const bool has_context = pending.callback->env != nullptr && !pending.callback->env->is_const;
    if (has_context || states_.changes() != changes_before_ || pending.has_failed) {
        throw_grammar_error(
            pending.callback->place, "stream",
            compose("this callback asks for text that the stream has not yet brought, and cannot "
                    "be run again later, since it {}",
                    has_context ? "takes a Context that is not const"
                                : "has already switched the state or failed"));
    }
    const std::size_t begin = pending.match.begin;
    scanner_.drop_pause();
    offset_ = begin;
    is_waiting_ = true;
    awaited_ = begin + std::min(offset - begin - 1, context_.max_token_size()) + 1;
    throw Interruption();
}

void Tokenizer::check_token_size(std::size_t begin, std::size_t reach) {
    if (reach - begin <= context_.max_token_size()) return;
    context_.stop_at_limit({begin, begin},
                           compose("the token that starts here needs more text than the limit "
                                   "max_token_size of {}",
                                   context_.max_token_size()));
}

}  // namespace plyx::detail
