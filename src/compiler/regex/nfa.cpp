#include "compiler/regex/nfa.hpp"

#include <algorithm>

#include "compiler/regex/recursion.hpp"
#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {
namespace {

using Op = NfaState::Kind;

const Regex& any_text(bool may_be_empty) {
    static const Regex any = repeat_regex(set_regex(CodeSet().complement()), 0, unbounded, false);
    static const Regex some = repeat_regex(set_regex(CodeSet().complement()), 1, unbounded, false);
    return may_be_empty ? any : some;
}

}  // namespace

void Nfa::start(std::uint32_t owner, std::size_t max_size, bool is_exact) {
    owner_ = owner;
    budget_ = max_size;
    old_size_ = states_.size();
    is_exact_ = is_exact;
    saves_groups_ = true;
    sets_of_nodes_.clear();
}

std::uint32_t Nfa::add_pattern(const Regex& regex, std::uint32_t owner, std::size_t max_size) {
    start(owner, max_size, /*is_exact=*/false);
    const std::uint32_t first = compile(regex, {add(Op::match), add(Op::empty_match)});
    if (longest_) copy_for_lazy_paths(static_cast<std::uint32_t>(old_size_));
    return first;
}

// A thread of the subset construction is only a state, but it must remember whether it has passed a
// lazy repeat. So each `lazy` step leads into a second copy of the pattern's states.
void Nfa::copy_for_lazy_paths(std::uint32_t first) {
    const auto is_lazy = [](const NfaState& state) { return state.kind == Op::lazy; };
    if (std::none_of(states_.begin() + first, states_.end(), is_lazy)) return;
    const auto count = static_cast<std::uint32_t>(states_.size() - first);
    for (std::uint32_t id = first; id < first + count; ++id) {
        NfaState copy = states_[id];
        copy.is_after_lazy = true;
        copy.next += count;
        if (copy.kind == Op::split) copy.operand += count;
        if (copy.kind == Op::lazy) states_[id].next = copy.next;
        states_.push_back(copy);
    }
}

std::uint32_t Nfa::add_program(const Pattern& pattern, std::uint32_t owner, std::size_t max_size) {
    start(owner, max_size, /*is_exact=*/true);
    const std::uint32_t match = add(Op::match);
    const std::uint32_t first = compile(pattern.root, {match, match});

    // Each group that is called gets a second copy, which ends by returning. As in PCRE, what a
    // call captures is not kept.
    saves_groups_ = false;
    const std::vector<const Regex*> groups = callable_groups(pattern);
    std::map<std::uint32_t, std::uint32_t> entries;
    for (std::size_t id = old_size_; id < states_.size(); ++id) {
        if (states_[id].kind != Op::call) continue;
        const auto [entry, is_new] = entries.try_emplace(states_[id].operand);
        if (is_new) {
            const std::uint32_t end = add(Op::end_call, match);
            entry->second = compile(*groups[entry->first], {end, end});
        }
        states_[id].operand = entry->second;
    }
    return first;
}

std::uint32_t Nfa::compile_exact(const Regex& regex, Exits exits) {
    if (regex.kind == Regex::Kind::call)
        return add(Op::call, exits.advanced, static_cast<std::uint32_t>(regex.group));
    if (regex.kind == Regex::Kind::atomic)
        return add(Op::atomic, compile(regex.parts[0], add_before(exits, Op::leave)));
    if (regex.kind == Regex::Kind::lookaround) {
        const std::uint32_t leave = add(Op::leave, exits.unmoved);
        return add(regex.negated ? Op::not_ahead : Op::ahead,
                   compile(regex.parts[0], {leave, leave}), exits.unmoved);
    }
    const std::uint32_t end = add(Op::end_delimiter, exits.advanced);
    return add(Op::delimiter, exits.advanced, compile(regex.parts[0], {end, end}));
}

Nfa::Exits Nfa::add_before(Exits exits, NfaState::Kind kind, std::uint32_t operand) {
    const std::uint32_t advanced = add(kind, exits.advanced, operand);
    return {advanced,
            exits.unmoved == exits.advanced ? advanced : add(kind, exits.unmoved, operand)};
}

