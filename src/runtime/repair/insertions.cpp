#include "runtime/repair/insertions.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/scanner/general_scanner.hpp"
#include "support/text/utf8.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// Picks one character from each class of the DFA, and puts letters and digits first.
std::vector<char32_t> sample_characters(const Matcher& matcher) {
    std::vector<char32_t> samples;
    std::vector<bool> is_sampled(matcher.tables.alphabet.size);
    const auto offer = [&](char32_t first, char32_t last) {
        for (char32_t character = first; character <= last; ++character) {
            if (!is_sampled[matcher.class_of(character)]) samples.push_back(character);
            is_sampled[matcher.class_of(character)] = true;
        }
    };
    offer('a', 'z');
    offer('0', '9');
    offer(' ', '~');
    offer('\n', '\n');
    const char32_t end = matcher.lexicon.flags.bytes ? 0x100 : invalid_bytes;
    for (const char32_t start : matcher.tables.alphabet.run_starts) {
        if (start < end && (start < 0xD800 || start > 0xDFFF)) offer(start, start);
    }
    return samples;
}

}  // namespace

InsertionTable::InsertionTable(const Matcher& matcher, const Grammar& grammar, LexerStateId state)
    : InsertionTable(matcher, grammar, state, SingleMatches()) {
    for (const auto& [opener, text] : openers_) offer_joined(*opener, text);
}

// A token that `-> more` collects in another state, such as a string, is inserted as its opener
// directly followed by a match that comes back to this state.
void InsertionTable::offer_joined(const TokenRule& opener, const std::string& text) {
    const StateChange entry = opener.changes[0];
    const InsertionTable inside(matcher_, grammar_, entry.state, SingleMatches());
    for (const Insertion& closer : inside.all()) {
        if (!closer.terminal || closer.changes.size() != 1 || !of(*closer.terminal).text.empty())
            continue;
        const StateChange exit = closer.changes[0];
        const bool comes_back = entry.kind == StateChange::Kind::push
                                    ? exit.kind == StateChange::Kind::pop
                                    : exit.kind == StateChange::Kind::begin && exit.state == state_;
        if (!comes_back) continue;
        insertions_[closer.terminal->index] = {
            closer.terminal, text + closer.text, {}, Insertion::unknown_text};
    }
}

// The first text that is offered for a terminal stays, so the best sources come first.
InsertionTable::InsertionTable(const Matcher& matcher, const Grammar& grammar, LexerStateId state,
                               SingleMatches /*tag*/)
    : matcher_(matcher), grammar_(grammar), state_(state) {
    const Lexicon& lexicon = matcher.lexicon;
    for (const TerminalId terminal : grammar.terminals.ids()) insertions_.push_back({terminal});
    const auto mark_foreign = [&](const TokenRule& rule, bool is_foreign) {
        if (rule.terminal) insertions_[rule.terminal->index].is_foreign = is_foreign;
        for (const Keyword& keyword : rule.keywords)
            insertions_[keyword.terminal.index].is_foreign = is_foreign;
    };
    const auto offer_fixed_texts = [&](const TokenRule& rule) {
        const bool is_fixed = rule.kind != TokenRule::Kind::pattern || is_plain_word(rule.text);
        if (is_fixed) offer(rule, rule.terminal, rule.text, true);
        for (const Keyword& keyword : rule.keywords)
            offer(rule, keyword.terminal, keyword.text, true);
    };
    for (const TokenRule& rule : lexicon.rules) mark_foreign(rule, true);
    for (const TokenRuleId rule : lexicon.states[state].rules) {
        mark_foreign(lexicon.rules[rule], false);
        offer_fixed_texts(lexicon.rules[rule]);
    }

    const std::vector<char32_t> samples = sample_characters(matcher);
    offer_shortest(matcher.tables.automata[state], samples, false);
    for (const TokenRuleId rule : lexicon.states[state].rules) {
        const std::optional<TerminalId> terminal = lexicon.rules[rule].terminal;
        if (!terminal || !of(*terminal).text.empty() || !matcher.tables.rule_automata.has(rule))
            continue;
        if (const auto& own = matcher.tables.rule_automata[rule])
            offer_shortest(*own, samples, false);
    }
    if (matcher.tables.automata[state].prefiltered_lists.size() > 1) {
        offer_shortest(matcher.tables.automata[state], samples, true);
    }

    const std::uint32_t blank = GeneralScanner(matcher, {" "}).match(state, 0).outcome;
    drops_blank_ = blank != matcher.outcomes.no_match() && !matcher.outcomes.terminal_of(blank);
}

