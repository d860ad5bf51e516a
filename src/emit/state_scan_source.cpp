#include "emit/state_scan_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "emit/switch_text.hpp"

namespace plyx::detail {
namespace {

std::size_t count_moves(const Opening& opening, const StateMoves& moves) {
    return static_cast<std::size_t>(std::ranges::count_if(
        opening.outcomes, [&](std::uint32_t outcome) { return moves.on(outcome).has_value(); }));
}

// The one that makes the most terminals which the state can use.
LexerStateId likely_lexer_state(const ScannerSource& scanner, const StateMoves& moves) {
    LexerStateId best;
    std::size_t most = 0;
    for (const LexerStateId state : scanner.openings.ids()) {
        std::size_t count = 0;
        for (const Opening& opening : scanner.openings[state]) count += count_moves(opening, moves);
        if (count > most) best = state;
        most = std::max(most, count);
    }
    return best;
}

std::optional<std::string> statement_for(const Opening& opening, const StateMoves& moves) {
    if (opening.kind == Opening::Kind::blank) {
        return fmt::format("m.at = {}(frame.lease, m.at + 1); {}", opening.function, moves.again);
    }
    const bool may_drop = opening.outcomes.contains(Hit::dropped);
    if (!may_drop && count_moves(opening, moves) == 0) return std::nullopt;
    const std::optional<std::string> likeliest = moves.on(opening.likeliest);
    if (opening.kind == Opening::Kind::one_byte) {
        return fmt::format("m.take(Ending{{{}, m.at + 1}}); {}", opening.likeliest, *likeliest);
    }
    std::string text = fmt::format("m.take({}(frame.lease, m.at)); ", opening.function);
    if (likeliest) text += fmt::format("if (m.terminal == {}) {} ", opening.likeliest, *likeliest);
    if (may_drop) text += fmt::format("if (m.terminal == Hit::dropped) {} ", moves.again);
    return text + moves.otherwise;
}

}  // namespace

std::string state_scan_source(const ScannerSource& scanner, const StateMoves& moves) {
    const LexerStateId lexer_state = likely_lexer_state(scanner, moves);
    std::string text = "    if (m.at >= m.in_line_until) goto scan;\n";
    if (scanner.openings.size() > 1) {
        text += fmt::format("    if (frame.lease.scanner.generated_state != {}) goto scan;\n",
                            lexer_state.index);
    }
    Cases cases;
    std::string tests;
    for (const Opening& opening : scanner.openings[lexer_state]) {
        const std::optional<std::string> statement = statement_for(opening, moves);
        if (!statement) continue;
        if (opening.kind == Opening::Kind::blank && std::ranges::count(opening.bytes, ' ') != 0) {
            text += "    if (frame.lease.byte(m.at) == ' ') ++m.at;\n";
        }
        if (opening.test.empty()) {
            std::ranges::copy(opening.bytes, std::back_inserter(cases[*statement]));
        } else {
            tests += fmt::format("if ({}) {{ {} }}\n            ", opening.test, *statement);
        }
    }
    return text + switch_on("frame.lease.byte(m.at)", cases, tests + "goto scan;");
}

}  // namespace plyx::detail
