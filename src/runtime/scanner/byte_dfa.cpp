#include "runtime/scanner/byte_dfa.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

namespace plyx::detail {
namespace {

ByteKind whole_character(const Alphabet& alphabet, char32_t character) {
    return {{alphabet.class_of(character)}, alphabet.class_of(character)};
}

// The valid sequences are those of table 3-7 in the Unicode standard.
ByteKind kind_of_high_byte(const Alphabet& alphabet, char32_t byte) {
    ByteKind kind = whole_character(alphabet, invalid_bytes);
    if (byte < 0xC0) kind.continuation = byte < 0x90 ? 1 : byte < 0xA0 ? 2 : 4;
    if (byte < 0xC2 || byte > 0xF4) return kind;

    kind.bytes_to_come = byte < 0xE0 ? 1 : byte < 0xF0 ? 2 : 3;
    kind.next_continuations = byte == 0xE0   ? 4
                              : byte == 0xED ? 3
                              : byte == 0xF0 ? 6
                              : byte == 0xF4 ? 1
                                             : ByteKind::any_continuation;
    const char32_t base = (byte & 0x3FU >> kind.bytes_to_come) << 6 * kind.bytes_to_come;
    const char32_t first = byte == 0xE0 ? 0x800 : byte == 0xF0 ? 0x10000 : base;
    const char32_t last = byte == 0xED   ? 0xD7FF
                          : byte == 0xF4 ? 0x10FFFF
                                         : base + (1U << 6 * kind.bytes_to_come) - 1;
    kind.classes.clear();
    for (std::size_t run = alphabet.run_of(first), end = alphabet.run_of(last); run <= end; ++run) {
        const auto place = std::ranges::lower_bound(kind.classes, alphabet.run_classes[run]);
        if (place == kind.classes.end() || *place != alphabet.run_classes[run])
            kind.classes.insert(place, alphabet.run_classes[run]);
    }
    return kind;
}

// Adds the states for one DFA over characters at a time. `state` is always a state of that DFA
// here, and a state of the automaton over bytes is called a `byte_state`.
class ByteDfaBuilder {
public:
    ByteDfaBuilder(ByteDfa& result, const LexerTables& tables, const Outcomes& meanings)
        : result_(result), kinds_(result.kinds.all), tables_(tables), meanings_(meanings) {}

    // Returns the entry for each start state of the DFA, indexed by that state.
    std::vector<std::uint32_t> add(const Dfa& dfa) {
        dfa_ = &dfa;
        base_ = reserve(dfa.states.size());
        undecided_ = reserve(2);
        illegal_ = undecided_ + 1;
        inside_characters_.clear();
        find_ends_of_short_contexts();
        std::vector<std::uint32_t> entries(std::ranges::max(dfa.starts) + 1);
        for (const std::uint32_t start : dfa.starts) {
            if (entries[start] != 0) continue;
            entries[start] = reserve(1);
            fill(entries[start], [&](const ByteKind& kind) {
                return step(start, kind).value_or(illegal_) | ByteDfa::ends;
            });
        }
        for (std::uint32_t state = 1; state < dfa.states.size(); ++state)
            fill_state(state, entries[dfa.states[state].restart]);

        // Only the speculative scans of batch_run.hpp continue after an undecided token, and their
        // results are checked before use. So these transitions need only be a good guess. An
        // illegal character suggests that such a scan has started inside a string.
        const std::uint32_t restart = entries[dfa.starts[tables_.alphabet.class_of(' ')]];
        const std::uint32_t inside = string_body(tables_.alphabet);
        fill(undecided_, [&](const ByteKind& kind) {
            return kind.continuation != 0 ? undecided_ : transition(restart, kind);
        });
        fill(illegal_, [&](const ByteKind& kind) {
            const auto in_string = step(inside, kind);
            return in_string ? *in_string | ByteDfa::ends : transition(restart, kind);
        });
        return entries;
    }

    // The entry for a token whose lookbehind would have to decode a character of several bytes.
    std::uint32_t add_undecided_entry() {
        const std::uint32_t entry = reserve(1);
        fill(entry, [&](const ByteKind&) { return undecided_ | ByteDfa::ends; });
        return entry;
    }

private:
    std::uint32_t reserve(std::size_t count) {
        result_.outcomes.resize(result_.size() + count, TokenMatch::undecided);
        result_.transitions.resize(result_.size() * kinds_.size());
        return static_cast<std::uint32_t>(result_.size() - count);
    }

