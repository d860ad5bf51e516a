#include "frontend/antlr/patterns.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "frontend/antlr/character_sets.hpp"
#include "model/language/graph.hpp"
#include "support/text/compose.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail::antlr {
namespace {

using Binding = PatternWriter::Binding;
using Pattern = PatternWriter::Pattern;

// Rules that are written out can double in size at each step.
constexpr std::size_t max_elements = 100'000;
// A longer string is cut, where it can be, so that it fits on a line.
constexpr std::size_t max_string_size = 70;

Pattern text_pattern(std::string text, bool can_be_empty = false) {
    return {.terms = {{std::move(text)}}, .can_be_empty = can_be_empty};
}

void append(Pattern& to, const Pattern& more) {
    to.terms.insert(to.terms.end(), more.terms.begin(), more.terms.end());
}

Pattern in_group(Pattern inner, std::string opening = "(?:") {
    inner.terms.insert(inner.terms.begin(), {std::move(opening)});
    inner.terms.push_back({")"});
    inner.binding = Binding::atom;
    return inner;
}

Pattern bound_as(Binding least, Pattern pattern) {
    return pattern.binding < least ? in_group(std::move(pattern)) : std::move(pattern);
}

Pattern in_sequence(std::vector<Pattern> parts) {
    if (parts.size() == 1) return std::move(parts[0]);
    Pattern whole{.binding = Binding::sequence, .can_be_empty = true};
    for (Pattern& part : parts) {
        whole.can_be_empty = whole.can_be_empty && part.can_be_empty;
        append(whole, bound_as(Binding::sequence, std::move(part)));
    }
    return whole;
}

bool is_one_character(const Element& element) {
    return element.kind == Element::Kind::set ||
           (element.kind == Element::Kind::literal && element.characters.size() == 1);
}

// Whether each choice is one character, so that together they are a set.
bool is_set(const std::vector<Choice>& choices) {
    return std::ranges::all_of(choices, [](const Choice& choice) {
        if (choice.elements.size() != 1) return false;
        const Element& only = choice.elements[0];
        return is_one_character(only) && only.suffix.empty() && !only.is_negated;
    });
}

std::string case_group(bool ignores_case) {
    return ignores_case ? "(?i:" : "(?-i:";
}

}  // namespace

std::vector<std::string> PatternWriter::Pattern::words() const {
    std::vector<std::string> all;
    std::string text;
    const auto add = [&](const std::string& operand) {
        all.push_back((all.empty() ? "" : "+ ") + operand);
    };
    const auto end_string = [&] {
        add((text.find('\\') == std::string::npos ? "'" : "r'") + text + '\'');
        text.clear();
    };
    for (const Term& term : terms) {
        if (!text.empty() && (term.is_piece || text.size() + term.text.size() > max_string_size))
            end_string();
        if (term.is_piece) {
            add(term.text);
        } else {
            text += term.text;
        }
    }
    if (!text.empty() || all.empty()) end_string();
    return all;
}

PatternWriter::PatternWriter(const G4Grammar& grammar) : grammar_(grammar) {
    const auto option = grammar.lexer->options.find("caseInsensitive");
    ignores_case_ = option != grammar.lexer->options.end() && option->second == "true";

    const std::vector<const Rule*>& rules = grammar.lexer_rules;
    std::map<std::string_view, std::uint32_t> numbers;
    for (const Rule* rule : rules) numbers.emplace(rule->name, numbers.size());
    Graph uses(rules.size());
    std::vector<bool> is_used(rules.size());
    for (std::size_t i = 0; i < rules.size(); ++i) {
        for_each_element(rules[i]->choices, [&](const Element& element) {
            if (element.kind != Element::Kind::name || element.is_end_of_input()) return;
            uses[i].push_back(numbers.at(element.text));
            is_used[uses[i].back()] = true;
        });
    }
    const Components components = find_components(uses);
    std::vector<bool> leads_to_recursion(rules.size());
    for (const std::uint32_t i : components.order) {
        if (components.is_on_cycle(uses, i)) recursive_.insert(rules[i]);
        leads_to_recursion[i] = recursive_.contains(rules[i]) ||
                                std::ranges::any_of(uses[i], [&](std::uint32_t used) -> bool {
                                    return leads_to_recursion[used];
                                });
        if (leads_to_recursion[i] || (!is_used[i] && !rules[i]->is_fragment)) continue;
        element_count_ = 0;
        Pattern piece = bound_as(Binding::sequence, of_rule(*rules[i]));
        pieces_.emplace(rules[i], std::move(piece));
        piece_order_.push_back(rules[i]);
    }
}

// With `ascii`, the Kelvin sign is no `k`. It is none to ANTLR either.
std::string PatternWriter::flags() const {
    if (!ignores_case_) return "longest dotall";
    bool is_ascii = true;
    for (const std::vector<const Rule*>* rules : {&grammar_.lexer_rules, &grammar_.parser_rules}) {
        for (const Rule* rule : *rules) {
            for_each_element(rule->choices, [&](const Element& element) {
                is_ascii = is_ascii && !has_case_beyond_ascii(element);
            });
        }
    }
    return is_ascii ? "longest dotall ignorecase ascii" : "longest dotall ignorecase";
}

