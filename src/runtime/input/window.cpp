#include "runtime/input/window.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "runtime/input/line_break.hpp"
#include "support/platform/sanitizer.hpp"

namespace plyx::detail {
namespace {

// Moving the window takes time for each needed span and each kept block. The new block gets this
// many more bytes for each of them, so that the total time stays linear in the input.
constexpr std::size_t room_for_each_part = 16;
// Under AddressSanitizer, a window up to this size moves at every write. A view that wrongly
// outlives its text is then caught even in a short test.
constexpr std::size_t cheap_to_move = 4096;

}  // namespace

TextBlock* Window::find(Span span) {
    if (span.begin >= block_.span().begin) return &block_;
    const auto after = std::ranges::upper_bound(
        kept_, span.begin, {}, [](const TextBlock& block) { return block.span().begin; });
    if (after == kept_.begin() || std::prev(after)->span().end < span.end) return nullptr;
    return &*std::prev(after);
}

bool Window::must_move_for(std::size_t size) const {
    if (has_address_sanitizer() && block_.span().size() + kept_.size() <= cheap_to_move)
        return true;
    return block_.room() < std::min(size, least_room_ / 2);
}

void Window::move(LiveText live) {
    live.keep_place(end_of_last_line_);
    std::ranges::sort(live.spans(), {}, [](const auto& kept) { return kept.span.begin; });
    const Span old = block_.span();
    // The last bytes always go into the new block, so every place that stays behind has enough
    // text after it for an error's excerpt.
    const std::size_t recent = old.end - std::min(old.end, TextBlock::margin);
    const Span tail{std::max(old.begin, std::min(live.from(), recent)), old.end};
    const std::size_t room =
        least_room_ + tail.size() + room_for_each_part * (live.count() + kept_.size());
    if (heeds_line_breaks_) note_last_line_break({old.begin, tail.begin});
    free_unneeded(live.spans());
    retire(std::exchange(block_, TextBlock(block_, tail, room)), live.spans());
}

void Window::note_last_line_break(Span leaving) {
    for (std::size_t at = leaving.end; at > leaving.begin; --at) {
        if (is_line_break_at(block_.text(), at - 1)) {
            last_line_break_ = at - 1;
            return;
        }
    }
}

void Window::free_unneeded(const std::vector<LiveText::Part>& live) {
    auto kept = live.begin();
    std::erase_if(kept_, [&](const TextBlock& block) {
        while (kept != live.end() && kept->span.end < block.span().begin) ++kept;
        return kept == live.end() || kept->span.begin > block.span().end;
    });
}

// Keeps the whole of `old` if a value points into it. Otherwise copies only its needed spans.
void Window::retire(TextBlock old, const std::vector<LiveText::Part>& live) {
    const Span held = old.span();
    const auto is_viewed = [&](const LiveText::Part& kept) {
        return kept.is_viewed && kept.span.end >= held.begin;
    };
    if (std::ranges::any_of(live, is_viewed)) return kept_.push_back(std::move(old));
    for (auto kept = live.begin(); kept != live.end();) {
        Span part = kept->span;
        for (++kept; kept != live.end() && kept->span.begin <= part.end; ++kept) {
            part.end = std::max(part.end, kept->span.end);
        }
        part = {std::max(part.begin, held.begin), std::min(part.end, held.end)};
        if (part.begin < std::min(part.end, block_.span().begin)) kept_.emplace_back(old, part, 0);
    }
}

std::string_view Window::append(std::string_view bytes) {
    constexpr std::size_t npos = std::string_view::npos;
    const std::string_view taken = bytes.substr(0, block_.room());
    const std::size_t offset = block_.span().end;
    block_.append(taken);
    if (const std::size_t last = taken.find_last_not_of("\r\n"); last != npos) {
        end_of_last_line_ = offset + last + 1;
    }
    has_lf_ = has_lf_ || taken.find('\n') != npos;
    if (!has_lf_ && !first_cr_ && taken.find('\r') != npos) first_cr_ = offset + taken.find('\r');
    return bytes.substr(taken.size());
}

}  // namespace plyx::detail
