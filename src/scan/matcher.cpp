#include "scan/matcher.hpp"

#include <algorithm>

#include "scan/table_scan.hpp"

namespace plyx::detail {

Matcher::Matcher(const Lexicon& resolved, const LexerTables& lexer_tables,
                 MakeBacktracker make_backtracker, const GeneratedCode* code, bool shows_dropped)
    : lexicon(resolved),
      tables(lexer_tables),
      outcomes(lexicon, tables, shows_dropped),
      patterns(lexicon, tables, make_backtracker),
      scanners_(lexicon.states.size()),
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
                    std::ranges::any_of(tables.own_automata, [&](const std::optional<Dfa>& dfa) {
                        return dfa && looks_behind(*dfa);
                    });

    if (code != nullptr && can_use(*code)) {
        for (const LexerStateId state : scanners_.ids()) {
            scanners_[state] = {code->scans[state.index], outcomes.of_quick_scan().data(),
                                state.index};
        }
        return;
    }
    scans_table_ = byte_table() != nullptr;
    if (!scans_table_) return;
    for (const LexerStateId state : scanners_.ids()) {
        scanners_[state] = {
            [](const Lease& lease, std::size_t at) { return scan_table(lease, at); },
            &byte_table_->starts[state]};
    }
}

const ByteTable* Matcher::byte_table() const {
    std::call_once(has_byte_table_, [&] {
        if (byte_table_.emplace(tables, outcomes, lexicon.flags.bytes).starts.empty()) {
            byte_table_.reset();
        }
    });
    return byte_table_ ? &*byte_table_ : nullptr;
}

bool Matcher::can_use(const GeneratedCode& code) const {
    const std::vector<std::uint32_t>& actual = outcomes.of_quick_scan();
    return code.scans.size() == scanners_.size() &&
           std::ranges::all_of(code.assumptions, [&](GeneratedCode::Assumption assumed) {
               return assumed.accept < actual.size() && actual[assumed.accept] == assumed.outcome;
           });
}

}  // namespace plyx::detail
