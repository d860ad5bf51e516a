#include "runtime/matcher.hpp"

#include <algorithm>

namespace plyx::detail {

Matcher::Matcher(const Lexicon& resolved, const LexerTables& lexer_tables,
                 MakeBacktracker make_backtracker)
    : lexicon(resolved),
      tables(lexer_tables),
      outcomes(lexicon, tables),
      byte_table(tables, outcomes, lexicon.flags.bytes),
      patterns(lexicon, tables, make_backtracker),
      sees_final_newline_(tables.alphabet.class_of(final_newline) !=
                          tables.alphabet.class_of('\n')) {
    for (char32_t ascii = 0; ascii < ascii_classes_.size(); ++ascii)
        ascii_classes_[ascii] = tables.alphabet.class_of(ascii);
    for (const Dfa& dfa : tables.automata) {
        looks_behind_ = looks_behind_ ||
                        std::ranges::count(dfa.starts, dfa.starts[0]) != std::ssize(dfa.starts);
    }
}

}  // namespace plyx::detail
