#include "repair/terminal_texts.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "foresight/syntax_error.hpp"
#include "scan/token_walk.hpp"
#include "text/utf8.hpp"

namespace plyx::detail {
namespace {

// One character of each class that has any, the plainest first.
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

TerminalTexts::TerminalTexts(const Matcher& matcher)
    : matcher_(matcher), texts_(matcher.lexicon.terminal_count) {
    for_each_spelling(matcher.lexicon, [&](TerminalId terminal, std::string_view text) {
        if (texts_[terminal].empty()) texts_[terminal] = text;
    });
    Texts guesses(texts_.size());
    for (const Dfa& dfa : matcher.tables.automata) add_shortest(dfa, guesses);
    for (const auto& own : matcher.tables.own_automata) {
        if (own) add_shortest(*own, guesses);
    }
    for (const TerminalId terminal : texts_.ids()) {
        if (texts_[terminal].empty()) texts_[terminal] = guesses[terminal];
    }
    const std::uint32_t blank = TokenWalk(matcher, {" "}).match(initial_lexer_state, 0).outcome;
    drops_blank_ = blank != matcher.outcomes.no_match() && !matcher.outcomes.terminal_of(blank);
}

// Breadth first. Of a rule on Boost.Regex the DFA has only a looser form, which gives a guess.
void TerminalTexts::add_shortest(const Dfa& dfa, Texts& guesses) {
    const std::vector<char32_t> samples = sample_characters(matcher_);
    const std::uint32_t edge = matcher_.class_of(text_edge);
    std::vector<bool> is_reached(dfa.states.size());
    is_reached[Dfa::dead] = true;
    std::vector<std::pair<std::uint32_t, std::string>> reached{{dfa.starts[edge], ""}};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const auto [state, text] = std::move(reached[i]);
        const Outcomes& outcomes = matcher_.outcomes;
        const auto terminal = outcomes.terminal_of(outcomes.of_accept(dfa.accept(state, edge)));
        if (terminal && texts_[*terminal].empty()) texts_[*terminal] = text;
        for (const TokenRuleId rule : dfa.suspect_lists[dfa.states[state].suspects]) {
            const auto suspected = matcher_.lexicon.rules[rule].terminal;
            if (suspected && guesses[*suspected].empty()) guesses[*suspected] = text;
        }
        for (const char32_t character : samples) {
            const std::uint32_t next = dfa.next(state, matcher_.class_of(character));
            if (is_reached[next]) continue;
            is_reached[next] = true;
            std::string& longer = reached.emplace_back(next, text).second;
            if (matcher_.lexicon.flags.bytes) {
                longer += static_cast<char>(character);
            } else {
                append_utf8(longer, character);
            }
        }
    }
}

bool TerminalTexts::must_part(std::string_view token, std::string_view next) const {
    const auto is_blank = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
    if (!drops_blank_ || token.empty() || next.empty()) return false;
    if (is_blank(token.back()) || is_blank(next.front())) return false;
    if (is_word_byte(token.back()) && is_word_byte(next.front())) return true;

    const Dfa& dfa = matcher_.tables.automata[initial_lexer_state];
    std::uint32_t state = dfa.starts[matcher_.class_of(text_edge)];
    // Beyond ASCII, one letter is as good as another.
    const auto read = [&](char byte) {
        const char32_t character = static_cast<unsigned char>(byte);
        state = dfa.next(state, matcher_.class_of(character < 0x80 ? character : U'\xE9'));
    };
    for (const char byte : token) read(byte);
    read(next.front());
    return state != Dfa::dead;
}

}  // namespace plyx::detail
