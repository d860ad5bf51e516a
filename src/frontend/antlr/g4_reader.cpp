#include "frontend/antlr/g4_reader.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "frontend/antlr/g4_syntax.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail::antlr {
namespace {

// Reads the digits of `\uXXXX` or `\u{X...}`, which start at `offset`.
char32_t take_code_point(std::string_view text, std::size_t& offset) {
    const std::string_view escape = text.substr(offset - 2, 2);
    const bool is_braced = text.substr(offset).starts_with('{');
    const std::size_t end = is_braced ? text.find('}', offset) : offset + 4;
    std::uint32_t value = 0;
    if (end <= text.size()) {
        const char* last = text.data() + end;
        const auto [stop, error] =
            std::from_chars(text.data() + offset + (is_braced ? 1 : 0), last, value, 16);
        offset = end + (is_braced ? 1 : 0);
        if (error == std::errc() && stop == last && value <= 0x10FFFF) return value;
    }
    throw Unreadable{escape, R"(expected \uXXXX or \u{X...}, with a code point in hexadecimal)"};
}

// Reads one character of a literal or a set, in which `signs` can be escaped too.
char32_t take_character(std::string_view text, std::size_t& offset, std::string_view signs) {
    const std::string_view start = text.substr(offset, 2);
    if (start[0] != '\\') {
        if (const auto character = next_code_point(text, offset)) return *character;
        throw Unreadable{start.substr(0, 1), "invalid UTF-8"};
    }
    offset += 2;
    constexpr std::string_view letters = "nrtbf\\";
    constexpr std::u32string_view controls = U"\n\r\t\b\f\\";
    if (start[1] == 'u') return take_code_point(text, offset);
    if (const std::size_t i = letters.find(start[1]); i != std::string_view::npos)
        return controls[i];
    if (signs.find(start[1]) != std::string_view::npos) return static_cast<char32_t>(start[1]);
    throw Unreadable{start, "ANTLR 4 has no such escape"};
}

std::string_view between_delimiters(std::string_view text) {
    if (text.size() == 2) throw Unreadable{text, "a string or a set cannot be empty"};
    return text.substr(1, text.size() - 2);
}

std::u32string characters_of(std::string_view literal) {
    const std::string_view body = between_delimiters(literal);
    std::u32string characters;
    for (std::size_t offset = 0; offset < body.size();) {
        const char32_t next = take_character(body, offset, "'");
        // ANTLR holds a literal as UTF-16, in which two surrogates are one character.
        if (!characters.empty() && characters.back() >> 10 == 0x36 && next >> 10 == 0x37) {
            characters.back() = 0x10000 + ((characters.back() & 0x3FF) << 10 | (next & 0x3FF));
        } else {
            characters += next;
        }
    }
    return characters;
}

SetMember take_set_member(std::string_view body, std::size_t& offset) {
    const std::string_view rest = body.substr(offset);
    if (rest.starts_with("\\p{") || rest.starts_with("\\P{")) {
        const std::size_t end = rest.find_first_of("}\\'\"[", 3);
        if (end == std::string_view::npos || rest[end] != '}')
            throw Unreadable{rest.substr(0, 3), "expected the name of a property, and '}'"};
        offset += end + 1;
        return {.property = rest.substr(0, end + 1)};
    }
    const char32_t first = take_character(body, offset, "-]");
    if (offset + 1 >= body.size() || body[offset] != '-') return {first, first};
    const char32_t last = take_character(body, ++offset, "-]");
    if (last < first) throw Unreadable{{rest.data(), body.data() + offset}, "this range is empty"};
    return {first, last};
}

}  // namespace

File read_g4_file(const Source& source) {
    const Place whole = Place::of_file(source);
    G4Reader reader(whole);
    Diagnostics problems;
    peg::read<g4_syntax::Whole>(whole, reader, "notation", problems);
    problems.throw_errors();
    return std::move(reader.file);
}

// The same blanks are skipped again for each kind of token that is tried after them.
void G4Reader::add_comment(std::string_view comment) {
    if (file.comments.empty() || file.comments.back().text().data() < comment.data())
        file.comments.push_back(place_of(comment, file.whole));
}

void G4Reader::set_kind(std::string_view word) {
    file.kind = word == "lexer" ? File::Kind::lexer : File::Kind::parser;
}

