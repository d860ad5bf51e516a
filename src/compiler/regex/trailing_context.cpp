#include "compiler/regex/trailing_context.hpp"

#include <utility>

namespace plyx::detail {
namespace {

// Returns whether it has made a trailing context.
bool settle(Regex& regex, bool is_at_end) {
    using Kind = Regex::Kind;
    bool trails = false;
    for (Regex& part : regex.parts) {
        const bool ends_whole = regex.kind == Kind::choice ||
                                (regex.kind == Kind::sequence && &part == &regex.parts.back());
        trails = settle(part, is_at_end && ends_whole) || trails;
    }
    if (regex.kind != Kind::lookaround) return trails;
    if (is_at_end && !regex.behind && !regex.negated) {
        regex.kind = Kind::trailing_context;
        return true;
    }
    regex = lookaround_regex(std::move(regex.parts[0]), regex.behind, regex.negated);
    return false;
}

}  // namespace

void settle_lookaheads(Pattern& pattern) {
    Regex for_dfa = pattern.root;
    pattern.has_trailing_context = settle(for_dfa, true) && !needs_backtracking(for_dfa);
    if (pattern.has_trailing_context) {
        pattern.root = std::move(for_dfa);
    } else {
        settle(pattern.root, false);
    }
}

}  // namespace plyx::detail
