#include "runtime/patterns/memoized_backtracker.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

using Op = PatternStep::Kind;

constexpr std::size_t not_ascii = 128;
// Two paths can meet at a step where neither has a choice. So a path also checks the memo once in
// each block of this many bytes.
constexpr std::size_t memo_block_size = 32;
// A match that has read this far in vain starts the index of closing delimiters.
constexpr std::size_t long_failure = 256;
// An entry of the memo counts as this many steps, so that the budget bounds memory too.
constexpr std::uint64_t steps_per_entry = 20;

std::bitset<129> first_bytes_of(const std::vector<std::uint32_t>& set, const Alphabet& alphabet) {
    std::bitset<129> bytes;
    for (std::size_t run = 0; run < alphabet.run_starts.size() && !bytes[not_ascii]; ++run) {
        const std::size_t begin = alphabet.run_starts[run];
        const std::size_t end = run + 1 < alphabet.run_starts.size() ? alphabet.run_starts[run + 1]
                                                                     : last_character + 1;
        if (begin >= invalid_bytes || !std::ranges::binary_search(set, alphabet.run_classes[run]))
            continue;
        for (std::size_t byte = begin; byte < std::min(end, not_ascii); ++byte) bytes[byte] = true;
        bytes[not_ascii] = end > not_ascii;
    }
    return bytes;
}

}  // namespace

FirstBytes find_first_bytes(const PatternProgram& program, const Alphabet& alphabet) {
    FirstBytes of_set;
    for (const auto& set : program.sets) of_set.push_back(first_bytes_of(set, alphabet));
    FirstBytes first(program.steps.size());
    const auto first_of = [&](const PatternStep& step) {
        switch (step.kind) {
            case Op::take:
                return of_set[step.operand];
            case Op::split:
                return first[step.next] | first[step.operand];
            case Op::call:
            case Op::not_ahead:
                return first[step.operand];
            // An atomic group keeps its first match even if what follows it must fail.
            case Op::leave:
            case Op::end_call:
            case Op::delimiter:
            case Op::match:
            case Op::empty_match:
                return ~std::bitset<129>();
            default:
                return first[step.next];
        }
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (std::size_t id = 0; id < first.size(); ++id) {
            const std::bitset<129> bytes = first_of(program.steps[id]);
            if (std::exchange(first[id], bytes) != bytes) has_changed = true;
        }
    }
    return first;
}

std::optional<Groups> MemoizedBacktracker::match(Subject subject, std::size_t begin,
                                                 BacktrackingBudget* budget) {
    start(subject, begin, budget);
    for (Path path{begin, pattern_.program.first_step}; status_ == Status::running;) {
        spend(1);
        if (!advance(path) && !backtrack(path) && status_ == Status::running) {
            status_ = Status::done;
            if (pattern_.delimiter != 0 && best_.empty() && furthest_ - begin > long_failure &&
                !std::exchange(indexes_closers_, true))
                failures_.clear();
        }
    }
    if (status_ == Status::out_of_steps) return std::nullopt;
    return groups_between(best_);
}

std::optional<std::size_t> MemoizedBacktracker::searched_until(std::size_t begin) const {
    const bool encloses =
        pattern_.delimiter != 0 || std::ranges::count(steps_, Op::call, &PatternStep::kind) != 0;
    return encloses && begin == begin_ ? std::optional(furthest_) : std::nullopt;
}

void MemoizedBacktracker::start(Subject subject, std::size_t begin, BacktrackingBudget* budget) {
    forget_failures_before(begin);
    ++match_number_;
    status_ = Status::running;
    subject_ = subject;
    if (std::exchange(begin_, begin) != begin) furthest_ = begin;
    budget_ = budget;
    stack_.clear();
    barriers_ = entries_before_match_ = lowest_depth_ = 0;
    bounds_.assign(2 * (closer_group() + 1), no_offset);
    bounds_[0] = begin;
    trail_.clear();
    best_.clear();
}

