#include "compiler/codegen/token_starts.hpp"

#include <algorithm>
#include <utility>

#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t ascii_end = 0x80;
// Keywords that ignore case have too many spellings to hash. The DFA tells those from names.
constexpr std::size_t max_keyword_spellings = 400;

}  // namespace

TokenStarts::TokenStarts(const Matcher& matcher, LexerStateId state)
    : matcher_(matcher),
      lexer_state_(state),
      table_(*matcher.byte_table()),
      start_(table_.starts[state]) {
    for (std::size_t byte = 1; byte < ascii_end; ++byte) {
        blanks_[byte] = start_.first_bytes[byte] == ByteTable::Start::blank;
        if (!blanks_[byte]) all_[byte] = describe(byte);
    }
    add_fixed_tokens();
    find_words();
}

std::optional<std::uint32_t> TokenStarts::first_state(std::size_t byte) const {
    const std::uint32_t first = start_.first_bytes[byte];
    const bool is_state = first >= ByteTable::Start::state_bit && first < ByteTable::Start::blank;
    return is_state ? std::optional(first & ~ByteTable::Start::state_bit) : std::nullopt;
}

std::optional<std::uint32_t> TokenStarts::next(std::uint32_t state, std::size_t byte) const {
    const std::uint32_t after = table_.next(static_cast<ByteState>(state), static_cast<char>(byte));
    return after < table_.first_boundary_state ? std::optional(after) : std::nullopt;
}

ByteSet TokenStarts::loop_of(std::uint32_t state) const {
    ByteSet loop;
    for (std::size_t byte = 1; byte < loop.size(); ++byte) loop[byte] = next(state, byte) == state;
    return loop;
}

ByteSet TokenStarts::ends_of(std::uint32_t state) const {
    ByteSet ends;
    for (std::size_t byte = 1; byte < ends.size(); ++byte) ends[byte] = !next(state, byte);
    return ends;
}

// The byte table leaves some matches undecided, so this asks the DFA, which knows them all.
TokenStart TokenStarts::describe(std::size_t byte) {
    const Dfa& dfa = matcher_.tables.automata[lexer_state_];
    const Outcomes& outcomes = matcher_.outcomes;
    TokenStart first{.always_matches = true,
                     .is_whole = start_.first_bytes[byte] < ByteTable::Start::state_bit};
    std::vector<std::uint32_t> reached;
    std::vector<bool> is_reached(dfa.states.size());
    const auto reach = [&](std::uint32_t state) {
        if (state != Dfa::dead && !is_reached[state]) reached.push_back(state);
        is_reached[state] = true;
    };
    for (const std::uint32_t from : dfa.starts) {
        const std::uint32_t state = dfa.next(from, matcher_.class_of(static_cast<char32_t>(byte)));
        if (is_reached[state]) continue;
        reach(state);
        for (std::uint32_t after = 0; after < dfa.width; ++after) {
            if (dfa.accept(state, after) == Accept::nothing) first.always_matches = false;
        }
    }
    // The list grows while it is read.
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const std::uint32_t state = reached[i];
        for (std::uint32_t after = 0; after < dfa.width; ++after) {
            const std::uint32_t accept = dfa.accept(state, after);
            if (accept != Accept::nothing) first.outcomes.insert(outcomes.of_accept(accept));
            reach(dfa.next(state, after));
        }
        for (const TokenRuleId rule : dfa.prefiltered_lists[dfa.states[state].prefiltered]) {
            // A rule that runs outside the DFA may give up, which is an error.
            first.always_matches = false;
            first.outcomes.insert(outcomes.of_rule(rule, std::nullopt));
            for (std::uint32_t k = 0; k < matcher_.lexicon.rules[rule].keywords.size(); ++k)
                first.outcomes.insert(outcomes.of_rule(rule, k));
        }
    }
    comment_starts_[byte] = first.outcomes.erase(TokenMatch::dropped) != 0;
    return first;
}

