#include "repair/scout.hpp"

#include <algorithm>

#include "scan/lanes.hpp"
#include "scan/table_scan.hpp"

namespace plyx::detail {
namespace {

struct CellMoves {
    const std::uint32_t* cells;

    std::uint32_t on(std::uint32_t mark, std::uint32_t symbol) const {
        const char* const row = reinterpret_cast<const char*>(cells) + mark;
        return reinterpret_cast<const std::uint32_t*>(row)[symbol];
    }
    static std::size_t length(std::uint32_t cell) {
        return cell >> ScoutTable::flag_bits & ((1U << ScoutTable::length_bits) - 1);
    }
    std::uint32_t after(std::uint32_t cell, std::uint32_t below) const {
        return on(below, cell >> (ScoutTable::flag_bits + ScoutTable::length_bits));
    }
};

// The same from the packed tables. Here a reduction's cell names its rule.
struct TableMoves {
    const ScoutTable& table;

    std::uint32_t on(std::uint32_t mark, std::uint32_t terminal) const {
        const Move move = table.tables.action(state_of(mark), TerminalId(terminal));
        const std::uint32_t cell = move.index() << ScoutTable::flag_bits;
        if (move.kind() == Move::Kind::shift) return cell;
        return move.kind() == Move::Kind::reduce ? cell | ScoutTable::reduces : ScoutTable::stops;
    }
    std::size_t length(std::uint32_t cell) const { return rule_of(cell).rhs.size(); }
    std::uint32_t after(std::uint32_t cell, std::uint32_t below) const {
        return table.mark_of(table.tables.go_to(state_of(below), rule_of(cell).lhs));
    }

    static StateId state_of(std::uint32_t mark) { return StateId(mark >> ScoutTable::flag_bits); }
    const Rule& rule_of(std::uint32_t cell) const {
        return table.grammar.rules[RuleId(cell >> ScoutTable::flag_bits)];
    }
};

}  // namespace

Scout::Scout(const ScoutTable& table, StateId initial)
    : table_(table), top_{0, table.mark_of(initial), 0}, older_{top_.mark}, newer_{top_.mark} {
    make_room(0);
}

template <class Moves>
inline bool Scout::try_take(Moves moves, Top& top, std::uint32_t terminal, bool keeps) {
    std::size_t depth = top.depth;
    std::size_t least_depth = top.least_depth;
    std::uint32_t mark = top.mark;
    std::size_t empties = 0;
    std::uint32_t cell = moves.on(mark, terminal);
    for (; (cell & ScoutTable::reduces) != 0; cell = moves.on(mark, terminal)) {
        const std::size_t length = moves.length(cell);
        if (length == 0) [[unlikely]] {
            least_depth = std::min(least_depth, depth);
            push_for_empty(depth, mark, empties++);
        }
        depth = depth + 1 - length;
        mark = moves.after(cell, stack_[depth - 1]);
    }
    const bool fits = (cell & ScoutTable::stops) == 0;
    if (fits && keeps) [[likely]] {
        stack_[depth] = mark;
        top = {depth + 1, cell, std::min(least_depth, depth)};
        return true;
    }
    stopped_in_ = mark;
    while (empties-- > 0) stack_[overwritten_[empties].first] = overwritten_[empties].second;
    return fits;
}

// `earlier` empty rules have been reduced for this token.
void Scout::push_for_empty(std::size_t depth, std::uint32_t mark, std::size_t earlier) {
    make_room(depth + 1);
    if (earlier == overwritten_.size()) overwritten_.emplace_back();
    overwritten_[earlier] = {depth, std::exchange(stack_[depth], mark)};
}

void Scout::make_room(std::size_t depth) {
    if (depth + room_ + 2 > stack_.size()) stack_.resize(2 * (depth + room_ + 2));
}

bool Scout::try_take(TerminalId terminal, bool keeps) {
    make_room(top_.depth);
    const std::uint32_t* const cells = table_.cells();
    return cells != nullptr ? try_take(CellMoves{cells}, top_, terminal.index, keeps)
                            : try_take(TableMoves{table_}, top_, terminal.index, keeps);
}

Scout::Answer Scout::ask(TerminalId terminal) {
    if (try_take(terminal, /*keeps=*/false)) return Answer::takes;
    const Move move = table_.tables.action(table_.state_of(stopped_in_), terminal);
    return move.kind() == Move::Kind::fork ? Answer::forks : Answer::refuses;
}

bool Scout::take(TerminalId terminal) {
    return try_take(terminal, /*keeps=*/true);
}

template <class Moves>
Hit* Scout::take_leased_by(Moves moves, Lease& lease, bool scans_table, std::size_t at, Hit* out,
                           const Hit* limit, Hit& rest) {
    const std::size_t terminal_count = table_.grammar.terminals.size();
    Top top = top_;
    for (; out != limit; ++out) {
        Hit token{};
        if (lease.ready != lease.ready_end ||
            (at >= lease.lanes_from && lease.lanes->read(lease, at))) {
            token = *lease.ready++;
        } else {
            token = (scans_table ? scan_table(lease, at) : lease.scanner.scan(lease, at)).hit();
        }
        if (token.outcome >= terminal_count || !try_take(moves, top, token.outcome, true)) {
            rest = token;
            break;
        }
        *out = token;
        at = token.end;
    }
    top_ = top;
    return out;
}

Hit* Scout::take_leased(Lease& lease, bool scans_table, std::size_t at, Hit* out, const Hit* limit,
                        Hit& rest) {
    room_ = static_cast<std::size_t>(limit - out);
    make_room(top_.depth);
    rest.outcome = Hit::none;
    const std::uint32_t* const cells = table_.cells();
    return cells != nullptr
               ? take_leased_by(CellMoves{cells}, lease, scans_table, at, out, limit, rest)
               : take_leased_by(TableMoves{table_}, lease, scans_table, at, out, limit, rest);
}

bool Scout::has_accepted() const {
    const StateId initial = state_at(0);
    const StateId read = table_.tables.go_to(initial, table_.grammar.starts[initial.index]);
    return top_.depth == 2 && state_at(1) == read;
}

void Scout::replace_above(std::size_t depth, std::span<const StateId> states) {
    make_room(depth + states.size());
    stack_[top_.depth] = top_.mark;
    top_.least_depth = std::min(top_.least_depth, depth);
    for (const StateId state : states) stack_[++depth] = table_.mark_of(state);
    top_.depth = depth;
    top_.mark = stack_[depth];
}

void Scout::checkpoint() {
    older_.resize(newer_from_);
    older_.insert(older_.end(), newer_.begin(), newer_.end());
    stack_[top_.depth] = top_.mark;
    newer_from_ = std::exchange(top_.least_depth, top_.depth);
    least_changed_ = std::min(least_changed_, newer_from_);
    newer_.assign(stack_.data() + newer_from_, stack_.data() + top_.depth + 1);
}

void Scout::go_back() {
    const std::size_t from = std::min(newer_from_, top_.least_depth);
    std::copy(older_.data() + from, older_.data() + older_.size(), stack_.data() + from);
    newer_from_ = older_.size() - 1;
    newer_.assign(1, older_.back());
    top_ = {newer_from_, older_.back(), newer_from_};
}

}  // namespace plyx::detail