void InsertionTable::offer(const TokenRule& rule, std::optional<TerminalId> terminal,
                           std::string_view text, bool is_fixed) {
    if (rule.failure) return;
    if (rule.wants_more) {
        const bool enters_state =
            rule.changes.size() == 1 && rule.changes[0].kind != StateChange::Kind::pop;
        const auto is_known = [&](const auto& opener) { return opener.first == &rule; };
        if (enters_state && std::ranges::none_of(openers_, is_known))
            openers_.emplace_back(&rule, text);
        return;
    }
    if (!terminal) {
        const auto is_same = [&](const Insertion& known) {
            return known.changes.data() == rule.changes.data();
        };
        if (rule.changes.empty() || std::ranges::any_of(insertions_, is_same)) return;
        insertions_.push_back({terminal, std::string(text), rule.changes, Insertion::punctuation});
    } else if (Insertion& insertion = insertions_[terminal->index]; insertion.text.empty()) {
        const bool is_operator = grammar_.terminals[*terminal].precedence.level != 0;
        insertion.text = text;
        insertion.changes = rule.changes;
        insertion.assumption = is_operator                         ? Insertion::an_operator
                               : is_fixed || !rule.changes.empty() ? Insertion::punctuation
                                                                   : Insertion::unknown_text;
    }
}

// Searches the DFA breadth first. It holds only a prefilter for each rule that
// backtracks, so texts for those rules are taken only with `guesses`.
void InsertionTable::offer_shortest(const Dfa& dfa, std::span<const char32_t> samples,
                                    bool guesses) {
    const Lexicon& lexicon = matcher_.lexicon;
    const std::uint32_t edge = matcher_.class_of(text_edge);
    std::vector<bool> is_reached(dfa.states.size());
    is_reached[Dfa::dead] = true;
    std::vector<std::pair<std::uint32_t, std::string>> reached{{dfa.starts[edge], ""}};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const auto [state, text] = std::move(reached[i]);
        if (const std::uint32_t accept = dfa.accept(state, edge); accept > Accept::ignored) {
            const Outcomes& outcomes = matcher_.outcomes;
            offer(lexicon.rules[matcher_.tables.accepts[accept].rule],
                  outcomes.terminal_of(outcomes.of_accept(accept)), text, false);
        }
        for (const TokenRuleId rule : dfa.prefiltered_lists[dfa.states[state].prefiltered]) {
            if (guesses) offer(lexicon.rules[rule], lexicon.rules[rule].terminal, text, false);
        }
        for (const char32_t character : samples) {
            const std::uint32_t next = dfa.next(state, matcher_.class_of(character));
            if (is_reached[next]) continue;
            is_reached[next] = true;
            std::string& longer = reached.emplace_back(next, text).second;
            if (lexicon.flags.bytes) {
                longer += static_cast<char>(character);
            } else {
                append_utf8(longer, character);
            }
        }
    }
}

bool InsertionTable::would_merge(std::string_view token, std::string_view next) const {
    const auto is_blank = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
    if (token.empty() || next.empty()) return false;
    if (drops_blank_) {
        if (is_blank(token.back()) || is_blank(next.front())) return false;
        // Two words read better apart, even where the lexer could tell them apart.
        if (is_word_byte(token.back()) && is_word_byte(next.front())) return true;
    }

    const Dfa& dfa = matcher_.tables.automata[state_];
    std::uint32_t state = dfa.starts[matcher_.class_of(text_edge)];
    // Approximate each byte beyond ASCII by one accented letter.
    const auto read = [&](char byte) {
        const char32_t character = static_cast<unsigned char>(byte);
        state = dfa.next(state, matcher_.class_of(character < 0x80 ? character : U'\xE9'));
    };
    // A long token would make each call slow, and its last bytes nearly always tell as much.
    constexpr std::size_t max_bytes = 64;
    for (const char byte : token.substr(token.size() - std::min(token.size(), max_bytes)))
        read(byte);
    read(next.front());
    return state != Dfa::dead;
}

}  // namespace plyx::detail