    std::uint32_t& transition(std::uint32_t byte_state, const ByteKind& kind) {
        const auto column = static_cast<std::size_t>(&kind - kinds_.data());
        return result_.transitions[byte_state * kinds_.size() + column];
    }

    template <class Next>
    void fill(std::uint32_t byte_state, Next next) {
        for (const ByteKind& kind : kinds_) {
            // `next` may add states, which moves the transitions.
            const std::uint32_t target = next(kind);
            transition(byte_state, kind) = target;
        }
    }

    // For `[a-z]+(?=\()` under `%flags longest`, the DFA reads the parenthesis so that it counts
    // when rules compete. If no rule can go on after it, the winner is known on sight of it. The
    // token can then end before it, just as for a lookahead, and the fast scanner need not fall
    // back.
    void find_ends_of_short_contexts() {
        ends_short_context_.assign(dfa_->states.size(), false);
        has_short_context_ = false;
        for (std::uint32_t state = 1; state < dfa_->states.size(); ++state) {
            const Dfa::State& end = dfa_->states[state];
            if (end.peeks || end.prefiltered != 0 || end.accept <= Accept::ignored) continue;
            const Accept& accept = tables_.accepts[end.accept];
            if (!accept.has_trailing_context) continue;
            const RulePattern& pattern = *tables_.pattern_of(accept.rule);
            if (pattern.trailing_width != 1U || !pattern.keywords.empty() || !dfa_->is_final(state))
                continue;
            ends_short_context_[state] = true;
            has_short_context_ = true;
        }
    }

    // The outcome of a token that ends in `state` before a character of this class.
    std::uint32_t outcome_before(std::uint32_t state, std::uint32_t next_class) const {
        const std::uint32_t target = dfa_->next(state, next_class);
        return ends_short_context_[target]
                   ? meanings_.of_accept(dfa_->states[target].accept)
                   : meanings_.for_fast_scan(dfa_->accept(state, next_class));
    }

    // The state in which the token goes on after a byte of this kind, or nothing if it cannot go
    // on.
    std::optional<std::uint32_t> step(std::uint32_t state, const ByteKind& kind) {
        const std::uint32_t target = dfa_->next(state, kind.classes.front());
        for (const std::uint32_t next : kind.classes) {
            if (dfa_->next(state, next) != target || tables_.is_choice_point(*dfa_, state, next))
                return undecided_;
        }
        if (target == Dfa::dead || ends_short_context_[target]) return std::nullopt;
        if (dfa_->states[target].prefiltered != 0) return undecided_;
        return inside_character(base_ + target, kind.bytes_to_come, kind.next_continuations);
    }

    // The state that reaches `target` after so many more continuation bytes.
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

    // A state over bytes has only one outcome. If that depends on the next character, the first
    // outcome is kept, and the characters that call for another lead to the undecided state.
    void fill_state(std::uint32_t state, std::uint32_t next_entry) {
        const bool may_vary = dfa_->states[state].peeks || has_short_context_;
        std::uint32_t outcome = outcome_before(state, 0);
        for (std::uint32_t next = 1;
             may_vary && next < dfa_->width && outcome == TokenMatch::undecided; ++next)
            outcome = outcome_before(state, next);
        result_.outcomes[base_ + state] = outcome;
        const auto agrees = [&](std::uint32_t next) {
            return outcome_before(state, next) == outcome;
        };
        fill(base_ + state, [&](const ByteKind& kind) {
            if (const auto next = step(state, kind)) return *next;
            const bool ends = outcome != TokenMatch::undecided &&
                              (!may_vary || (std::ranges::all_of(kind.classes, agrees) &&
                                             agrees(kind.class_if_broken)));
            return ends ? transition(next_entry, kind) : undecided_;
        });
    }

    // The state inside a string: the widest loop that a single character closes. The inside of a
    // comment would not do, since a lane that wrongly assumes it takes too long to leave it.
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

