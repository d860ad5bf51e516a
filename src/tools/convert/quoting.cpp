#include "tools/convert/quoting.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace plyx::detail::conversion {
namespace {

class Quoter {
public:
    Quoter(LexerPlan& plan, Terminals& terminals) : plan_(plan), terminals_(terminals) {
        for (const PlannedRule& rule : plan.rules) {
            const flex::Pattern& pattern = *rule.source.pattern;
            literals_.push_back(pattern.context ? std::nullopt : literal_of(pattern.body));
        }
        for (const auto* rules : {&plan.rules, &plan.eof_rules}) {
            for (const PlannedRule& rule : *rules) {
                if (rule.terminal) ++makers_[*rule.terminal];
            }
        }
    }

    void run() {
        for (PlannedRule& rule : plan_.rules) {
            if (!rule.terminal || rule.form != PlannedRule::Form::rule) continue;
            if (rule.keywords.empty()) {
                quote_keyword(rule);
            } else if (terminals_.has_grammar()) {
                quote_characters(rule);
            } else {
                list_as_literals(rule);
            }
        }
    }

private:
    std::span<const PlannedRule> before(const PlannedRule& rule) const {
        return std::span(plan_.rules).first(static_cast<std::size_t>(&rule - plan_.rules.data()));
    }

    bool matches(const PlannedRule& rule, const flex::Literal& literal) const {
        // A scanner may have thousands of keywords, and each is compared with all before it.
        const auto& own = literals_[static_cast<std::size_t>(&rule - plan_.rules.data())];
        const auto may_be_same = [](char a, char b) {
            return (a | ('a' - 'A')) == (b | ('a' - 'A'));
        };
        if (own && !std::ranges::equal(own->text, literal.text, may_be_same)) return false;
        return can_match(*rule.source.pattern, literal);
    }

    // A quoted terminal is made in the states that inherit, and wins every tie there.
    bool can_be_quoted(const PlannedRule& rule, const flex::Literal& literal) const {
        const auto is_ascii = [](unsigned char byte) { return byte > 0 && byte < 0x80; };
        return rule.is_plain() && rule.source.conditions == plan_.inheriting &&
               std::ranges::all_of(literal.text, is_ascii) &&
               std::ranges::none_of(before(rule), [&](const PlannedRule& earlier) {
                   return matches(earlier, literal) && earlier.shares_a_state(rule);
               });
    }

    void add_quoted(PlannedRule& rule, const flex::Literal& literal) {
        terminals_.self_made.insert(quoted_spelling(literal.text));
        rule.quoted.push_back(terminals_.names.of(quoted_spelling(literal.text)));
        if (std::ranges::any_of(literal.text,
                                [](unsigned char byte) { return std::isalpha(byte) != 0; }))
            plan_.quoted_ignores_case[literal.text] = literal.ignores_case;
    }

    void quote_keyword(PlannedRule& rule) {
        const auto literal = literal_of(rule.source.pattern->body);
        if (!literal) return;
        const std::string& terminal = *rule.terminal;
        const std::string spelling = quoted_spelling(literal->text);
        const bool is_sole_text = !terminal.starts_with('\'') && makers_[terminal] == 1;
        if (is_sole_text) terminals_.texts[terminal] = literal->text;
        const bool is_free = !terminals_.known.contains(spelling) && !makers_.contains(spelling) &&
                             !terminals_.self_made.contains(spelling);
        if (!terminals_.used.contains(terminal) ||
            !(terminal == spelling || (is_sole_text && is_free)) ||
            !can_be_quoted(rule, *literal)) {
            return;
        }
        if (is_sole_text) terminals_.names.quote(terminal, literal->text);
        add_quoted(rule, *literal);
        rule.form = PlannedRule::Form::quoted;
    }

    void quote_characters(PlannedRule& rule) {
        std::erase_if(rule.keywords, [&](const auto& keyword) {
            const auto& [text, terminal] = keyword;
            if (text.size() > 1 || !terminals_.used.contains(terminal) ||
                !can_be_quoted(rule, {text}))
                return false;
            add_quoted(rule, {text});
            return true;
        });
        if (rule.quoted.size() == texts_of(rule.source.pattern->body)->size())
            rule.form = PlannedRule::Form::quoted;
    }

    // `%literals` holds in every state, and loses every tie.
    bool can_be_literal(const PlannedRule& rule, const std::string& text) const {
        flex::Conditions settled = rule.source.conditions;
        for (const PlannedRule& other : plan_.rules) {
            if (&other == &rule || other.form != PlannedRule::Form::rule ||
                !can_match(*other.source.pattern, {text})) {
                continue;
            }
            if (&other > &rule && other.shares_a_state(rule)) return false;
            if (other.source.pattern->is_plain())
                settled.insert(other.source.conditions.begin(), other.source.conditions.end());
        }
        return text.size() == 1 && settled.size() == plan_.state_count;
    }

    void list_as_literals(PlannedRule& rule) {
        const flex::Tree& body = rule.source.pattern->body;
        const auto fits = [&](const auto& keyword) { return can_be_literal(rule, keyword.first); };
        if (!rule.is_plain() || texts_of(body)->size() != body->alone.count() ||
            !std::ranges::all_of(rule.keywords, fits)) {
            return;
        }
        flex::ByteSet others = body->alone;
        for (const auto& [text, terminal] : rule.keywords) {
            others &= ~flex::single_byte(text[0]);
            const bool is_hidden =
                std::ranges::any_of(before(rule), [&, &own = text](const PlannedRule& earlier) {
                    return earlier.source.pattern->is_plain() &&
                           earlier.form == PlannedRule::Form::rule &&
                           std::ranges::includes(earlier.source.conditions,
                                                 rule.source.conditions) &&
                           can_match(*earlier.source.pattern, {own});
                });
            if (is_hidden) continue;
            rule.literals += text;
            terminals_.self_made.insert(terminal);
        }
        rule.keywords.clear();
        if (others.none()) rule.form = PlannedRule::Form::literals;
        rule.rest = flex::set_tree(others);
    }

    LexerPlan& plan_;
    Terminals& terminals_;
    std::vector<std::optional<flex::Literal>> literals_;  // of each rule
    std::map<std::string, std::size_t> makers_;           // how many rules give each terminal
};

}  // namespace

void use_quoted_terminals(LexerPlan& plan, Terminals& terminals) {
    Quoter(plan, terminals).run();
}

}  // namespace plyx::detail::conversion
