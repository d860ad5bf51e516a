#include "scan/byte_rows.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

namespace plyx::detail {
namespace {

class RowMaker {
public:
    explicit RowMaker(ByteRows& rows) : rows_(rows), kinds_(rows.kinds.all) {}

    // Returns the entry of each start state.
    std::vector<std::uint32_t> add(const Dfa& dfa, const Alphabet& alphabet) {
        dfa_ = &dfa;
        base_ = reserve(dfa.states.size());
        undecided_ = reserve(2);
        illegal_ = undecided_ + 1;
        inside_characters_.clear();
        std::vector<std::uint32_t> entries(std::ranges::max(dfa.starts) + 1);
        for (const std::uint32_t start : dfa.starts) {
            if (entries[start] != 0) continue;
            entries[start] = reserve(1);
            fill(entries[start], [&](const ByteKind& kind) {
                return step(start, kind).value_or(illegal_) | ByteRows::ends;
            });
        }
        for (std::uint32_t state = 1; state < dfa.states.size(); ++state)
            fill_state(state, entries[dfa.states[state].restart]);

        // What follows an undecided token is only ever a guess, which `BatchRun` checks. An illegal
        // character suggests that the run began inside a string.
        const std::uint32_t restart = entries[dfa.starts[alphabet.class_of(' ')]];
        const std::uint32_t inside = string_body(alphabet);
        fill(undecided_, [&](const ByteKind& kind) {
            return kind.continuation != 0 ? undecided_ : cell(restart, kind);
        });
        fill(illegal_, [&](const ByteKind& kind) {
            const auto guess = step(inside, kind);
            return guess ? *guess | ByteRows::ends : cell(restart, kind);
        });
        return entries;
    }

    // Before a token whose start depends on a character of several bytes.
    std::uint32_t add_undecided_entry() {
        const std::uint32_t entry = reserve(1);
        fill(entry, [&](const ByteKind&) { return undecided_ | ByteRows::ends; });
        return entry;
    }

private:
    std::uint32_t reserve(std::size_t count) {
        rows_.accepts.resize(rows_.size() + count, Accept::nothing);
        rows_.cells.resize(rows_.size() * kinds_.size());
        return static_cast<std::uint32_t>(rows_.size() - count);
    }

    std::uint32_t& cell(std::uint32_t row, const ByteKind& kind) {
        return rows_.cells[row * kinds_.size() + static_cast<std::size_t>(&kind - kinds_.data())];
    }

    template <class Next>
    void fill(std::uint32_t row, Next next) {
        for (const ByteKind& kind : kinds_) {
            const std::uint32_t target = next(kind);
            cell(row, kind) = target;
        }
    }

    // The row in which the token goes on; none if it cannot.
    std::optional<std::uint32_t> step(std::uint32_t state, const ByteKind& kind) {
        const std::uint32_t target = dfa_->next(state, kind.classes.front());
        for (const std::uint32_t other : std::span(kind.classes).subspan(1)) {
            if (dfa_->next(state, other) != target) return undecided_;
        }
        if (target == Dfa::dead) return std::nullopt;
        if (dfa_->states[target].suspects != 0) return undecided_;
        return inside_character(base_ + target, kind.bytes_to_come, kind.next_continuations);
    }

    std::uint32_t inside_character(std::uint32_t target, unsigned bytes_to_come,
                                   unsigned continuations) {
        if (bytes_to_come == 0) return target;
        const auto [entry, is_new] =
            inside_characters_.try_emplace({target, bytes_to_come, continuations});
        if (!is_new) return entry->second;
        const std::uint32_t after =
            inside_character(target, bytes_to_come - 1, ByteKind::any_continuation);
        entry->second = reserve(1);
        fill(entry->second, [&](const ByteKind& kind) {
            return (kind.continuation & continuations) != 0 ? after : undecided_;
        });
        return entry->second;
    }

    void fill_state(std::uint32_t state, std::uint32_t entry) {
        // A row has one accept. Where that depends on the next character, the others are
        // undecided.
        const bool peeks = dfa_->states[state].peeks;
        std::uint32_t accept = dfa_->accept(state, 0);
        for (std::uint32_t next = 0; peeks && next < dfa_->width && accept == Accept::nothing;
             ++next) {
            accept = dfa_->accept(state, next);
        }
        rows_.accepts[base_ + state] = accept;
        const auto accepts_before = [&](std::uint32_t next) {
            return dfa_->accept(state, next) == accept;
        };
        fill(base_ + state, [&](const ByteKind& kind) {
            if (const auto next = step(state, kind)) return *next;
            const bool ends = accept != Accept::nothing &&
                              (!peeks || (std::ranges::all_of(kind.classes, accepts_before) &&
                                          accepts_before(kind.class_if_broken)));
            return ends ? cell(entry, kind) : undecided_;
        });
    }

    // The inside of a string: a wide loop that one character closes. A wrong guess of a comment's
    // inside would last too long.
    std::uint32_t string_body(const Alphabet& alphabet) const {
        std::uint32_t widest = Dfa::dead;
        std::size_t most = 96;
        const std::uint32_t letter = alphabet.class_of('e');
        for (std::uint32_t state = 1; state < dfa_->states.size(); ++state) {
            if (dfa_->next(state, letter) != state ||
                dfa_->accept(state, letter) != Accept::nothing)
                continue;
            std::size_t live = 0;
            bool closes = false;
            for (char32_t next = 0; next < 0x80; ++next) {
                const std::uint32_t target = dfa_->next(state, alphabet.class_of(next));
                live += target != Dfa::dead ? 1 : 0;
                closes = closes || dfa_->accept(target, letter) != Accept::nothing;
            }
            if (live < most || !closes) continue;
            most = live + 1;
            widest = state;
        }
        return widest;
    }

