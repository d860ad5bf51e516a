#include "lex/inflow.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

// Small enough for the processor's cache, and large enough that few tokens meet a block's end.
constexpr std::size_t usual_room = std::size_t{1} << 16;
constexpr std::size_t smallest_room = 16;

}  // namespace

Inflow::Inflow(Run& run, Tokenizer& tokenizer, AddNeeds add_needs)
    : run_(run),
      tokenizer_(tokenizer),
      add_needs_(std::move(add_needs)),
      window_(std::clamp(run.options().max_token_size, smallest_room, usual_room)) {
    run.read_stream(window_);
    tokenizer.follow_text();
    tokenizer.bring_more = [this](std::size_t viewed_from) { return take_some(viewed_from); };
}

bool Inflow::feed() {
    while (take_some()) {
        if (tokenizer_.follow_text()) return true;
    }
    return false;
}

void Inflow::close() {
    run_.close_stream();
    tokenizer_.follow_text();
}

void Inflow::finish_excerpts() {
    keeps_all_ = false;
    has_ended_ = true;
    while (run_.has_unfinished_excerpt() && take_some()) {
    }
}

bool Inflow::take_some(std::optional<std::size_t> viewed_from) {
    if (!run_.is_open()) return false;
    if (offered_.empty()) {
        if (!reader_) return false;
        offered_ = reader_->read();
        if (offered_.empty()) {
            run_.close_stream();
            return true;
        }
    }
    if (keeps_all_ && offered_.size() > max_text_size - window_.block().span().end) {
        run_.stop_at_limit({run_.text().size(), run_.text().size()}, text_too_long("").message);
    }
    if (window_.must_move_for(offered_.size())) window_.move(find_needs(viewed_from));
    offered_ = window_.append(offered_);
    run_.follow_window();
    return true;
}

TextNeeds Inflow::find_needs(std::optional<std::size_t> viewed_from) {
    TextNeeds needs;
    if (keeps_all_ || has_ended_) {
        needs.keep_from(0);
        needs.keep_viewed({0, run_.text().size()});
        return needs;
    }
    if (viewed_from) needs.keep_viewed({*viewed_from, run_.text().size()});
    tokenizer_.add_needs(needs, viewed_from);
    if (add_needs_) add_needs_(needs);
    return needs;
}

}  // namespace plyx::detail