void TokenStarts::add_fixed_tokens() {
    const Lexicon& lexicon = matcher_.lexicon;
    std::set<std::uint32_t> has_other_text;
    const auto add = [&](TerminalId terminal, const std::string& text, bool is_only_text) {
        const auto first = static_cast<unsigned char>(text.empty() ? '\0' : text[0]);
        std::optional<std::uint32_t> state = first_state(first);
        for (std::size_t i = 1; i < text.size() && state; ++i)
            state =
                text[i] == '\0' ? std::nullopt : next(*state, static_cast<unsigned char>(text[i]));
        const bool is_fixed = all_[first] && text.size() <= word_size && state &&
                              outcome_of(*state) == terminal.index;
        if (!is_fixed || !is_only_text) has_other_text.insert(terminal.index);
        if (is_fixed && std::ranges::count(all_[first]->fixed_tokens, text, &FixedToken::text) == 0)
            all_[first]->fixed_tokens.push_back({text, terminal, ends_of(*state)});
    };
    for (const TokenRuleId id : lexicon.states[lexer_state_].rules) {
        const TokenRule& rule = lexicon.rules[id];
        const bool is_pattern = rule.kind == TokenRule::Kind::pattern;
        if (rule.terminal) {
            add(*rule.terminal, !is_pattern || is_plain_word(rule.text) ? rule.text : "",
                is_pattern ? !lexicon.flags.ignorecase : rule.comparison == match_case);
        }
        for (const Keyword& keyword : rule.keywords)
            add(keyword.terminal, keyword.text,
                keyword.comparison == match_case && !lexicon.flags.ignorecase);
    }
    for (std::optional<TokenStart>& first : all_) {
        if (!first) continue;
        for (const FixedToken& token : first->fixed_tokens) {
            if (!has_other_text.contains(token.terminal.index))
                first->only_fixed.insert(token.terminal.index);
        }
    }
}

// The state of a name is the loop that the most first bytes come to, after a few letters that spell
// no keyword.
std::optional<std::uint32_t> TokenStarts::find_name_state() const {
    std::map<std::uint32_t, std::size_t> votes;
    for (std::size_t byte = 1; byte < ascii_end; ++byte) {
        std::optional<std::uint32_t> state = first_state(byte);
        for (int i = 0; i < 3 && state; ++i) state = next(*state, 'z');
        if (state && next(*state, 'z') == state &&
            matcher_.outcomes.is_terminal(outcome_of(*state)))
            ++votes[*state];
    }
    if (votes.empty()) return std::nullopt;
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

// A first byte starts a word if, from there on, the DFA is a tree of keywords that falls back into
// the loop for names.
void TokenStarts::find_words() {
    name_state_ = find_name_state();
    if (!name_state_) return;
    words_ = {.name = outcome_of(*name_state_),
              .bytes = loop_of(*name_state_) & ~ByteSet() >> ascii_end,
              .ends = ends_of(*name_state_)};
    for (std::size_t byte = 1; byte < ascii_end; ++byte) {
        const std::optional<std::uint32_t> first = first_state(byte);
        std::string text(1, static_cast<char>(byte));
        Spellings found;
        if (!first || comment_starts_[byte] || !collect_keywords(*first, text, found)) continue;
        std::erase_if(found, [&](const auto& word) { return word.second == words_.name; });
        if (words_.keywords.size() + found.size() > max_keyword_spellings) continue;
        all_[byte]->is_word = true;
        words_.keywords.merge(found);
    }
}

// Adds the outcome of each text that starts with `text` and is not yet in the loop for names.
// Returns false if some such text is not a word like any other.
bool TokenStarts::collect_keywords(std::uint32_t state, std::string& text, Spellings& found) const {
    if (state == name_state_) return true;
    if (found.size() > 4 * max_keyword_spellings || text.size() > 4 * word_size ||
        outcome_of(state) >= TokenMatch::undecided || (words_.ends & ~ends_of(state)).any()) {
        return false;
    }
    found[text] = outcome_of(state);
    for (std::size_t byte = 1; byte < ascii_end; ++byte) {
        if (!words_.bytes[byte]) continue;
        const std::optional<std::uint32_t> after = next(state, byte);
        text += static_cast<char>(byte);
        if (!after || !collect_keywords(*after, text, found)) return false;
        text.pop_back();
    }
    return true;
}

}  // namespace plyx::detail
