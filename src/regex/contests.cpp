#include "regex/contests.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "regex/minimizer.hpp"

namespace plyx::detail {
namespace {

// What one rule and a whole lexer state have made of the same text so far.
struct Race {
    std::uint32_t own_accept = Accept::nothing;
    std::uint32_t winner = Accept::nothing;
    bool own_is_longer = false;

    friend auto operator<=>(const Race&, const Race&) = default;
};

// Runs the two automata side by side over all texts. Gives each end at which both have matched.
std::set<Race> race_results(const Dfa& own, const Dfa& all, Allowance allowance) {
    using Point = std::tuple<std::uint32_t, std::uint32_t, Race>;
    std::set<Point> seen;
    std::vector<Point> waiting;
    const auto reach = [&](const Point& point) {
        if (seen.insert(point).second) waiting.push_back(point);
    };
    for (std::uint32_t before = 0; before < all.width; ++before)
        reach({own.starts[before], all.starts[before], {}});

    std::set<Race> results;
    while (!waiting.empty()) {
        stop_if_cancelled(*allowance.cancel);
        const auto [own_state, state, so_far] = waiting.back();
        waiting.pop_back();
        for (std::uint32_t next = 0; next < all.width; ++next) {
            Race race = so_far;
            if (const std::uint32_t accept = own.accept(own_state, next); accept != Accept::nothing)
                race = {accept, race.winner, true};
            if (const std::uint32_t accept = all.accept(state, next); accept != Accept::nothing)
                race = {race.own_accept, accept, false};
            const std::uint32_t own_next = own.next(own_state, next);
            if (own_next == Dfa::dead && race.own_accept == Accept::nothing) continue;
            if (own_next != Dfa::dead || all.next(state, next) != Dfa::dead) {
                reach({own_next, all.next(state, next), race});
            } else if (race.winner > Accept::ignored) {
                results.insert(race);
            }
        }
    }
    return results;
}

bool can_start_alike(const Dfa& one, const Dfa& other) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> starts;
    for (std::uint32_t before = 0; before < one.width; ++before)
        starts.emplace(one.starts[before], other.starts[before]);
    for (const auto& [start, other_start] : starts) {
        for (std::uint32_t first = 0; first < one.width; ++first) {
            if (one.next(start, first) != Dfa::dead && other.next(other_start, first) != Dfa::dead)
                return true;
        }
    }
    return false;
}

// The contests of one lexer state.
class ContestFinder {
public:
    ContestFinder(const Lexicon& lexicon, const LexerTables& tables, LexerStateId state)
        : lexicon_(lexicon), tables_(tables), state_(state) {}

    void add_races(TokenRuleId rule, Allowance allowance) {
        for (const Race& race :
             race_results(*tables_.own_automata[rule], tables_.automata[state_], allowance)) {
            add(tables_.accepts[race.winner], tables_.accepts[race.own_accept], race.own_is_longer);
        }
    }

    // The DFA cannot tell who wins where a rule on Boost.Regex may match. So all the rules that can
    // start as that one does are taken for each other's rivals.
    void add_neighbours(TokenRuleId backtracked) {
        std::vector<Accept> neighbours;
        std::size_t patterns = 0;
        for (const TokenRuleId id : lexicon_.states[state_].rules) {
            if (!can_start_alike(*tables_.own_automata[backtracked], *tables_.own_automata[id]))
                continue;
            const TokenRule& rule = lexicon_.rules[id];
            patterns += rule.kind == TokenRule::Kind::pattern ? 1 : 0;
            neighbours.push_back({id});
            for (std::uint32_t i = 0; i < rule.keywords.size(); ++i) neighbours.push_back({id, i});
        }
        for (const Accept& winner : neighbours) {
            for (const Accept& rival : neighbours) {
                if (rival.rule != winner.rule || !rival.keyword) add(winner, rival, patterns > 1);
            }
        }
    }

    std::vector<TokenContest> finish() const {
        std::vector<TokenContest> contests;
        for (const auto& [terminal, found] : found_) {
            const bool is_reserved = std::ranges::binary_search(lexicon_.reserved, terminal);
            if ((found.rivals.empty() || is_reserved) && !found.can_be_outrun) continue;
            TokenContest& contest = contests.emplace_back(TokenContest{
                terminal, {}, {found.rivals.begin(), found.rivals.end()}, found.can_be_outrun});
            for (const TokenRuleId rule : lexicon_.states[state_].rules) {
                if (found.rules.contains(rule)) contest.rules.push_back(rule);
            }
        }
        return contests;
    }

private:
    struct Found {
        std::set<TokenRuleId> rules;
        std::set<std::optional<TerminalId>> rivals;
        bool can_be_outrun = false;
    };

    // The keywords of a rule that trails are found only after the DFA has run.
    std::vector<std::optional<TerminalId>> made_by(const Accept& accept) const {
        const TokenRule& rule = lexicon_.rules[accept.rule];
        if (accept.keyword) return {rule.keywords[*accept.keyword].terminal};
        std::vector<std::optional<TerminalId>> made{rule.terminal};
        for (std::size_t i = 0; accept.trails && i < rule.keywords.size(); ++i)
            made.emplace_back(rule.keywords[i].terminal);
        return made;
    }

    void add(const Accept& winner, const Accept& rival, bool rival_is_longer) {
        const bool can_outrun = rival_is_longer && lexicon_.match != Match::longest &&
                                lexicon_.rules[winner.rule].kind == TokenRule::Kind::quoted &&
                                lexicon_.rules[rival.rule].kind == TokenRule::Kind::pattern;
        std::vector<std::optional<TerminalId>> instead = made_by(rival);
        instead.push_back(lexicon_.rules[rival.rule].terminal);
        for (const std::optional<TerminalId> terminal : made_by(winner)) {
            if (!terminal) continue;
            Found& found = found_[*terminal];
            found.rules.insert({winner.rule, rival.rule});
            found.rivals.insert(instead.begin(), instead.end());
            found.rivals.erase(terminal);
            found.can_be_outrun = found.can_be_outrun || can_outrun;
        }
    }

    const Lexicon& lexicon_;
    const LexerTables& tables_;
    LexerStateId state_;
    std::map<TerminalId, Found> found_;
};

}  // namespace

void add_contests(const Lexicon& lexicon, const Contenders& contenders, Determinizer& determinizer,
                  LexerTables& tables) {
    for (const TokenRuleId rule : lexicon.rules.ids())
        tables.own_automata.add(minimized(determinizer.run(contenders.in_order({&rule, 1}))));
    tables.accepts = determinizer.accepts();

    IdVector<TokenRuleId, bool> is_in_contest(lexicon.rules.size());
    for (const LexerStateId state : lexicon.states.ids()) {
        ContestFinder finder(lexicon, tables, state);
        for (const TokenRuleId rule : lexicon.states[state].rules) {
            if (contenders.all[*contenders.of_rule[rule]].role == Contender::Role::suspect) {
                finder.add_neighbours(rule);
            } else {
                finder.add_races(rule, determinizer.allowance());
            }
        }
        tables.contests.add(finder.finish());
        for (const TokenContest& contest : tables.contests.back()) {
            for (const TokenRuleId rule : contest.rules) is_in_contest[rule] = true;
        }
    }
    for (const TokenRuleId rule : lexicon.rules.ids()) {
        if (!is_in_contest[rule]) tables.own_automata[rule].reset();
    }
}

}  // namespace plyx::detail
