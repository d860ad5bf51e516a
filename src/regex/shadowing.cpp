#include "regex/shadowing.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <set>

#include "text/utf8.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t max_search_states = 20'000;

// Lower is better for an example.
int awkwardness(char32_t character) {
    if (character >= 0x7F || character < ' ') return character == '\n' || character > 0xA0 ? 4 : 5;
    const auto ascii = static_cast<int>(character);
    return std::islower(ascii) != 0 ? 0 : std::isalnum(ascii) != 0 ? 1 : ascii != ' ' ? 2 : 3;
}

// A character of each class that has one, the most readable first.
std::vector<std::pair<char32_t, std::uint32_t>> sample_characters(const Alphabet& alphabet,
                                                                  bool bytes) {
    std::vector<char32_t> characters(0x80);
    std::iota(characters.begin(), characters.end(), 0);
    for (const char32_t start : alphabet.run_starts) {
        if (start >= 0x80 && start <= (bytes ? 0xFF : last_code_point)) characters.push_back(start);
    }
    std::ranges::stable_sort(characters, {}, awkwardness);
    std::vector<std::pair<char32_t, std::uint32_t>> samples;
    std::vector<bool> has_sample(alphabet.size);
    for (const char32_t character : characters) {
        const std::uint32_t its_class = alphabet.class_of(character);
        if (!has_sample[its_class]) samples.emplace_back(character, its_class);
        has_sample[its_class] = true;
    }
    return samples;
}

// Runs one contender's own DFA beside a lexer state's, over all texts, the shortest first.
class LossSearch {
public:
    LossSearch(const Lexicon& lexicon, const LexerTables& tables)
        : tables_(tables),
          bytes_(lexicon.flags.bytes),
          samples_(sample_characters(tables.alphabet, bytes_)),
          edge_(tables.alphabet.class_of(text_edge)) {}

    // Fills in the text and the winner. Unless the loser never wins, the winner must be shorter.
    bool find(const Dfa& alone, const Dfa& all, Shadowing& loss) const {
        std::vector<Visit> visits;
        std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> seen;
        const auto visit = [&](Visit next) {
            if (next.alone != Dfa::dead &&
                seen.emplace(next.alone, next.all, next.all == Dfa::dead ? next.winner : 0)
                    .second) {
                visits.push_back(std::move(next));
            }
        };
        visit({alone.starts[edge_], all.starts[edge_]});
        for (const auto& [character, before] : samples_)
            visit({alone.starts[before], all.starts[before]});
        for (std::size_t i = 0; i < visits.size() && i < max_search_states; ++i) {
            const Visit here = visits[i];
            if (is_loss(alone, all, here, edge_, loss)) return true;
            for (const auto& [character, next] : samples_) {
                if (all.next(here.all, next) == Dfa::dead && is_loss(alone, all, here, next, loss))
                    return true;
                if (alone.next(here.alone, next) == Dfa::dead) continue;
                Visit further = settled(all, here, next);
                further.alone = alone.next(here.alone, next);
                further.all = all.next(here.all, next);
                if (bytes_) further.text += static_cast<char>(character);
                if (!bytes_) append_utf8(further.text, character);
                visit(std::move(further));
            }
        }
        return false;
    }

private:
    struct Visit {
        std::uint32_t alone;
        std::uint32_t all;
        std::string text = {};
        std::uint32_t winner = Accept::nothing;
        std::size_t winner_size = 0;
    };

    static Visit settled(const Dfa& all, Visit visit, std::uint32_t next) {
        if (const std::uint32_t accept = all.accept(visit.all, next); accept != Accept::nothing) {
            visit.winner = accept;
            visit.winner_size = visit.text.size();
        }
        return visit;
    }

    bool is_loss(const Dfa& alone, const Dfa& all, const Visit& visit, std::uint32_t next,
                 Shadowing& loss) const {
        if (alone.accept(visit.alone, next) == Accept::nothing &&
            alone.states[visit.alone].suspects == 0)
            return false;
        const Visit end = settled(all, visit, next);
        if (!loss.never_wins &&
            (end.winner <= Accept::ignored || end.winner_size == end.text.size() ||
             tables_.accepts[end.winner].rule == loss.loser.rule)) {
            return false;
        }
        loss.winner = end.winner;
        loss.text = end.text;
        loss.winner_text = end.text.substr(0, end.winner_size);
        return true;
    }

    const LexerTables& tables_;
    bool bytes_;
    std::vector<std::pair<char32_t, std::uint32_t>> samples_;
    std::uint32_t edge_;
};

// A rule that starts with almost any character is there for what the others leave.
bool is_catch_all(const Dfa& alone, const Alphabet& alphabet) {
    std::size_t count = 0;
    for (char32_t first = '!'; first <= '~'; ++first) {
        count +=
            alone.next(alone.starts[alphabet.class_of(' ')], alphabet.class_of(first)) != Dfa::dead
                ? 1
                : 0;
    }
    return count >= 80;
}

std::set<Accept> find_winners(const LexerTables& tables) {
    std::set<Accept> winners;
    const auto add = [&](std::uint32_t number) {
        const Accept& accept = tables.accepts[number];
        if (number > Accept::ignored)
            winners.insert({{accept.rule, accept.keyword}, {accept.rule}});
    };
    for (const Dfa& dfa : tables.automata) {
        for (const Dfa::State& state : dfa.states) {
            if (!state.peeks) add(state.accept);
        }
        std::ranges::for_each(dfa.accepts_by_class, add);
        for (const auto& suspects : dfa.suspect_lists) {
            for (const TokenRuleId rule : suspects) winners.insert({rule});
        }
    }
    return winners;
}

}  // namespace

std::vector<Shadowing> find_shadowings(const Lexicon& lexicon, const Contenders& contenders,
                                       const Classes& classes, const Determinizer& determinizer,
                                       const LexerTables& tables) {
    const std::set<Accept> winners = find_winners(tables);
    const LossSearch search(lexicon, tables);
    Determinizer lone(contenders, classes, Match::ordered,
                      {max_search_states, determinizer.allowance().cancel});
    std::vector<Shadowing> found;
    for (std::uint32_t id = 0; id < contenders.all.size(); ++id) {
        const auto& [role, accept, first_state] = contenders.all[id];
        Shadowing loss{.loser = accept,
                       .never_wins = !winners.contains({accept.rule, accept.keyword})};
        const bool may_be_cut_short =
            role == Contender::Role::rule && determinizer.was_cut_short(id);
        if (role == Contender::Role::ignored || (!loss.never_wins && !may_be_cut_short)) continue;
        // The keywords of a rule that never wins need no warnings of their own.
        if (role == Contender::Role::keyword && !winners.contains({accept.rule})) continue;
        try {
            const Dfa alone = lone.run_alone(id);
            if (!loss.never_wins && is_catch_all(alone, tables.alphabet)) continue;
            const auto loses_in = [&](LexerStateId state) {
                return std::ranges::count(contenders.of_state[state], id) > 0 &&
                       search.find(alone, tables.automata[state], loss);
            };
            bool loses = false;
            for (const LexerStateId state : tables.automata.ids()) loses = loses || loses_in(state);
            if (loses || loss.never_wins) found.push_back(std::move(loss));
        } catch (const DfaTooLarge&) {
            if (loss.never_wins) found.push_back(std::move(loss));
        }
    }
    return found;
}

}  // namespace plyx::detail
