#include "frontend/antlr/g4_grammar.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail::antlr {
namespace {

// The literal that is all of a token's rule, but for code after it.
const Element* lone_literal(const Rule& rule) {
    if (rule.is_fragment || rule.choices.size() != 1) return nullptr;
    const std::vector<Element>& elements = rule.choices[0].elements;
    if (elements.size() != 1 && (elements.size() != 2 || !elements[1].is_code())) return nullptr;
    const Element& first = elements[0];
    const bool is_plain = first.suffix.empty() && !first.is_negated;
    return first.kind == Element::Kind::literal && is_plain ? &first : nullptr;
}

}  // namespace

G4Grammar::G4Grammar(const Source& source, const std::optional<Source>& other,
                     ReadBeside read_beside)
    : read_beside_(std::move(read_beside)) {
    lexer = parser = &read(source);
    if (other) {
        lexer = &read(*other);
        if (parser->kind == File::Kind::lexer) std::swap(parser, lexer);
        if (parser->kind != File::Kind::parser)
            refuse(parser->name, "of two files, one is a lexer grammar and one a parser grammar");
    } else if (parser->kind == File::Kind::parser) {
        const auto vocabulary = parser->options.find("tokenVocab");
        if (vocabulary == parser->options.end())
            refuse(parser->name, "this parser names no lexer: give it the option tokenVocab");
        lexer = &read_named(vocabulary->second);
    }
    if (lexer != parser) {
        if (lexer->kind != File::Kind::lexer)
            refuse(lexer->name, "the tokens of a parser grammar must come from a lexer grammar");
        add_file(*lexer);
    }
    add_file(*parser);
    if (rules_.empty()) refuse(parser->name, "there are no rules");
    for (const Rule* rule : lexer_rules) {
        if (const Element* literal = lone_literal(*rule))
            aliases_.try_emplace(literal->characters, rule);
    }
    check_references();
}

const File& G4Grammar::read_named(std::string_view name) {
    const Place place = place_of(name);
    if (name.starts_with('\'')) name = name.substr(1, name.size() - 2);
    try {
        return read(read_beside_({std::string(name) + ".g4", place}));
    } catch (const Unreadable& error) {
        refuse(place.text(), error.message);
    }
}

// The recursion is at most as deep as there are files, since each is read once.
void G4Grammar::add_file(const File& file) {
    files.push_back(&file);
    std::set<std::string_view> own;
    for (const Rule& rule : file.rules) {
        if (!own.insert(rule.name).second)
            refuse(rule.name, compose("'{}' is defined twice", rule.name));
        if (rule.name == "EOF") refuse(rule.name, "EOF is the end of the input, and has no rule");
        if (rules_.try_emplace(rule.name, &rule).second)
            (is_token_name(rule.name) ? lexer_rules : parser_rules).push_back(&rule);
    }
    for (const std::string_view name : file.imports) {
        if (std::ranges::count(read_, name, &File::name) > 0) continue;
        const File& imported = read_named(name);
        if (imported.name != name) refuse(imported.name, compose("expected the grammar {}", name));
        if (file.kind != File::Kind::combined && imported.kind != file.kind)
            refuse(name, "a lexer grammar imports only lexers, and a parser grammar only parsers");
        add_file(imported);
    }
}

// A token that no rule makes is no error to ANTLR.
void G4Grammar::check_references() const {
    Diagnostics problems;
    for (const std::vector<const Rule*>* rules : {&lexer_rules, &parser_rules}) {
        const bool is_lexer = rules == &lexer_rules;
        const auto check = [&](const Element& element) {
            const auto report = [&](std::string_view problem) {
                problems.error(place_of(element.text), "undefined",
                               compose("{} {}", element.text, problem));
            };
            if (element.kind == Element::Kind::literal && !is_lexer &&
                lexer->kind == File::Kind::lexer && alias_of(element) == nullptr)
                report("is no token of the lexer grammar");
            if (element.kind != Element::Kind::name || element.is_end_of_input()) return;
            if (is_lexer && !is_token_name(element.text)) {
                report("is a parser rule, which a lexer rule cannot use");
            } else if (find(element.text) == nullptr &&
                       (is_lexer || !is_token_name(element.text))) {
                report("is used but never defined");
            }
        };
        for (const Rule* rule : *rules) for_each_element(rule->choices, check);
    }
    problems.throw_errors();
}

const Rule* G4Grammar::find(std::string_view name) const {
    const auto found = rules_.find(name);
    return found == rules_.end() ? nullptr : found->second;
}

const Rule* G4Grammar::alias_of(const Element& literal) const {
    const auto found = aliases_.find(literal.characters);
    return found == aliases_.end() ? nullptr : found->second;
}

const File& G4Grammar::file_of(std::string_view part) const {
    return *std::ranges::find_if(read_, [&](const File& file) {
        const std::string_view text = file.whole.text();
        return std::less_equal()(text.data(), part.data()) &&
               std::less_equal()(part.data(), text.data() + text.size());
    });
}

Place G4Grammar::place_of(std::string_view part) const {
    return detail::place_of(part, file_of(part).whole);
}

void G4Grammar::refuse(std::string_view part, std::string message) const {
    throw_grammar_error(place_of(part), "notation", std::move(message));
}

}  // namespace plyx::detail::antlr
