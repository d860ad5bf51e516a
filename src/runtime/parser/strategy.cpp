#include "runtime/parser/strategy.hpp"

namespace plyx::detail {

std::vector<TerminalId> expected_terminals(Strategy& parser, Driver& driver, std::size_t offset) {
    const Grammar& grammar = driver.program().grammar;
    std::vector<TerminalId> terminals = expected_terminals(
        grammar, [&](TerminalId terminal) { return parser.can_take(terminal, offset); });
    if (!grammar.has_failing_rules || terminals.empty()) return terminals;
    const bool has_break = driver.context().has_line_break(parser.last_token().end, offset);
    const Simulator::Stack stack = parser.stacks();
    std::erase_if(terminals, [&](TerminalId terminal) {
        return !driver.simulator().shift(stack, {terminal, has_break});
    });
    return terminals;
}

}  // namespace plyx::detail