std::uint32_t Nfa::compile(const Regex& regex, Exits exits) {
    using Kind = Regex::Kind;
    spend();
    if (regex.min_width > 0 && regex.kind != Kind::backreference) exits.unmoved = exits.advanced;
    if (is_exact_ && regex.kind >= Kind::call) return compile_exact(regex, exits);
    switch (regex.kind) {
        case Kind::set:
            return add(Op::take, exits.advanced, set_number(regex));
        case Kind::peek:
            return add(regex.behind ? Op::peek_behind : Op::peek_ahead, exits.unmoved,
                       set_number(regex));
        case Kind::sequence:
        case Kind::atomic:
            for (std::size_t i = regex.parts.size(); i-- > 0;)
                exits = prepend(regex.parts[i], exits, i > 0);
            return exits.unmoved;
        case Kind::choice:
        case Kind::conditional: {
            std::uint32_t first = compile(regex.parts.back(), exits);
            for (std::size_t i = regex.parts.size() - 1; i-- > 0;)
                first = add(Op::split, compile(regex.parts[i], exits), first);
            return first;
        }
        case Kind::repeat:
            return compile_repeat(regex, exits);
        case Kind::capture: {
            if (!saves_groups_) return compile(regex.parts[0], exits);
            const auto bound = static_cast<std::uint32_t>(2 * regex.group);
            return add(Op::save, compile(regex.parts[0], add_before(exits, Op::save, bound + 1)),
                       bound);
        }
        case Kind::trailing_context: {
            // A match with nothing before its trailing context would be an empty token.
            static const Regex nothing = set_regex({});
            if (exits.unmoved != exits.advanced) return compile(nothing, exits);
            return add(Op::save, compile(regex.parts[0], exits), PatternStep::end_of_token);
        }
        case Kind::backreference:
            return compile(regex.parts.empty() ? any_text(true) : regex.parts[0], exits);
        case Kind::call:
            return compile(any_text(regex.min_width == 0), exits);
        case Kind::lookaround:
            break;
    }
    return exits.unmoved;
}

// Compiles `regex`, and returns its entries as the exits for the part that comes before it.
Nfa::Exits Nfa::prepend(const Regex& regex, Exits exits, bool needs_both) {
    const std::uint32_t unmoved = compile(regex, exits);
    const bool is_same = exits.advanced == exits.unmoved || regex.min_width > 0 || !needs_both;
    return {is_same ? unmoved : compile(regex, {exits.advanced, exits.advanced}), unmoved};
}

// In Python, an optional iteration that consumes no character is the last one.
std::uint32_t Nfa::compile_repeat(const Regex& repeat, Exits exits) {
    const Regex& body = repeat.parts[0];
    const auto offer = [&](std::uint32_t round, std::uint32_t leave) {
        if (!repeat.lazy) return add(Op::split, round, leave);
        const std::uint32_t split = add(Op::split, leave, round);
        return longest_ ? add(Op::lazy, split) : split;
    };
    Exits entries = exits;
    if (repeat.max > repeat.min) {
        // The optional iterations, from the last to the first.
        const bool loops = repeat.max == unbounded;
        const std::uint32_t loop = loops ? add(Op::split) : exits.advanced;
        std::uint32_t after_round = loop;
        std::uint32_t round = 0;
        entries.advanced = loop;
        for (std::uint32_t i = loops ? 1 : repeat.max - repeat.min; i > 0; --i) {
            after_round = entries.advanced;
            round = compile(body, {after_round, exits.advanced});
            entries.advanced = offer(round, exits.advanced);
        }
        if (loops) states_[loop] = states_[entries.advanced];
        if (exits.unmoved != exits.advanced && body.min_width == 0)
            round = compile(body, {after_round, exits.unmoved});
        entries.unmoved =
            exits.unmoved == exits.advanced ? entries.advanced : offer(round, exits.unmoved);
    }
    for (std::uint32_t i = repeat.min; i > 0; --i) entries = prepend(body, entries, i > 1);
    return entries.unmoved;
}

void Nfa::spend() {
    if (budget_-- != 0) return;
    states_.resize(old_size_);
    throw PatternTooLarge();
}

std::uint32_t Nfa::add(NfaState::Kind kind, std::uint32_t next, std::uint32_t operand) {
    states_.push_back({kind, next, operand, owner_});
    return static_cast<std::uint32_t>(states_.size() - 1);
}

std::uint32_t Nfa::set_number(const Regex& regex) {
    const auto [known, is_new_node] = sets_of_nodes_.try_emplace(&regex);
    if (!is_new_node) return known->second;
    const auto [entry, is_new_set] = set_numbers_.try_emplace(
        regex.kind == Regex::Kind::set ? with_final_newline(regex.set) : regex.set, sets_.size());
    if (is_new_set) sets_.push_back(entry->first);
    return known->second = entry->second;
}

}  // namespace plyx::detail
