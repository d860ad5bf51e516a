#include "tools/convert/lexer_writer.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "tools/convert/end_of_input.hpp"
#include "tools/convert/pieces.hpp"
#include "tools/convert/rule_names.hpp"
#include "tools/convert/rule_remarks.hpp"

namespace plyx::detail::conversion {
namespace {

class LexerWriter {
public:
    LexerWriter(const flex::Scanner& scanner, const LexerPlan& plan, Terminals& terminals)
        : scanner_(scanner),
          plan_(plan),
          terminals_(terminals),
          names_(scanner.conditions),
          patterns_(pattern_writer_for(scanner)),
          comments_(scanner.comments) {}

    std::string text() && {
        const std::string opening = paragraph(opening_comments());
        const std::string pieces = write_pieces(scanner_, plan_, patterns_, comments_);
        for (const PlannedRule& rule : plan_.rules) write_rule(rule);
        close_quoted_run();
        std::string ending;
        for (const PlannedRule& rule : plan_.eof_rules) ending += remark_above(rule, scanner_);
        ending += write_eof_lines(plan_, names_, terminals_);
        rules_ += comments_.rest();
        rules_ += paragraph(default_rules());
        return opening + paragraph(todos()) + paragraph(settings() + terminal_settings()) +
               paragraph(pieces) + paragraph(rules_) + paragraph(ending);
    }

private:
    std::string todos() const {
        std::string lines;
        for (const auto& [at, problem] : plan_.todos)
            lines +=
                compose("%todo {}\n",
                        python_repr(compose("{} ({})", problem, file_and_line_of(at, scanner_))));
        return lines;
    }

    // The comments before the first directive or definition.
    std::string opening_comments() {
        const std::string_view text = scanner_.file.text();
        const std::size_t directive = text.starts_with('%') ? 0 : text.find("\n%");
        std::string_view end = text.substr(std::min(directive, text.size()));
        if (!scanner_.definitions.empty() && scanner_.definitions[0].name.data() < end.data())
            end = scanner_.definitions[0].name;
        return comments_.before(end);
    }

    std::string settings() const {
        const bool has_anchor = std::ranges::any_of(plan_.rules, [](const PlannedRule& rule) {
            return rule.source.pattern->at_line_start;
        });
        std::string lines = compose("%match longest\n%flags bytes longest{}{}\n",
                                    scanner_.options.ignores_case ? " ignorecase" : "",
                                    has_anchor ? " multiline" : "");
        std::vector<std::string> caseless;
        for (const auto& [text, ignores_case] : plan_.quoted_ignores_case) {
            if (ignores_case) caseless.push_back(python_repr(text));
        }
        const bool is_all =
            caseless.size() == plan_.quoted_ignores_case.size() && terminals_.has_grammar();
        lines += is_all && scanner_.options.ignores_case ? "%nocase\n"
                                                         : filled(caseless, "%nocase ", "%nocase ");
        for (std::size_t state = 1; state < plan_.state_count; ++state) {
            lines += compose("%state {} {}\n", names_.state(state),
                             plan_.inheriting.contains(state) ? "inclusive" : "exclusive");
        }
        return lines;
    }

    std::string terminal_settings() {
        std::set<std::string> all = terminals_.known;
        all.insert(terminals_.made.begin(), terminals_.made.end());
        std::vector<std::string> declared;  // `%tokens` keeps these from making their own tokens
        std::vector<std::string> unused;
        for (const std::string& terminal : all) {
            if (terminal.starts_with('\'') && !terminals_.self_made.contains(terminal))
                declared.push_back(terminals_.names.of(terminal));
            if (terminals_.has_grammar() && terminals_.made.contains(terminal) &&
                !terminals_.used.contains(terminal))
                unused.push_back(terminals_.names.of(terminal));
        }
        return filled(declared, "%tokens ", "%tokens ") +
               filled(unused, "%allow unused ", "%allow unused ");
    }

    // A rule of INITIAL reaches the states that inherit without naming them.
    flex::Conditions named_states(flex::Conditions states) const {
        if (!states.contains(0) ||
            (states.size() == plan_.state_count && states != plan_.inheriting))
            return states;
        std::erase_if(states, [&](std::size_t state) {
            return state != 0 && plan_.inheriting.contains(state);
        });
        return states;
    }

    void close_quoted_run() {
        rules_ += filled(std::exchange(quoted_run_, {}), "# Quoted in the productions: ", "#   ");
    }