// Takes one step. Returns false if the path ends there.
bool MemoizedBacktracker::advance(Path& path) {
    const PatternStep& step = steps_[path.step];
    switch (step.kind) {
        case Op::take:
            return take(path);
        case Op::peek_ahead:
        case Op::peek_behind:
            if (!peek(path)) return false;
            break;
        case Op::split:
            return split(path);
        case Op::save:
            set_bound(step.operand, path.offset);
            break;
        case Op::lazy:
            if (barriers_ != 0) break;
            path.is_after_lazy = true;
            if (is_cut_by_match(path)) return false;
            break;
        case Op::call:
            call(path);
            return true;
        case Op::end_call:
            if (path.call == 0) return false;
            path.step = calls_[path.call].return_to;
            path.call = calls_[path.call].caller;
            lowest_depth_ = std::min(lowest_depth_, calls_[path.call].depth);
            return true;
        case Op::atomic:
        case Op::ahead:
        case Op::not_ahead:
            push(Pending::Kind::barrier, path);
            break;
        case Op::leave:
            return leave_barrier(path);
        case Op::delimiter:
            return match_delimiter(path);
        case Op::end_delimiter:
            if (!path.only_indexes) return false;
            set_bound(2 * closer_group() + 1, path.offset);
            path.only_indexes = text_of(group_span(closer_group())) != text_of(delimiter());
            break;
        case Op::match:
        case Op::empty_match:
            accept(path);
            return false;
    }
    path.step = step.next;
    return true;
}

// Goes back to the last choice. Returns false if there is none.
bool MemoizedBacktracker::backtrack(Path& path) {
    while (status_ == Status::running && !stack_.empty()) {
        Pending& top = stack_.back();
        for (; trail_.size() > top.trail_size; trail_.pop_back())
            bounds_[trail_.back().first] = trail_.back().second;
        path = top.path;
        const PatternStep& step = steps_[path.step];
        const bool is_cut = is_cut_by_match(path);
        if (top.kind == Pending::Kind::choice && !is_cut) {
            top.kind = Pending::Kind::visit;
            path.step = step.operand;
            return true;
        }
        if (top.kind == Pending::Kind::visit && !is_cut && !path.only_indexes) record_failure(top);
        pop();
        if (step.kind == Op::not_ahead) {
            path.step = step.operand;
            return true;
        }
    }
    return false;
}

// --- Steps

bool MemoizedBacktracker::take(Path& path) {
    const PatternStep& step = steps_[path.step];
    const auto [character, size] = subject_.at(path.offset);
    if (size == 0) meet_end();
    const bool fits = character < not_ascii ? first_bytes_[path.step][character]
                                            : size != 0 && std::ranges::binary_search(
                                                               pattern_.program.sets[step.operand],
                                                               alphabet_.class_of(character));
    if (!fits) return false;
    path.offset += size;
    path.step = step.next;
    if (path.offset % memo_block_size < size) path.is_memo_due = true;
    furthest_ = std::max(furthest_, path.offset);
    return true;
}

bool MemoizedBacktracker::peek(const Path& path) {
    const PatternStep& step = steps_[path.step];
    const auto is_in_set = [&](char32_t character) {
        return std::ranges::binary_search(pattern_.program.sets[step.operand],
                                          alphabet_.class_of(character));
    };
    if (step.kind == Op::peek_behind) return is_in_set(subject_.before(path.offset).value);
    const char32_t next = subject_.at(path.offset).value;
    if (next == text_edge || (next == final_newline && is_in_set(next) != is_in_set('\n')))
        meet_end();
    return is_in_set(next);
}

bool MemoizedBacktracker::split(Path& path) {
    const PatternStep& step = steps_[path.step];
    bool tries_first = true;
    bool tries_second = true;
    if (path.offset < subject_.text.size()) {
        const std::size_t byte = std::min<std::size_t>(
            static_cast<unsigned char>(subject_.text[path.offset]), not_ascii);
        tries_first = first_bytes_[step.next][byte];
        tries_second = first_bytes_[step.operand][byte];
    }
    if (!tries_first && !tries_second) return false;
    const bool has_choice = tries_first && tries_second;
    if (std::exchange(path.is_memo_due, false) || has_choice) {
        if (is_known_to_fail(path)) return false;
        push(has_choice ? Pending::Kind::choice : Pending::Kind::visit, path);
    }
    if (!has_choice) skip_rounds(path, tries_first);
    path.step = tries_first ? step.next : step.operand;
    return true;
}

