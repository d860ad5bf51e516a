// The automaton for Graphviz: shifts are solid, gotos dashed, and states with a conflict red.
#include <fmt/format.h>

#include <map>

#include "compiler/report/subject.hpp"
#include "support/text/escape.hpp"

namespace plyx::detail {
namespace {

// DOT joins strings with `+`, which also keeps each below Graphviz's limit of 16 KB.
std::string label_line(const std::string& text) {
    std::string line = dot_string(text);
    line.insert(line.size() - 1, "\\l");
    return " + " + line;
}

}  // namespace

std::string dot_report(const ReportSubject& subject) {
    using Kind = StateInfo::Move::Kind;
    std::multimap<std::size_t, std::string> conflicts;
    for (const TableConflict& conflict : subject.tables().conflicts)
        conflicts.emplace(conflict.state.index, written_name(subject.grammar(), conflict.terminal));

    std::string text =
        "digraph automaton {\n  rankdir=LR;\n  node [shape=box, fontname=monospace];\n  edge "
        "[fontname=monospace];\n";
    for (std::size_t state = 0; state < subject.states.size(); ++state) {
        std::string label = fmt::format(R"("state {}\n")", state);
        for (const auto [rule, dot] : subject.states[state].items)
            label += label_line(plain_rule(subject.grammar(), subject.rule(rule), dot));
        std::string edges;
        for (const auto& [kind, symbol, target] : subject.states[state].moves) {
            if (kind == Kind::shift || kind == Kind::go_to) {
                edges += fmt::format("  {} -> {} [label={}{}];\n", state, target,
                                     dot_string(subject.written(symbol)),
                                     kind == Kind::go_to ? ", style=dashed" : "");
            } else {
                label += label_line(fmt::format(
                    "{}: {}", symbol.empty() ? "otherwise" : "on " + subject.written(symbol),
                    kind == Kind::error
                        ? "error"
                        : "reduce " + plain_rule(subject.grammar(), subject.rule(target))));
            }
        }
        const auto [first, last] = conflicts.equal_range(state);
        for (auto conflict = first; conflict != last; ++conflict)
            label += label_line("conflict on " + conflict->second);
        text += fmt::format("  {} [label={}{}];\n{}", state, label,
                            first != last ? ", color=red, penwidth=2" : "", edges);
    }
    return text + "}\n";
}

}  // namespace plyx::detail