    void write_rule(const PlannedRule& rule) {
        std::string above = comments_.before(rule.source.text);
        const bool is_apart = follows_empty_line(rule.source.text, scanner_.file);
        const std::string remark = remark_above(rule, scanner_);
        const bool has_line = rule.form == PlannedRule::Form::rule || !rule.literals.empty();
        if (!above.empty() || !remark.empty() || (has_line && rule.quoted.empty())) {
            close_quoted_run();
            rules_ += above + (is_apart ? "\n" : "") + remark;
        }
        quoted_run_.insert(quoted_run_.end(), rule.quoted.begin(), rule.quoted.end());
        if (!has_line) return;
        close_quoted_run();
        if (!rule.literals.empty()) rules_ += compose("%literals {}\n", python_repr(rule.literals));
        if (rule.form == PlannedRule::Form::rule)
            rules_ += with_remark_after(token_rule(rule), rule);
    }

    std::string token_rule(const PlannedRule& rule) {
        const flex::Pattern pattern =
            rule.rest ? flex::Pattern{rule.rest, nullptr} : *rule.source.pattern;
        const std::string terminal = rule.terminal ? terminals_.names.of(*rule.terminal) : "";
        std::vector<std::string> stems = stems_for(rule);
        if (rule.terminal && !rule.terminal->starts_with('\'')) {
            stems.pop_back();
            stems.insert(stems.begin(), terminal);
            stems.push_back(terminal);
        }
        const RuleName name =
            names_.take(named_states(rule.source.conditions), stems, rule.drops_match());

        std::vector<std::string> actions;
        if (rule.terminal) terminals_.made.insert(*rule.terminal);
        if (rule.failure) actions.push_back(compose("fail({}),", python_repr(*rule.failure)));
        if (rule.terminal && (name.stem != terminal || rule.failure))
            actions.push_back(compose("type({}),", terminal));
        for (const auto& [kind, state, variable] : rule.moves) {
            actions.push_back(kind == flex::Move::Kind::pop
                                  ? "pop,"
                                  : compose("{}({}),",
                                            kind == flex::Move::Kind::push ? "push" : "begin",
                                            names_.state(state)));
        }
        if (rule.has_more) actions.emplace_back("more,");
        const char* opening = "keywords(";
        for (const auto& [text, keyword] : rule.keywords) {
            terminals_.made.insert(keyword);
            actions.push_back(compose("{}{}={},", std::exchange(opening, ""),
                                      terminals_.names.of(keyword), python_repr(text)));
        }
        if (!actions.empty()) {
            actions.front().insert(0, "-> ");
            actions.back().pop_back();
            if (!rule.keywords.empty()) actions.back() += ')';
        }
        return assignment(name.whole, patterns_.rule(pattern), actions);
    }

    // flex's default rule prints a byte that no rule matches, and goes on.
    std::string default_rules() {
        if (!plan_.has_default_rule) return "";
        std::vector<flex::ByteSet> unmatched(plan_.state_count, ~flex::ByteSet());
        for (const PlannedRule& rule : plan_.rules) {
            if (!rule.source.pattern->is_plain()) continue;
            for (const std::size_t state : rule.source.conditions)
                unmatched[state] &= ~rule.source.pattern->body->alone;
        }
        std::string lines;
        for (std::size_t state = 0; state < plan_.state_count; ++state) {
            if (unmatched[state].none() || (state != 0 && plan_.inheriting.contains(state)))
                continue;
            // Dropping a byte in the middle of a token would drop the text before it too.
            const bool is_joined = plan_.collecting.contains(state);
            lines += assignment(names_.take({state}, {"unmatched"}, !is_joined).whole,
                                patterns_.rule({flex::set_tree(unmatched[state]), nullptr}),
                                std::vector<std::string>(is_joined ? 1 : 0, "-> more"));
        }
        if (lines.empty()) return lines;
        return "# flex prints what no rule matches, and goes on. Delete this to make it an "
               "error.\n" +
               lines;
    }

    const flex::Scanner& scanner_;
    const LexerPlan& plan_;
    Terminals& terminals_;
    RuleNames names_;
    PatternWriter patterns_;
    CommentQueue comments_;
    std::string rules_;
    std::vector<std::string> quoted_run_;  // the terminals of the last rules, which need no line
};

}  // namespace

std::string write_lexer(const flex::Scanner& scanner, const LexerPlan& plan, Terminals& terminals) {
    return LexerWriter(scanner, plan, terminals).text();
}

}  // namespace plyx::detail::conversion