// Most of a long token is read by a loop over one character, such as `.*?` before its closer. If
// the path is at the split of such a loop, this goes past the rounds that leave no choice. It stops
// before the memo is due.
void MemoizedBacktracker::skip_rounds(Path& path, bool takes_first) {
    const PatternStep& split = steps_[path.step];
    const std::uint32_t round = takes_first ? split.next : split.operand;
    if (steps_[round].kind != Op::take) return;
    const std::uint32_t after = steps_[round].next;
    if ((steps_[after].kind == Op::lazy ? steps_[after].next : after) != path.step) return;

    const auto only_repeats =
        first_bytes_[round] & ~first_bytes_[takes_first ? split.operand : split.next];
    const std::size_t end =
        std::min(subject_.text.size(), (path.offset / memo_block_size + 1) * memo_block_size);
    std::size_t at = path.offset;
    for (; at < end; ++at) {
        const auto byte = static_cast<unsigned char>(subject_.text[at]);
        if (byte >= not_ascii || !only_repeats[byte]) break;
    }
    // The last round is taken as usual.
    if (at == path.offset) return;
    spend(at - 1 - path.offset);
    path.offset = at - 1;
}

void MemoizedBacktracker::call(Path& path) {
    const PatternStep& step = steps_[path.step];
    const Call caller = calls_[path.call];
    const bool repeats = path.call != 0 && caller.return_to == step.next;
    calls_.push_back({step.next, path.call, caller.depth + 1, repeats ? caller.repeats + 1 : 1,
                      repeats ? caller.below_repeats : path.call});
    path.call = static_cast<std::uint32_t>(calls_.size() - 1);
    path.step = step.operand;
}

// The body of an atomic group or a lookahead has matched, so its other choices are dropped.
bool MemoizedBacktracker::leave_barrier(Path& path) {
    if (barriers_ == 0) return false;
    while (stack_.back().kind != Pending::Kind::barrier) pop();
    const Path before = pop().path;
    const PatternStep& opening = steps_[before.step];
    if (opening.kind == Op::atomic) {
        path.step = steps_[path.step].next;
    } else {
        path = before;
        path.step = opening.operand;
    }
    return opening.kind != Op::not_ahead;
}

bool MemoizedBacktracker::match_delimiter(Path& path) {
    const PatternStep& step = steps_[path.step];
    if (delimiter().end == no_offset || delimiter().begin == no_offset) return false;
    if (indexes_closers_) {
        set_bound(2 * closer_group(), path.offset);
        path.only_indexes = true;
        path.step = step.operand;
        return true;
    }
    const std::string_view wanted = text_of(delimiter());
    const std::string_view rest = subject_.text.substr(path.offset);
    const auto size =
        static_cast<std::size_t>(std::ranges::mismatch(wanted, rest).in1 - wanted.begin());
    spend(size);
    if (size < wanted.size() && size == rest.size()) meet_end();
    path.offset += size;
    path.step = step.next;
    return size == wanted.size();
}

void MemoizedBacktracker::accept(const Path& path) {
    if (path.only_indexes) {
        const Span closer = group_span(closer_group());
        if (closer.end == no_offset || closer.end < closer.begin) return;
        spend(steps_per_entry + closer.size());
        std::size_t& last = closers_[std::string(text_of(closer))];
        last = std::max(last, closer.begin);
        return;
    }
    if (best_.empty() || path.offset > best_[1]) {
        best_.assign(bounds_.begin(), bounds_.end() - 2);
        best_[1] = path.offset;
    }
    entries_before_match_ = stack_.size();
    if (!longest_ && status_ == Status::running) status_ = Status::done;
}

// Under `longest`, a lazy repeat must still stop at its first match. So once there is a match, this
// prunes the less preferred paths that have passed a lazy repeat at or before the match's end.
bool MemoizedBacktracker::is_cut_by_match(const Path& path) {
    if (!path.is_after_lazy || best_.empty() || path.offset > best_[1]) return false;
    entries_before_match_ = stack_.size();
    return true;
}

// --- The memo

// A sweep waits until the memo has doubled, so that it costs a constant for each entry.
void MemoizedBacktracker::forget_failures_before(std::size_t offset) {
    if (offset > last_failure_offset_ && !failures_.empty()) {
        // `clear` would keep the buckets, and go through all of them each time.
        failures_ = decltype(failures_)();
        failures_after_sweep_ = 0;
    } else if (failures_.size() > 2 * failures_after_sweep_) {
        const std::uint64_t first_key = key_of({offset, 0});
        std::erase_if(failures_, [&](const auto& entry) { return entry.first < first_key; });
        failures_after_sweep_ = failures_.size();
    }
    if (failures_.empty()) {
        calls_.resize(1);
        closers_.clear();
    }
}

