// The report as text, made for diffs. It has no line numbers, and names a state by a hash of its
// kernel, so that a change to the grammar shows only where it has an effect.
#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <map>

#include "compiler/report/subject.hpp"
#include "compiler/report/written_form.hpp"
#include "frontend/resolve/item_notation.hpp"
#include "support/text/escape.hpp"

namespace plyx::detail {
namespace {

std::string sorted_lines(std::vector<std::string> lines) {
    std::ranges::sort(lines);
    std::string text;
    for (const std::string& line : lines) text += "  " + line + '\n';
    return text;
}

std::string kernel_text(const ReportSubject& subject, const StateInfo& state) {
    std::vector<std::string> items;
    items.reserve(state.items.size());
    for (const auto [rule, dot] : state.items)
        items.push_back(printable(plain_rule(subject.grammar(), subject.rule(rule), dot)));
    return sorted_lines(std::move(items));
}

std::vector<std::string> state_names(const ReportSubject& subject) {
    std::vector<std::string> names;
    std::map<std::string, std::size_t> uses;
    for (const StateInfo& state : subject.states) {
        const std::string kernel = kernel_text(subject, state);
        const std::string hash = fmt::format("{:08x}", XXH32(kernel.data(), kernel.size(), 0));
        const std::size_t use = ++uses[hash];
        names.push_back(use == 1 ? hash : fmt::format("{}.{}", hash, use));
    }
    return names;
}

std::string moves_text(const ReportSubject& subject, const StateInfo& state,
                       const std::vector<std::string>& names) {
    using Kind = StateInfo::Move::Kind;
    std::vector<std::string> lines;
    for (const auto& [kind, symbol, target] : state.moves) {
        const std::string move =
            kind == Kind::error ? "error"
            : kind == Kind::reduce
                ? "reduce " + printable(plain_rule(subject.grammar(), subject.rule(target)))
                : (kind == Kind::shift ? "shift " : "go to ") + names[target];
        lines.push_back(symbol.empty()
                            ? "  otherwise " + move
                            : fmt::format("  on {} {}", printable(subject.written(symbol)), move));
    }
    return sorted_lines(std::move(lines));
}

std::string conflicts_text(const ReportSubject& subject,
                           const std::vector<ExplainedGroup>& conflicts,
                           const std::vector<std::string>& names) {
    std::string text;
    for (const ExplainedGroup& explained : conflicts) {
        const Conflict& conflict = explained.example.conflict;
        text += fmt::format(
            "\n{} conflict on {} in state {}\n",
            conflict.kind == Conflict::Kind::shift_reduce ? "shift/reduce" : "reduce/reduce",
            printable(subject.written(conflict.token)), names[conflict.state]);
        if (explained.group.count > 1)
            text += fmt::format("  and {} more with the same cause\n", explained.group.count - 1);
        for (const std::string& note : explained.example.notes)
            text += "  " + printable(note) + '\n';
        text += example_text(subject.grammar(), explained, false);
    }
    return text;
}

std::string definition_text(const ReportSubject& subject) {
    std::string text;
    for (const auto lines_of : {setting_lines, precedence_lines}) {
        for (const std::string& line : lines_of(subject.definition))
            text.append(text.empty() ? "\n" : "").append(printable(line) + '\n');
    }
    for (const WrittenRule& rule : subject.rules) {
        text += '\n' + printable(head_of(*rule.alternatives[0])) + '\n';
        for (const Alternative* alternative : rule.alternatives)
            text += "  | " + printable(written_alternative(*alternative)) + '\n';
    }
    if (!subject.definition.has_lexer) return text;
    for (const LexerState& state : subject.lexicon().states) {
        text += fmt::format("\nlexer state {}\n", printable(state.name));
        for (const TokenRow& row : subject.token_rows(state)) {
            text += printable(fmt::format("  {} = {}{}{}", row.name, row.match,
                                          row.effect.empty() ? "" : "  -> ", row.effect)) +
                    '\n';
        }
    }
    return text;
}

}  // namespace

std::string text_report(const ReportSubject& subject,
                        const std::vector<ExplainedGroup>& conflicts) {
    const std::vector<std::string> names = state_names(subject);
    std::string text = subject.counts() + '\n';
    for (const Diagnostic& error : subject.inspection.errors)
        text += "error: " + printable(error.message) + '\n';
    text += conflicts_text(subject, conflicts, names) + definition_text(subject);
    std::map<std::string_view, const StateInfo*> by_name;
    for (std::size_t i = 0; i < names.size(); ++i) by_name[names[i]] = &subject.states[i];
    for (const auto& [name, state] : by_name) {
        text += fmt::format("\nstate {}\n{}{}", name, kernel_text(subject, *state),
                            moves_text(subject, *state, names));
    }
    return text;
}

}  // namespace plyx::detail