    ByteRows& rows_;
    const std::vector<ByteKind>& kinds_;

    // Of the DFA in hand.
    const Dfa* dfa_ = nullptr;
    std::uint32_t base_ = 0;
    std::uint32_t undecided_ = 0;
    std::uint32_t illegal_ = 0;
    std::map<std::tuple<std::uint32_t, unsigned, unsigned>, std::uint32_t> inside_characters_;
};

// Whether a run of the characters that lead to `state` is dropped alike, in one piece or in many.
bool is_blank_run(const Dfa& dfa, const std::set<std::uint32_t>& starts, std::uint32_t state,
                  const Outcomes& outcomes) {
    const Dfa::State& run = dfa.states[state];
    if (run.peeks || run.suspects != 0 || outcomes.of_quick_scan()[run.accept] != Hit::dropped) {
        return false;
    }
    for (std::uint32_t next = 0; next < dfa.width && run.accept != Accept::ignored; ++next) {
        const auto enters = [&](std::uint32_t start) { return dfa.next(start, next) == state; };
        const std::uint32_t target = dfa.next(state, next);
        if (target != Dfa::dead && (target != state || !std::ranges::all_of(starts, enters))) {
            return false;
        }
    }
    return true;
}

void find_blanks(const Dfa& dfa, const ByteKinds& kinds, const Outcomes& outcomes,
                 ByteRows::Start& start) {
    const std::set<std::uint32_t> starts(dfa.starts.begin(), dfa.starts.end());
    std::set<std::uint32_t> accepts;
    for (std::size_t byte = 0; byte < 0x80; ++byte) {
        const std::uint32_t first = kinds.all[kinds.of_byte[byte]].classes.front();
        start.blanks[byte] = std::ranges::all_of(starts, [&](std::uint32_t from) {
            return is_blank_run(dfa, starts, dfa.next(from, first), outcomes);
        });
        if (!start.blanks[byte]) continue;
        for (const std::uint32_t from : starts)
            accepts.insert(dfa.accept(dfa.next(from, first), 0));
    }
    start.blank_accepts.assign(accepts.begin(), accepts.end());
}

}  // namespace

std::vector<ByteRange> longest_ascii_ranges(const ByteSet& bytes, std::size_t most) {
    std::vector<ByteRange> ranges;
    for (unsigned byte = 0; byte < 0x80; ++byte) {
        if (!bytes[byte]) continue;
        if (byte == 0 || !bytes[byte - 1]) ranges.push_back({byte, 0});
        ++ranges.back().count;
    }
    while (ranges.size() > most)
        ranges.erase(std::ranges::min_element(ranges, {}, &ByteRange::count));
    return ranges;
}

ByteRows::ByteRows(const LexerTables& tables, const Outcomes& outcomes, bool bytes,
                   std::size_t most)
    : kinds(tables.alphabet, bytes) {
    RowMaker maker(*this);
    for (const Dfa& dfa : tables.automata) {
        if (size() + dfa.states.size() > most) break;
        const std::vector<std::uint32_t> entries = maker.add(dfa, tables.alphabet);
        const bool looks_behind = std::ranges::count(dfa.starts, dfa.starts[0]) != dfa.width;
        const std::uint32_t unknown = looks_behind ? maker.add_undecided_entry() : 0;
        Start& start = starts.emplace_back();
        for (std::size_t before = 0; before <= no_byte; ++before) {
            const ByteKind& kind =
                kinds.all[before == no_byte ? kinds.of_end : kinds.of_byte[before]];
            const bool is_known = !looks_behind || bytes || before < 0x80 || before == no_byte;
            start.entries[before] = is_known ? entries[dfa.starts[kind.classes.front()]] : unknown;
        }
        for (const std::uint32_t state : std::set(dfa.starts.begin(), dfa.starts.end())) {
            start.distinct_entries.push_back(entries[state]);
        }
        find_blanks(dfa, kinds, outcomes, start);
    }
    if (starts.size() == tables.automata.size() && size() <= most) return;
    cells.clear();
    accepts.clear();
    starts.clear();
}

std::optional<std::uint32_t> ByteRows::first_row(const Start& start, std::size_t byte) const {
    const std::uint32_t first = cell(start.distinct_entries.front(), byte);
    for (const std::uint32_t entry : start.distinct_entries) {
        if (cell(entry, byte) != first) return std::nullopt;
    }
    return first & ~ends;
}

bool ByteRows::is_last(std::uint32_t row) const {
    const auto own = std::span(cells).subspan(row * kinds.all.size(), kinds.all.size());
    return std::ranges::all_of(own, [](std::uint32_t next) { return (next & ends) != 0; });
}

ByteSet ByteRows::loop_of(std::uint32_t row) const {
    ByteSet loop;
    const auto own = std::span(cells).subspan(row * kinds.all.size(), kinds.all.size());
    if (std::ranges::find(own, row) == own.end()) return loop;
    for (std::size_t byte = 0; byte < loop.size(); ++byte) loop[byte] = cell(row, byte) == row;
    return loop;
}

}  // namespace plyx::detail
