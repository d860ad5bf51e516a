// A change to a list of tokens that gets a parse past one error.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "input/run.hpp"
#include "repair/recognizer.hpp"

namespace plyx::detail {

// A repair holds if this many tokens can be read after it, as in CPCT+.
constexpr std::size_t tokens_to_confirm = 3;

// Deletes the token at `index`, or inserts a terminal before it.
struct TokenEdit {
    std::size_t index;
    std::optional<TerminalId> inserted = {};
};

// In the order of the input.
using Edits = std::vector<TokenEdit>;

// Decides among repairs of one cost. It keeps the user's text, and assumes as little as it can.
enum Oddness : std::size_t { inserts_punctuation, inserts_operator, deletes, inserts_unknown_text };

IdVector<TerminalId, Oddness> oddness_of_insertions(const Language& language);

// The cheapest of the repairs that let the parse go furthest, if `max_steps` are enough to find
// any. `recent` are the points before the last few tokens, and the last is the one that is stuck.
std::optional<Edits> search_repair(const Vocabulary& vocabulary, Recognizer& recognizer,
                                   std::span<const Progress> recent, std::size_t max_steps);

struct SplicedRepair {
    Edits edits;
    Splice splice;  // the same, for the source
};

// For a source that `can_splice`: the change of one token after which the parse goes furthest.
// `before` is the token before the recent ones.
std::optional<SplicedRepair> search_splice(const Language& language, Recognizer& recognizer,
                                           std::span<const Progress> recent, Span before,
                                           std::size_t max_steps);

// Closes what is open, until `wanted` can come. Nothing if a few tokens do not lead there.
std::optional<Edits> close_until(TerminalId wanted, const Run& run, const ParserTables& tables,
                                 Recognizer& recognizer, const Progress& stuck);

// Skips tokens, and closes what is open, until the parse can go on.
std::optional<Edits> skip_ahead(const Run& run, const ParserTables& tables, Recognizer& recognizer,
                                const Progress& stuck);

// The fewest terminals that end a parse with this stack, by the grammar's rules. Nothing if there
// are more than `most`.
std::optional<std::vector<TerminalId>> shortest_ending(const Grammar& grammar,
                                                       const ParserTables& tables,
                                                       std::span<const StateId> stack,
                                                       std::size_t most);

}  // namespace plyx::detail
