// After Röhrich (1980): the shortest ending of the parse closes what is open, innermost first. The
// input is taken up again at the first token that fits after some start of that ending.
#include <algorithm>
#include <array>
#include <set>

#include "repair/edits.hpp"

namespace plyx::detail {
namespace {

// Before the end of the input, at most this many tokens are inserted.
constexpr std::size_t most_closing_tokens = 32;

std::array<std::uint32_t, tokens_to_confirm> terminals_at(Recognizer& recognizer, Progress at) {
    std::array<std::uint32_t, tokens_to_confirm> terminals{};
    for (std::size_t i = 0; i < terminals.size() && !recognizer.has_accepted(at); ++i, ++at.next) {
        terminals[i] = recognizer.token(at).hit.outcome;
    }
    return terminals;
}

Edits replacing(std::size_t from, std::size_t until, std::span<const TerminalId> inserted) {
    Edits repair;
    for (const TerminalId terminal : inserted) repair.push_back({from, terminal});
    for (std::size_t index = from; index < until; ++index) repair.push_back({index});
    return repair;
}

std::vector<TerminalId> ending_of(const Run& run, const ParserTables& tables,
                                  const Recognizer& recognizer, const Progress& stuck) {
    const std::size_t longest_ending = 100 * (run.text().size() + 100);
    return shortest_ending(run.grammar(), tables, recognizer.states(stuck), longest_ending)
        .value_or(std::vector<TerminalId>());
}

}  // namespace

std::optional<Edits> close_until(TerminalId wanted, const Run& run, const ParserTables& tables,
                                 Recognizer& recognizer, const Progress& stuck) {
    Edits repair;
    Progress at = stuck;
    for (const TerminalId terminal : ending_of(run, tables, recognizer, stuck)) {
        if (repair.size() == most_closing_tokens || !recognizer.insert(at, terminal)) break;
        repair.push_back({stuck.next, terminal});
        if (recognizer.can_take(at, wanted)) return repair;
    }
    return std::nullopt;
}

std::optional<Edits> skip_ahead(const Run& run, const ParserTables& tables, Recognizer& recognizer,
                                const Progress& stuck) {
    const std::vector<TerminalId> ending = ending_of(run, tables, recognizer, stuck);

    // A precedence may forbid what the rules allow, so the tables have the last word.
    std::vector<Progress> closed{stuck};
    Progress ended = stuck;
    std::size_t length = 0;
    for (; length < ending.size() && recognizer.insert(ended, ending[length]); ++length) {
        if (length < most_closing_tokens) closed.push_back(ended);
    }

    const GraphStack::Mark before = recognizer.stacks().mark();
    std::set<std::array<std::uint32_t, tokens_to_confirm>> tried;
    for (std::size_t next = stuck.next; !recognizer.has_accepted({{}, next}); ++next) {
        if (!tried.insert(terminals_at(recognizer, {stuck.heads, next})).second) continue;
        for (std::size_t count = 0; count < closed.size(); ++count) {
            Progress at{closed[count].heads, next};
            const bool fits = recognizer.read_more(at, tokens_to_confirm);
            recognizer.stacks().roll_back(before);
            if (fits) return replacing(stuck.next, next, std::span(ending).first(count));
        }
    }
    const std::size_t end = ended.next = recognizer.tokens().end() - 1;
    if (!recognizer.read(ended)) return std::nullopt;
    return replacing(stuck.next, end, std::span(ending).first(length));
}

}  // namespace plyx::detail