    ByteDfa& result_;
    const std::vector<ByteKind>& kinds_;
    const LexerTables& tables_;
    const Outcomes& meanings_;

    // These describe the DFA that is being added.
    const Dfa* dfa_ = nullptr;
    std::uint32_t base_ = 0;  // added to a state of the DFA, it gives the state over bytes
    std::uint32_t undecided_ = 0;
    std::uint32_t illegal_ = 0;
    std::vector<bool> ends_short_context_;
    bool has_short_context_ = false;
    std::map<std::tuple<std::uint32_t, unsigned, unsigned>, std::uint32_t> inside_characters_;
};

// Whether the characters that lead to `state` are dropped, and it makes no difference whether a run
// of them is dropped in one piece or in many.
bool is_blank_run(const Dfa& dfa, const std::set<std::uint32_t>& starts, std::uint32_t state,
                  const Outcomes& outcomes) {
    const Dfa::State& run = dfa.states[state];
    if (run.peeks || run.prefiltered != 0 ||
        outcomes.for_fast_scan(run.accept) != TokenMatch::dropped) {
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

ByteSet find_blanks(const Dfa& dfa, const ByteKinds& kinds, const Outcomes& outcomes) {
    const std::set<std::uint32_t> starts(dfa.starts.begin(), dfa.starts.end());
    ByteSet blanks;
    for (std::size_t byte = 0; byte < 0x80; ++byte) {
        const std::uint32_t first = kinds.all[kinds.of_byte[byte]].classes.front();
        blanks[byte] = std::ranges::all_of(starts, [&](std::uint32_t from) {
            return is_blank_run(dfa, starts, dfa.next(from, first), outcomes);
        });
    }
    return blanks;
}

}  // namespace

ByteKinds::ByteKinds(const Alphabet& alphabet, bool bytes) {
    const auto number_of = [&](ByteKind kind) {
        const auto number = static_cast<std::size_t>(std::ranges::find(all, kind) - all.begin());
        if (number == all.size()) all.push_back(std::move(kind));
        return number;
    };
    for (char32_t byte = 0; byte < of_byte.size(); ++byte) {
        of_byte[byte] = number_of(byte < 0x80 || bytes ? whole_character(alphabet, byte)
                                                       : kind_of_high_byte(alphabet, byte));
    }
    of_end = number_of(whole_character(alphabet, text_edge));
}

ByteDfa::ByteDfa(const LexerTables& tables, const Outcomes& meanings, bool bytes,
                 std::size_t max_states)
    : kinds(tables.alphabet, bytes) {
    ByteDfaBuilder builder(*this, tables, meanings);
    for (const Dfa& dfa : tables.automata) {
        if (size() + dfa.states.size() > max_states) break;
        const std::vector<std::uint32_t> entries = builder.add(dfa);
        const bool looks_behind = std::ranges::count(dfa.starts, dfa.starts[0]) != dfa.width;
        const std::uint32_t unknown = looks_behind ? builder.add_undecided_entry() : 0;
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
        start.blanks = find_blanks(dfa, kinds, meanings);
    }
    if (starts.size() == tables.automata.size() && size() <= max_states) return;
    transitions.clear();
    outcomes.clear();
    starts.clear();
}

std::optional<std::uint32_t> ByteDfa::first_state(const Start& start, std::size_t byte) const {
    const std::uint32_t first = next(start.distinct_entries.front(), byte);
    for (const std::uint32_t entry : start.distinct_entries) {
        if (next(entry, byte) != first) return std::nullopt;
    }
    return first & ~ends;
}

bool ByteDfa::is_final(std::uint32_t state) const {
    const auto targets = std::span(transitions).subspan(state * kinds.all.size(), kinds.all.size());
    return std::ranges::all_of(targets, [](std::uint32_t target) { return (target & ends) != 0; });
}

ByteSet ByteDfa::loop_of(std::uint32_t state) const {
    ByteSet loop;
    const auto targets = std::span(transitions).subspan(state * kinds.all.size(), kinds.all.size());
    if (std::ranges::find(targets, state) == targets.end()) return loop;
    for (std::size_t byte = 0; byte < loop.size(); ++byte) loop[byte] = next(state, byte) == state;
    return loop;
}

}  // namespace plyx::detail