bool MemoizedBacktracker::is_known_to_fail(const Path& path) {
    if (path.offset > last_failure_offset_ || path.only_indexes) return false;
    for (auto [entry, end] = failures_.equal_range(key_of(path)); entry != end; ++entry) {
        spend(1);
        const Failure& known = entry->second;
        const bool is_current =
            known.only_in_match == 0 ||
            (known.only_in_match == match_number_ && (path.is_after_lazy || !known.was_after_lazy));
        if (!is_current || !have_same_top(path.call, known.call, known.calls_seen)) continue;
        if (known.delimiter != delimiter() && (!known.is_indexed || has_closer_ahead(path.offset)))
            continue;
        lowest_depth_ = std::min(lowest_depth_, calls_[path.call].depth - known.calls_seen);
        if (known.only_in_match != 0) entries_before_match_ = stack_.size();
        return true;
    }
    return false;
}

// `visit` is the top entry of the stack.
void MemoizedBacktracker::record_failure(const Pending& visit) {
    const Path& path = visit.path;
    const bool has_matched = stack_.size() <= entries_before_match_;
    spend(steps_per_entry);
    failures_.emplace(key_of(path), Failure{.call = path.call,
                                            .calls_seen = calls_[path.call].depth - lowest_depth_,
                                            .delimiter = delimiter(),
                                            .is_indexed = indexes_closers_ && !has_matched &&
                                                          delimiter().end != no_offset,
                                            .only_in_match = has_matched ? match_number_ : 0,
                                            .was_after_lazy = path.is_after_lazy});
    last_failure_offset_ = std::max(last_failure_offset_, path.offset);
}

// Whether the innermost `count` calls of two stacks return to the same steps.
bool MemoizedBacktracker::have_same_top(std::uint32_t one, std::uint32_t other,
                                        std::uint32_t count) {
    if (calls_[one].depth < count) return false;
    while (count != 0 && one != other) {
        spend(1);
        const Call& a = calls_[one];
        const Call& b = calls_[other];
        if (a.return_to != b.return_to) return false;
        if (std::min(a.repeats, b.repeats) >= count) return true;
        if (a.repeats != b.repeats) return false;
        count -= a.repeats;
        one = a.below_repeats;
        other = b.below_repeats;
    }
    return true;
}

// Whether the current delimiter is known to close a token at or after `offset`. It is also true if
// the delimiter has not been captured yet.
bool MemoizedBacktracker::has_closer_ahead(std::size_t offset) const {
    if (delimiter().end == no_offset || delimiter().begin == no_offset) return true;
    const auto closer = closers_.find(text_of(delimiter()));
    return closer != closers_.end() && closer->second >= offset;
}

// --- Bookkeeping

void MemoizedBacktracker::push(Pending::Kind kind, const Path& path) {
    stack_.push_back({path, static_cast<std::uint32_t>(trail_.size()), lowest_depth_, kind});
    lowest_depth_ = calls_[path.call].depth;
    if (kind == Pending::Kind::barrier) ++barriers_;
}

MemoizedBacktracker::Pending MemoizedBacktracker::pop() {
    const Pending top = stack_.back();
    stack_.pop_back();
    lowest_depth_ = std::min(lowest_depth_, top.outer_lowest_depth);
    entries_before_match_ = std::min(entries_before_match_, stack_.size());
    if (top.kind == Pending::Kind::barrier) --barriers_;
    return top;
}

void MemoizedBacktracker::set_bound(std::size_t slot, std::size_t offset) {
    trail_.emplace_back(slot, std::exchange(bounds_[slot], offset));
}

// If a stream may bring more text, the match must wait for it, and nothing has failed yet.
void MemoizedBacktracker::meet_end() {
    if (subject_.met_end == nullptr) return;
    subject_.meet_end();
    status_ = Status::done;
}

void MemoizedBacktracker::spend(std::uint64_t steps) {
    if (budget_ != nullptr && !budget_->spend(steps, begin_, furthest_))
        status_ = Status::out_of_steps;
}

}  // namespace plyx::detail