void G4Reader::add_mode(std::string_view name) {
    if (file.kind != File::Kind::lexer) throw Unreadable{name, "only a lexer grammar has modes"};
    file.modes.push_back(mode_ = name);
}

void G4Reader::set_option(std::string_view value) {
    if (open_groups_.empty())
        (is_in_rule_ ? file.rules.back().options : file.options)[option_] = value;
}

// ANTLR ignores `<assoc=right>` anywhere but at the start of an alternative.
void G4Reader::set_element_option(std::string_view value) {
    if (option_ == "assoc" && choice().elements.empty())
        choice().is_right_associative = value == "right";
}

void G4Reader::add_code(std::string_view code) {
    (is_in_rule_ ? file.rules.back().code : file.code).push_back(code);
}

void G4Reader::open_rule(std::string_view name) {
    if (file.kind == (is_token_name(name) ? File::Kind::parser : File::Kind::lexer)) {
        throw Unreadable{name, is_token_name(name) ? "a parser grammar cannot have a lexer rule"
                                                   : "a lexer grammar cannot have a parser rule"};
    }
    file.rules.push_back(
        {.name = name, .mode = mode_, .is_fragment = std::exchange(is_fragment_, false)});
    is_in_rule_ = true;
}

void G4Reader::close_rule(std::string_view all) {
    Rule& rule = file.rules.back();
    rule.text = all;
    is_in_rule_ = false;
    for (const Choice& each : rule.choices) {
        if (each.commands.empty() || rule.choices.size() == 1) continue;
        throw Unreadable{each.commands[0].name,
                         "a rule with a command has one alternative: put these in parentheses"};
    }
}

void G4Reader::open_group(std::string_view bracket) {
    // A level of nesting here can become two in a pattern.
    constexpr std::size_t limit = max_nesting / 2;
    if (open_groups_.size() == limit)
        throw Unreadable{bracket, compose("groups nest deeper than the limit of {}", limit)};
    open_groups_.push_back(start_element(Element::Kind::group, bracket));
}

void G4Reader::close_group(std::string_view bracket) {
    Element group = std::move(open_groups_.back());
    open_groups_.pop_back();
    group.text = from_to(group.text, bracket);
    choice().elements.push_back(std::move(group));
}

void G4Reader::name_choice(std::string_view name) {
    if (!open_groups_.empty() || is_token_name(file.rules.back().name))
        throw Unreadable{name, "only a whole alternative of a parser rule can have a name"};
    choice().label = name;
}

void G4Reader::add_command(std::string_view name) {
    if (!open_groups_.empty() || !is_token_name(file.rules.back().name))
        throw Unreadable{name, "a command can only end a lexer rule"};
    choice().commands.push_back({name});
}

Element G4Reader::start_element(Element::Kind kind, std::string_view text) {
    return {.kind = kind,
            .text = text,
            .label = std::exchange(label_, {}),
            .is_negated = std::exchange(is_negated_, false)};
}

Element& G4Reader::add(Element::Kind kind, std::string_view text) {
    return choice().elements.emplace_back(start_element(kind, text));
}

void G4Reader::add_action(std::string_view code) {
    add(code.ends_with('?') ? Element::Kind::predicate : Element::Kind::action, code);
}

void G4Reader::add_literal(std::string_view literal) {
    add(Element::Kind::literal, literal).characters = characters_of(literal);
}

void G4Reader::end_range(std::string_view literal) {
    Element& range = choice().elements.back();
    const std::u32string last = characters_of(literal);
    range.text = from_to(range.text, literal);
    if (range.characters.size() != 1 || last.size() != 1)
        throw Unreadable{range.text, "each end of a range is one character"};
    if (last[0] < range.characters[0]) throw Unreadable{range.text, "this range is empty"};
    range.kind = Element::Kind::set;
    range.members = {{range.characters[0], last[0]}};
}

void G4Reader::add_set(std::string_view set) {
    const std::string_view body = between_delimiters(set);
    std::vector<SetMember>& members = add(Element::Kind::set, set).members;
    for (std::size_t offset = 0; offset < body.size();)
        members.push_back(take_set_member(body, offset));
}

}  // namespace plyx::detail::antlr
