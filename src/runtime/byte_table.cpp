#include "runtime/byte_table.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <span>

#include "runtime/byte_kinds.hpp"

namespace plyx::detail {
namespace {

// Until all rows are known, a first row is the number of its original with this bit.
constexpr std::uint32_t first_bit = 1U << 31;

class RowMaker {
public:
    RowMaker(const Outcomes& meanings, const std::vector<ByteKind>& kinds)
        : meanings_(meanings), kinds_(kinds) {}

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
                return step(start, kind).value_or(illegal_) | first_bit;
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
            return guess ? *guess | first_bit : cell(restart, kind);
        });
        return entries;
    }

    std::vector<std::uint32_t> cells;  // by row
    std::vector<std::int32_t> outcomes;

private:
    std::uint32_t reserve(std::size_t count) {
        outcomes.resize(outcomes.size() + count, meanings_.of(Special::Kind::undecided));
        cells.resize(outcomes.size() * kinds_.size());
        return static_cast<std::uint32_t>(outcomes.size() - count);
    }

    std::uint32_t& cell(std::uint32_t row, const ByteKind& kind) {
        return cells[row * kinds_.size() + static_cast<std::size_t>(&kind - kinds_.data())];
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
        // A row has one outcome. Where that depends on the next character, the others are
        // undecided.
        const bool peeks = dfa_->states[state].peeks;
        std::uint32_t accept = dfa_->accept(state, 0);
        for (std::uint32_t next = 0; peeks && next < dfa_->width && accept == Accept::nothing;
             ++next) {
            accept = dfa_->accept(state, next);
        }
        if (accept != Accept::nothing) outcomes[base_ + state] = meanings_.of_accept(accept);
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

    const Outcomes& meanings_;
    const std::vector<ByteKind>& kinds_;

    // Of the DFA in hand.
    const Dfa* dfa_ = nullptr;
    std::uint32_t base_ = 0;
    std::uint32_t undecided_ = 0;
    std::uint32_t illegal_ = 0;
    std::map<std::tuple<std::uint32_t, unsigned, unsigned>, std::uint32_t> inside_characters_;
};

}  // namespace

ByteTable::ByteTable(const LexerTables& tables, const Outcomes& meanings, bool bytes) {
    const ByteKinds kinds(tables.alphabet, bytes);
    const std::size_t width = kinds.all.size();
    RowMaker maker(meanings, kinds.all);
    std::vector<std::vector<std::uint32_t>> wide_entries;
    for (const Dfa& dfa : tables.automata) wide_entries.push_back(maker.add(dfa, tables.alphabet));

    std::vector<std::uint32_t> originals(maker.outcomes.size());
    std::vector<std::uint32_t> first_rows(originals.size());
    for (std::uint32_t row = 0; row < originals.size(); ++row) originals[row] = row;
    for (std::uint32_t& cell : maker.cells) {
        if (cell < first_bit) continue;
        std::uint32_t& first_row = first_rows[cell - first_bit];
        if (first_row == 0) {
            first_row = static_cast<std::uint32_t>(originals.size());
            originals.push_back(cell - first_bit);
        }
        cell = first_row;
    }
    const std::size_t height = originals.size();
    if (height > std::numeric_limits<Row>::max()) return;

    least_first_row = static_cast<Row>(first_rows.size());
    for (const auto& rows : wide_entries) entries.emplace_back(rows.begin(), rows.end());
    cells.resize(height * width);
    for (std::size_t row = 0; row < height; ++row) {
        outcomes.push_back(maker.outcomes[originals[row]]);
        const std::uint32_t* made = &maker.cells[originals[row] * width];
        for (std::size_t kind = 0; kind < width; ++kind)
            cells[kind * height + row] = static_cast<Row>(made[kind]);
    }
    for (std::size_t byte = 0; byte < columns.size(); ++byte)
        columns[byte] = &cells[kinds.of_byte[byte] * height];
    at_end = &cells[kinds.of_end * height];
}

}  // namespace plyx::detail
