#include "frontend/antlr/productions.hpp"

#include <algorithm>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail::antlr {
namespace {

void append_words(std::vector<std::string>& to, const std::vector<std::string>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

bool ends_input(const Choice& choice) {
    return std::ranges::any_of(choice.elements, &Element::is_end_of_input);
}

}  // namespace

std::string ProductionWriter::directives(std::string_view start,
                                         const std::set<std::string_view>& made) const {
    if (grammar_.parser_rules.empty() && start.empty()) return "";
    std::string lines = compose("%prefer first\n%start {}\n", rule_name(start_rule(start).name));
    std::vector<std::string> never_made;
    for (const std::string_view name : used_terminals_) {
        if (!made.contains(name)) never_made.emplace_back(name);
    }
    if (never_made.empty()) return lines;
    return lines + "# No token rule hands these to the parser.\n" +
           conversion::filled(never_made, "%tokens ", "    ");
}

const Rule& ProductionWriter::start_rule(std::string_view name) const {
    const std::vector<const Rule*>& rules = grammar_.parser_rules;
    if (!name.empty()) {
        const auto named = std::ranges::find(rules, name, &Rule::name);
        if (named != rules.end()) return **named;
        grammar_.refuse(grammar_.parser->name,
                        compose("there is no parser rule {} to start at", python_repr(name)));
    }
    std::set<std::string_view> used;
    for (const Rule* rule : rules) {
        for_each_element(rule->choices, [&](const Element& element) {
            if (element.text != rule->name) used.insert(element.text);
        });
    }
    const auto likely = std::ranges::find_if(rules, [&](const Rule* rule) {
        return !used.contains(rule->name) && std::ranges::any_of(rule->choices, ends_input);
    });
    return likely != rules.end() ? **likely : *rules.front();
}

// `error` is plyx's own terminal.
std::string ProductionWriter::rule_name(std::string_view name) const {
    std::string spelled(name);
    while (name == "error" && grammar_.find(spelled) != nullptr) spelled += '_';
    return spelled;
}

std::string ProductionWriter::write(const Rule& rule) {
    conversion::CommentQueue& comments = remarks_.comments_of(rule);
    std::string lines = remarks_.before(rule);
    lines += remarks_.code_of(rule);
    if (rule.choices.size() > 1) lines += rule_name(rule.name) + '\n';
    for (const Choice& choice : rule.choices) {
        Words words = of_sequence(choice.elements);
        if (words.empty()) words.emplace_back("%empty");
        if (choice.is_right_associative) words.emplace_back("%assoc right");
        if (!choice.label.empty()) words.push_back(compose("-> {}", choice.label));

        const bool is_last = &choice == &rule.choices.back();
        const std::string lead = rule.choices.size() == 1         ? rule_name(rule.name) + " : "
                                 : &choice == rule.choices.data() ? "    : "
                                                                  : "    | ";
        lines += comments.before(choice.text.substr(choice.text.size()));
        std::string alternative =
            comments.with_trailing(conversion::filled(words, lead, "        "), choice.text);
        lines += is_last ? comments.with_trailing(std::move(alternative), rule.text) : alternative;
    }
    return lines;
}

ProductionWriter::Words ProductionWriter::of_sequence(const std::vector<Element>& elements) {
    Words words;
    for (const Element& element : elements) {
        if (element.is_code()) continue;
        append_words(words, element.is_negated ? of_negation(element) : of_atom(element));
        if (!element.suffix.empty()) words.back() += element.suffix[0];
        if (element.suffix.size() > 1) words.back() += " %lazy";
        if (!element.label.empty() && !element.is_end_of_input())
            words.back() += compose("@{}", element.label);
    }
    return words;
}

ProductionWriter::Words ProductionWriter::of_atom(const Element& element) {
    if (element.kind == Element::Kind::wildcard) return {"."};
    if (element.kind != Element::Kind::group) return {symbol(element)};
    Words words;
    for (const Choice& choice : element.choices) {
        Words inner = of_sequence(choice.elements);
        if (inner.empty()) inner.emplace_back("%empty");
        inner.front().insert(0, words.empty() ? "(" : "| ");
        append_words(words, inner);
    }
    words.back() += ')';
    return words;
}

ProductionWriter::Words ProductionWriter::of_negation(const Element& element) {
    Words words;
    const auto exclude = [&](const Element& token) {
        const bool is_token = token.kind == Element::Kind::literal ||
                              (token.kind == Element::Kind::name && is_token_name(token.text));
        if (!is_token) grammar_.refuse(token.text, "in a parser rule, `~` takes only tokens");
        if (!token.is_end_of_input()) words.push_back((words.empty() ? "" : "| ") + symbol(token));
    };
    if (element.kind != Element::Kind::group) exclude(element);
    for (const Choice& choice : element.choices) {
        if (choice.elements.size() != 1 || !choice.elements[0].suffix.empty() ||
            choice.elements[0].is_negated)
            grammar_.refuse(element.text, "each choice after `~` is one token");
        exclude(choice.elements[0]);
    }
    if (words.size() < 2) return {words.empty() ? "." : '~' + words[0]};
    words.front().insert(0, "~(");
    words.back() += ')';
    return words;
}

std::string ProductionWriter::symbol(const Element& element) {
    if (element.is_end_of_input()) return "$eof";
    std::string_view name = element.text;
    if (element.kind == Element::Kind::literal) {
        const Rule* alias = grammar_.alias_of(element);
        if (alias == nullptr) return quoted(element);
        name = alias->name;
    }
    if (is_token_name(name)) used_terminals_.insert(name);
    return rule_name(name);
}

std::string ProductionWriter::quoted(const Element& literal) const {
    std::string text;
    for (const char32_t character : literal.characters) append_utf8(text, character);
    if (find_invalid_utf8(text))
        grammar_.refuse(literal.text, R"(no text has a surrogate: write the character as \u{...})");
    return python_repr(text);
}

}  // namespace plyx::detail::antlr
