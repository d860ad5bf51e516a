#include "compiler/codegen/ast_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "compiler/codegen/cpp_text.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// The generated classes inherit these names.
const std::set<std::string_view> library_classes = {"Ast", "AstClass", "AstTree", "AstUnion",
                                                    "AstView"};
const std::set<std::string_view> view_members = {"comments", "is_repaired", "node",
                                                 "span",     "text",        "trailing_comment"};
// The standard library, the compiler or Qt may define these as macros.
const std::set<std::string_view> usual_macros = {
    "EOF",      "NULL",     "alloca", "assert",  "errno",   "i386",    "linux", "major",  "minor",
    "offsetof", "setjmp",   "stderr", "stdin",   "stdout",  "typeof",  "unix",  "va_arg", "va_copy",
    "va_end",   "va_start", "emit",   "foreach", "forever", "signals", "slots"};

std::string_view name_of_sign(char sign) {
    static const std::map<char, std::string_view> names = {
        {'!', "Bang"},       {'"', "Quote"},       {'#', "Hash"},       {'$', "Dollar"},
        {'%', "Percent"},    {'&', "Ampersand"},   {'(', "OpenParen"},  {')', "CloseParen"},
        {'*', "Star"},       {'+', "Plus"},        {',', "Comma"},      {'-', "Minus"},
        {'.', "Dot"},        {'/', "Slash"},       {':', "Colon"},      {';', "Semicolon"},
        {'<', "Less"},       {'=', "Equals"},      {'>', "Greater"},    {'?', "Question"},
        {'@', "At"},         {'[', "OpenBracket"}, {'\\', "Backslash"}, {']', "CloseBracket"},
        {'^', "Caret"},      {'`', "Backquote"},   {'{', "OpenBrace"},  {'|', "Bar"},
        {'}', "CloseBrace"}, {'~', "Tilde"}};
    const auto found = names.find(sign);
    return found != names.end() ? found->second : "";
}

bool is_letter_or_digit(char character) {
    return is_cpp_name_character(character) && character != '_';
}

// `if_stmt` is IfStmt, `SelectStmt` stays, and `EOF` is Eof. The instance `list<item, ','>` is
// ListItemComma: the signs that tell instances apart are spelt out.
std::string in_camel_case(std::string_view name) {
    std::string camel;
    bool is_in_quotes = false;
    while (!name.empty()) {
        const auto size = static_cast<std::size_t>(
            std::ranges::find_if_not(name, is_letter_or_digit) - name.begin());
        if (size == 0) {
            if (name.front() == '\'') is_in_quotes = !is_in_quotes;
            if (is_in_quotes ||
                std::string_view("*+?|%").find(name.front()) != std::string_view::npos)
                camel += name_of_sign(name.front());
            name.remove_prefix(1);
            continue;
        }
        const auto is_lower = [](char character) { return character >= 'a' && character <= 'z'; };
        std::string word(name.substr(0, size));
        if (std::ranges::none_of(word, is_lower)) word = in_lower_case(word);
        if (is_lower(word.front())) word.front() = static_cast<char>(word.front() - 'a' + 'A');
        camel += word;
        name.remove_prefix(size);
    }
    return camel;
}

// What asks for a class name, as a message describes it.
struct Claimant {
    std::string description;
    Place place;
    bool is_instance = false;
};

Claimant rule_claimant(const Nonterminal& rule) {
    const bool is_instance = rule_name_of(rule.name) != rule.name;
    return {fmt::format("the rule `{}`", printable(rule.name)), rule.place, is_instance};
}

Claimant claimant_of(const Grammar& grammar, const AstType& type) {
    const Rule& first = grammar.rules[type.rules.front()];
    switch (type.kind) {
        case AstType::Kind::named: {
            const std::size_t at = first.place.text().rfind(type.name);
            return {fmt::format("`-> {}`", type.name),
                    at == std::string_view::npos ? first.place
                                                 : first.place.part({at, at + type.name.size()})};
        }
        case AstType::Kind::plain:
            return {fmt::format("the unnamed alternatives of `{}`", printable(type.name)),
                    first.place};
        case AstType::Kind::error:
            return {"the alternatives with `error`", first.place};
        default:
            return rule_claimant(grammar.nonterminals[first.lhs]);
    }
}

