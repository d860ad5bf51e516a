#include "runtime/scanner/matcher.hpp"

#include <algorithm>

namespace plyx::detail {

Matcher::Matcher(const Lexicon& resolved, const LexerTables& lexer_tables,
                 MakeBacktracker make_backtracker, bool shows_dropped)
    : lexicon(resolved),
      tables(lexer_tables),
      outcomes(lexicon, tables, shows_dropped),
      patterns(lexicon, tables, make_backtracker),
      sees_final_newline_(tables.alphabet.class_of(final_newline) !=
                          tables.alphabet.class_of('\n')) {
    const Alphabet& alphabet = tables.alphabet;
    for (std::size_t ascii = 0, run = 0; ascii < ascii_classes_.size(); ++ascii) {
        while (run + 1 < alphabet.run_starts.size() && alphabet.run_starts[run + 1] <= ascii) ++run;
        ascii_classes_[ascii] = alphabet.run_classes[run];
    }
    const auto looks_behind = [](const Dfa& dfa) {
        return std::ranges::count(dfa.starts, dfa.starts[0]) != std::ssize(dfa.starts);
    };
    looks_behind_ = std::ranges::any_of(tables.automata, looks_behind) ||
                    std::ranges::any_of(tables.rule_automata, [&](const std::optional<Dfa>& dfa) {
                        return dfa && looks_behind(*dfa);
                    });

    if (byte_table_.emplace(tables, outcomes, lexicon.flags.bytes).starts.empty()) {
        byte_table_.reset();
    }
}

}  // namespace plyx::detail