bool PatternWriter::ignores_case(const Rule& rule) const {
    const auto option = rule.options.find("caseInsensitive");
    return option == rule.options.end() ? ignores_case_ : option->second == "true";
}

Pattern PatternWriter::of_token(const Rule& rule) {
    groups_.clear();
    element_count_ = 0;
    Pattern pattern = of_use(rule);
    if (ignores_case(rule) != ignores_case_)
        pattern = in_group(std::move(pattern), case_group(ignores_case(rule)));
    if (!pattern.can_be_empty) return pattern;
    // plyx refuses a pattern that always matches. Behind a test, an empty match counts as none.
    pattern = bound_as(Binding::sequence, std::move(pattern));
    pattern.terms.insert(pattern.terms.begin(), {"(?!\\Z)"});
    return pattern;
}

// The name of the rule's piece if it has one, and else its whole pattern.
Pattern PatternWriter::of_use(const Rule& rule) {
    if (!is_piece(rule)) return of_rule(rule);
    const Pattern& piece = of_piece(rule);
    return {{{std::string(rule.name), /*is_piece=*/true}}, piece.binding, piece.can_be_empty};
}

Pattern PatternWriter::of_rule(const Rule& rule) {
    open_rules_.push_back(&rule);
    Pattern pattern = of_choices(rule.choices);
    open_rules_.pop_back();
    return pattern;
}

Pattern PatternWriter::of_choices(const std::vector<Choice>& choices) {
    if (choices.size() > 1 && is_set(choices)) {
        std::vector<SetMember> members;
        for (const Choice& choice : choices) add_members(choice.elements[0], members);
        return of_set(members, /*is_negated=*/false);
    }
    Pattern whole{.binding = Binding::choice};
    for (const Choice& choice : choices) {
        std::vector<Pattern> parts;
        for (const Element& element : choice.elements) {
            if (!element.is_code()) parts.push_back(of_element(element));
        }
        Pattern sequence = in_sequence(std::move(parts));
        if (choices.size() == 1) return sequence;
        if (&choice != choices.data()) whole.terms.push_back({"|"});
        append(whole, sequence);
        whole.can_be_empty = whole.can_be_empty || sequence.can_be_empty;
    }
    return whole;
}

Pattern PatternWriter::of_element(const Element& element) {
    if (++depth_ > max_nesting || ++element_count_ > max_elements) {
        grammar_.refuse(
            element.text,
            compose("with its rules written out, this token has more than {} parts, or {} levels",
                    max_elements, max_nesting));
    }
    Pattern pattern = of_atom(element);
    --depth_;
    if (element.suffix.empty()) return pattern;
    pattern = bound_as(Binding::atom, std::move(pattern));
    pattern.terms.push_back(
        {element.suffix[0] + std::string(element.suffix.size() > 1 ? "?" : "")});
    pattern.binding = Binding::sequence;
    pattern.can_be_empty = pattern.can_be_empty || element.suffix[0] != '+';
    return pattern;
}

Pattern PatternWriter::of_atom(const Element& element) {
    if (element.is_negated || element.kind == Element::Kind::set) {
        std::vector<SetMember> members;
        add_members(element, members);
        return of_set(members, element.is_negated);
    }
    if (element.kind == Element::Kind::wildcard) return text_pattern(".");
    if (element.kind == Element::Kind::group) return of_choices(element.choices);
    if (element.kind == Element::Kind::name) return of_reference(element);
    return {{{literal_pattern(element.characters)}},
            element.characters.size() == 1 ? Binding::atom : Binding::sequence};
}

Pattern PatternWriter::of_set(const std::vector<SetMember>& members, bool is_negated) const {
    Pattern set;
    for (std::string& part : class_pattern(members, is_negated, ignores_case(*open_rules_.back())))
        set.terms.push_back({std::move(part)});
    return set;
}

Pattern PatternWriter::of_reference(const Element& element) {
    if (element.is_end_of_input()) return {{{"\\Z"}}, Binding::sequence};
    const Rule& rule = *grammar_.find(element.text);
    if (&rule == open_rules_.front()) return text_pattern("(?R)");
    if (const auto group = groups_.find(&rule); group != groups_.end())
        return text_pattern(compose("(?&{})", rule.name), group->second);

    const bool is_group = recursive_.contains(&rule);
    if (is_group) groups_[&rule] = false;
    Pattern pattern = of_use(rule);
    // The option holds for a rule's own characters, wherever the rule is used.
    if (ignores_case(rule) != ignores_case(*open_rules_.back()))
        pattern = in_group(std::move(pattern), case_group(ignores_case(rule)));
    if (!is_group) return pattern;
    groups_[&rule] = pattern.can_be_empty;
    return in_group(std::move(pattern), compose("(?P<{}>", rule.name));
}

void PatternWriter::add_members(const Element& element, std::vector<SetMember>& members) const {
    if (element.kind == Element::Kind::group && is_set(element.choices)) {
        for (const Choice& choice : element.choices) add_members(choice.elements[0], members);
    } else if (!is_one_character(element)) {
        grammar_.refuse(element.text, "in a lexer rule, `~` takes only single characters and sets");
    } else if (element.kind == Element::Kind::set) {
        members.insert(members.end(), element.members.begin(), element.members.end());
    } else {
        members.push_back({element.characters[0], element.characters[0]});
    }
}

}  // namespace plyx::detail::antlr