class ClassNames {
public:
    explicit ClassNames(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    bool has(const std::string& name) const { return claimants_.contains(name); }

    void claim(const std::string& name, const Claimant& claimant) {
        if (!can_name_cpp_function(name) || library_classes.contains(name) ||
            usual_macros.contains(name)) {
            diagnostics_
                .error(claimant.place, "ast-name",
                       fmt::format("the class of {} cannot be called '{}'", claimant.description,
                                   name))
                .notes.emplace_back(library_classes.contains(name)
                                        ? "the typed tree needs that name itself: choose another"
                                    : usual_macros.contains(name)
                                        ? "that is a macro in C++: choose another"
                                        : "start the name with a letter");
            return;
        }
        const auto [earlier, is_new] = claimants_.emplace(name, claimant);
        if (is_new) return;
        const Claimant& other = earlier->second;
        Diagnostic& error =
            diagnostics_.error(claimant.place, "ast-name",
                               fmt::format("{} and {} would both be the class {}",
                                           claimant.description, other.description, name));
        error.notes.push_back("the other is at " + other.place.file_and_line());
        error.notes.emplace_back(
            claimant.is_instance || other.is_instance
                ? "rename one, or give the template's argument a rule of its own"
                : "rename one, or end both with the same `-> name` to share a class");
    }

private:
    Diagnostics& diagnostics_;
    std::map<std::string, Claimant> claimants_;
};

std::string accessor_name(std::string label, const ClassNames& classes) {
    std::ranges::replace_if(
        label, [](char byte) { return !is_cpp_name_character(byte); }, '_');
    const bool is_taken = !can_name_cpp_function(label) || view_members.contains(label) ||
                          usual_macros.contains(label) || library_classes.contains(label) ||
                          classes.has(label);
    return is_taken ? label + '_' : label;
}

}  // namespace

AstNames::AstNames(const Grammar& grammar, const AstSchema& schema) {
    Diagnostics diagnostics;
    ClassNames classes(diagnostics);
    for (const AstType& type : schema.types) {
        if (type.kind == AstType::Kind::token) {
            types.add("plyx::Tree::Node");
            continue;
        }
        types.add((type.kind == AstType::Kind::plain ? "Plain" : "") + in_camel_case(type.name));
        classes.claim(types.back(), claimant_of(grammar, type));
    }
    for (const NonterminalId id : grammar.nonterminals.ids()) {
        const AstTypeId type = schema.type_of_rule[id];
        const std::string name = in_camel_case(grammar.name(id));
        if (type == token_type || name == types[type]) continue;
        classes.claim(name, rule_claimant(grammar.nonterminals[id]));
        aliases.emplace_back(name, type);
    }

    accessors.emplace_back();
    for (const std::string& label : schema.labels)
        accessors.push_back(accessor_name(label, classes));
    for (const AstTypeId id : schema.types.ids()) {
        const AstType& type = schema.types[id];
        std::map<std::string_view, std::uint32_t> labels;
        for (const AstAccessor& accessor : type.accessors) {
            const auto [other, is_new] = labels.emplace(accessors[accessor.label], accessor.label);
            if (is_new) continue;
            diagnostics
                .error(grammar.rules[type.rules.front()].place, "ast-name",
                       fmt::format("`{}` and `{}` would both be the accessor {}::{}",
                                   schema.labels[other->second - 1],
                                   schema.labels[accessor.label - 1], types[id], other->first))
                .notes.emplace_back("give one of them another label");
        }
    }
    diagnostics.throw_errors();
}

}  // namespace plyx::detail
