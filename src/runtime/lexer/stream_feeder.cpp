#include "runtime/lexer/stream_feeder.hpp"

#include <algorithm>
#include <utility>

#include "runtime/input/cleaning.hpp"

namespace plyx::detail {
namespace {

// Small enough for the processor's cache, and large enough that few tokens meet a block's end.
constexpr std::size_t usual_room = std::size_t{1} << 16;
constexpr std::size_t smallest_room = 16;

}  // namespace

StreamFeeder::StreamFeeder(ParseContext& context, Tokenizer& tokenizer, MarkRoots mark_roots)
    : context_(context),
      tokenizer_(tokenizer),
      mark_roots_(std::move(mark_roots)),
      window_(std::clamp(context.options().max_token_size.value_or(usual_room), smallest_room,
                         usual_room),
              context.grammar().heeds_line_breaks) {
    context.read_stream(window_);
    tokenizer.follow_text();
    tokenizer.bring_more = [this](std::size_t viewed_from) { return take_some(viewed_from); };
}

void StreamFeeder::read_from(std::istream& in, bool is_verbatim) {
    reader_.emplace(in, context_.input().name(),
                    is_verbatim ? no_cleaning : cleaning_for(context_.lexicon()));
}

bool StreamFeeder::feed() {
    while (take_some()) {
        if (tokenizer_.follow_text()) return true;
    }
    return false;
}

void StreamFeeder::close() {
    context_.close_stream();
    tokenizer_.follow_text();
}

void StreamFeeder::finish_excerpts() {
    keeps_all_ = false;
    has_ended_ = true;
    while (context_.has_unfinished_excerpt() && take_some()) {
    }
}

bool StreamFeeder::take_some(std::optional<std::size_t> viewed_from) {
    if (!context_.is_open()) return false;
    if (offered_.empty()) {
        if (!reader_) return false;
        offered_ = reader_->read();
        if (offered_.empty()) {
            context_.close_stream();
            return true;
        }
    }
    if (keeps_all_ && offered_.size() > max_text_size - window_.block().span().end) {
        context_.stop_at_limit({context_.text().size(), context_.text().size()},
                               text_too_long("").message);
    }
    if (window_.must_move_for(offered_.size())) window_.move(find_live_text(viewed_from));
    offered_ = window_.append(offered_);
    context_.follow_window();
    return true;
}

LiveText StreamFeeder::find_live_text(std::optional<std::size_t> viewed_from) {
    LiveText live;
    if (keeps_all_ || has_ended_) {
        live.keep_from(0);
        live.keep_viewed({0, context_.text().size()});
        return live;
    }
    if (viewed_from) live.keep_viewed({*viewed_from, context_.text().size()});
    tokenizer_.mark_live_text(live, viewed_from);
    if (mark_roots_) mark_roots_(live);
    return live;
}

}  // namespace plyx::detail
