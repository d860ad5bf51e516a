// How a Tokenizer waits for the text of a stream. It keeps nothing of a match that it cannot yet
// decide, and starts again when that is worth it.
#include <algorithm>

#include "lex/tokenizer.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

// A rule on Boost.Regex gives up if it looks further back than is kept.
constexpr std::size_t kept_for_lookbehind = std::size_t{1} << 16;

}  // namespace

bool Tokenizer::follow_text() {
    const std::string_view text = run_.text();
    quick_limit_ = matcher_.quick_limit(text);
    longest_scan_ = std::min(longest_scan_, run_.max_token_size());
    walk_.follow({text, matcher_.lexicon.flags.bytes, run_.text_from()}, run_.is_open());
    if (!is_waiting_) return true;
    if (walk_.is_paused()) {
        walk_.go_on();
        check_token_size(offset_, walk_.reach());
    }
    is_waiting_ = run_.is_open() && (walk_.is_paused() || text.size() < awaited_);
    return !is_waiting_;
}

void Tokenizer::add_needs(TextNeeds& needs, std::optional<std::size_t> draft_from) {
    const std::size_t from = draft_from.value_or(offset_);
    const std::size_t before = matcher_.tables.backtracking.empty() ? 0 : kept_for_lookbehind;
    needs.keep_from(from - std::min(from, before));
    states_.add_needs(needs);
    if (indenter_) indenter_->read_up_to(from);
}

void Tokenizer::wait_at(std::size_t offset) {
    const std::size_t end = run_.text().size();
    offset_ = offset;
    is_waiting_ = true;
    awaited_ = 0;
    if (walk_.is_paused()) return;
    check_token_size(offset, end);
    const std::size_t size = patience_.after({offset, end}) - offset;
    awaited_ = offset + std::min(size - 1, run_.max_token_size()) + 1;
}

void Tokenizer::await(const Draft& draft, std::size_t offset) {
    while (run_.is_open() && run_.text().size() < offset) {
        check_token_size(draft.span.begin, run_.text().size());
        if (!bring_more(draft.span.begin)) interrupt(draft, offset);
        follow_text();
    }
}

void Tokenizer::interrupt(const Draft& draft, std::size_t offset) {
    const bool has_context = draft.callback->env != nullptr && !draft.callback->env->is_const;
    if (has_context || states_.changes() != changes_before_ || draft.has_failed) {
        throw_grammar_error(
            draft.callback->place, "stream",
            compose("this callback asks for text that the stream has not yet brought, and cannot "
                    "be run again later, since it {}",
                    has_context ? "takes a Context that is not const"
                                : "has already switched the state or failed"));
    }
    const std::size_t begin = draft.span.begin;
    walk_.drop_pause();
    offset_ = begin;
    is_waiting_ = true;
    awaited_ = begin + std::min(offset - begin - 1, run_.max_token_size()) + 1;
    throw Interruption();
}

void Tokenizer::check_token_size(std::size_t begin, std::size_t reach) {
    if (reach - begin <= run_.max_token_size()) return;
    run_.stop_at_limit({begin, begin},
                       compose("the token that starts here needs more text than the limit "
                               "max_token_size of {}",
                               run_.max_token_size()));
}

}  // namespace plyx::detail
