#include "regex/nfa.hpp"

#include <set>

#include "tables/lexer_tables.hpp"

namespace plyx::detail {
namespace {

using Op = NfaState::Kind;

const Regex& any_text() {
    static const Regex any = repeat_regex(set_regex(CodeSet().complement()), 0, unbounded, false);
    return any;
}

}  // namespace

std::uint32_t Nfa::add_pattern(const Regex& regex, std::uint32_t owner, std::size_t max_size) {
    owner_ = owner;
    budget_ = max_size;
    sets_of_nodes_.clear();
    const std::size_t old_size = states_.size();
    try {
        return compile(regex, {add(Op::match), add(Op::empty_match)});
    } catch (const PatternTooLarge&) {
        states_.resize(old_size);
        throw;
    }
}

bool Nfa::matches_empty_text(std::uint32_t first_state) const {
    std::set<std::uint32_t> seen;
    for (std::vector<std::uint32_t> waiting{first_state}; !waiting.empty();) {
        const std::uint32_t id = waiting.back();
        waiting.pop_back();
        const auto [kind, next, operand, owner] = states_[id];
        if (kind == Op::match || kind == Op::empty_match) return true;
        if (kind == Op::take || !seen.insert(id).second) continue;
        if (kind == Op::split) waiting.push_back(operand);
        if (kind == Op::split || kind == Op::save || sets_[operand].contains(text_edge))
            waiting.push_back(next);
    }
    return false;
}

std::uint32_t Nfa::compile(const Regex& regex, Exits exits) {
    using Kind = Regex::Kind;
    spend();
    if (regex.min_width > 0 && regex.kind != Kind::backreference) exits.unmoved = exits.advanced;
    const auto each_exit = [&](Op kind, std::uint32_t operand) {
        const std::uint32_t advanced = add(kind, exits.advanced, operand);
        return Exits{advanced, exits.unmoved == exits.advanced ? advanced
                                                               : add(kind, exits.unmoved, operand)};
    };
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
            const auto bound = static_cast<std::uint32_t>(2 * regex.group);
            return add(Op::save, compile(regex.parts[0], each_exit(Op::save, bound + 1)), bound);
        }
        case Kind::trailing_context: {
            // No token is empty.
            static const Regex nothing = set_regex({});
            if (exits.unmoved != exits.advanced) return compile(nothing, exits);
            return add(Op::save, compile(regex.parts[0], exits), PatternStep::end_of_token);
        }
        case Kind::backreference:
            return compile(any_text(), exits);
        case Kind::lookaround:
            break;
    }
    return exits.unmoved;
}

// The entries to `regex`, as the exits of what comes before it.
Nfa::Exits Nfa::prepend(const Regex& regex, Exits exits, bool needs_both) {
    const std::uint32_t unmoved = compile(regex, exits);
    const bool is_same = exits.advanced == exits.unmoved || regex.min_width > 0 || !needs_both;
    return {is_same ? unmoved : compile(regex, {exits.advanced, exits.advanced}), unmoved};
}

// In Python, an optional round that takes no character is the last.
std::uint32_t Nfa::compile_repeat(const Regex& repeat, Exits exits) {
    const Regex& body = repeat.parts[0];
    const auto offer = [&](std::uint32_t round, std::uint32_t leave) {
        return repeat.lazy ? add(Op::split, leave, round) : add(Op::split, round, leave);
    };
    Exits entries = exits;
    if (repeat.max > repeat.min) {
        // The optional rounds, from the last to the first.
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
    if (budget_-- == 0) throw PatternTooLarge();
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
