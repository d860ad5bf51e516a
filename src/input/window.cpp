#include "input/window.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "platform/sanitizer.hpp"

namespace plyx::detail {
namespace {

// A move costs time for each need and each kept block, which this much new text pays for.
constexpr std::size_t room_for_each_need = 16;
// Under a sanitizer, a block that is no larger moves at every write, so that stale views show.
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

void Window::move(TextNeeds needs) {
    needs.keep_place(end_of_last_line_);
    std::ranges::sort(needs.spans(), {}, [](const auto& need) { return need.span.begin; });
    const Span old = block_.span();
    // So each place that is left behind has all of its excerpt already.
    const std::size_t recent = old.end - std::min(old.end, TextBlock::margin);
    const Span tail{std::max(old.begin, std::min(needs.from(), recent)), old.end};
    const std::size_t room =
        least_room_ + tail.size() + room_for_each_need * (needs.count() + kept_.size());
    free_unneeded(needs.spans());
    retire(std::exchange(block_, TextBlock(block_, tail, room)), needs.spans());
}

void Window::free_unneeded(const std::vector<TextNeeds::Need>& needs) {
    auto need = needs.begin();
    std::erase_if(kept_, [&](const TextBlock& block) {
        while (need != needs.end() && need->span.end < block.span().begin) ++need;
        return need == needs.end() || need->span.begin > block.span().end;
    });
}

// A block that a value points into stays as it is. Of any other, the needed parts are copied.
void Window::retire(TextBlock old, const std::vector<TextNeeds::Need>& needs) {
    const Span held = old.span();
    const auto is_viewed = [&](const TextNeeds::Need& need) {
        return need.is_viewed && need.span.end >= held.begin;
    };
    if (std::ranges::any_of(needs, is_viewed)) return kept_.push_back(std::move(old));
    for (auto need = needs.begin(); need != needs.end();) {
        Span part = need->span;
        for (++need; need != needs.end() && need->span.begin <= part.end; ++need) {
            part.end = std::max(part.end, need->span.end);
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
