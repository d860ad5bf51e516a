#include "runtime/parser/generated.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "model/tables/encoding.hpp"
#include "model/tables/table_set.hpp"
#include "plyx/detail/generated_moves.hpp"
#include "runtime/scanner/table_scan.hpp"

namespace plyx::detail {

Scanned scan_on_table(const FastPath& fast_path, std::size_t at) {
    const PackedMatch token = scan_table(fast_path, at);
    return {token.end - token.size == at ? token.outcome : TokenMatch::undecided, token.end};
}

std::uint64_t hash_token_rules(const Matcher& matcher) {
    const Outcomes& outcomes = matcher.outcomes;
    Encoder encoder;
    for (const TokenRuleId id : matcher.lexicon.rules.ids()) {
        const TokenRule& rule = matcher.lexicon.rules[id];
        encoder(rule.has_action(), outcomes.is_terminal(outcomes.of_rule(id, std::nullopt)));
        for (std::uint32_t keyword = 0; keyword < rule.keywords.size(); ++keyword)
            encoder(outcomes.is_terminal(outcomes.of_rule(id, keyword)));
    }
    return load_word(hash_of(encoder.bytes).data());
}

bool fits(const GeneratedParser& parser, const Vocabulary& vocabulary, const Matcher& matcher,
          const FromText* converters, std::span<const std::uint32_t> rules_with_control) {
    const Grammar& grammar = vocabulary.grammar();
    for (const TerminalId terminal : grammar.terminals.ids()) {
        if (grammar.terminals[terminal].quoted && converters[terminal.index] != nullptr)
            return false;
    }
    for (const RuleId rule : grammar.rules.ids()) {
        if (grammar.rules[rule].fails() &&
            !std::ranges::binary_search(parser.stops_at_rules, rule.index))
            return false;
    }
    return matcher.byte_table() != nullptr && !matcher.lexicon.indent &&
           (parser.stops_at_comments || !vocabulary.keeps_trivia) &&
           std::ranges::includes(parser.stops_at_rules, rules_with_control) &&
           parser.token_rules_hash == hash_token_rules(matcher);
}

bool run_on_padded_copy(GeneratedParser::Function function, Frame& frame) {
    const std::size_t at = frame.lookahead.end;
    const std::size_t limit = frame.fast_path.limit;
    std::array<char, 2 * GeneratedParser::margin> copy;
    std::memcpy(copy.data(), frame.fast_path.text + at, limit - at);
    std::memset(copy.data() + (limit - at), 0, GeneratedParser::margin);
    // The code finds a byte by its offset in the whole text.
    const std::uintptr_t origin = reinterpret_cast<std::uintptr_t>(copy.data()) - at;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave an array
    return function(frame, reinterpret_cast<const char*>(origin), limit);
}

}  // namespace plyx::detail
