// The part of PatternReader that reads characters, escapes and classes.
#include <cctype>

#include "compiler/regex/pattern_reader.hpp"
#include "compiler/regex/unicode.hpp"
#include "runtime/patterns/subject.hpp"
#include "support/text/character_escape.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail {
namespace {

// `\1` to `\99`; three octal digits are a character.
std::optional<std::size_t> referenced_group(std::string_view escape) {
    if (escape[1] < '1' || escape[1] > '9' || escape.size() > 3) return std::nullopt;
    return std::stoul(std::string(escape.substr(1)));
}

}  // namespace

void PatternReader::add(Regex regex, Last what) {
    open_.back().sequence.push_back(std::move(regex));
    last_ = what;
}

void PatternReader::add_set(const CodeSet& literal_characters) {
    add(set_regex(flags().ignorecase ? case_closed(literal_characters, is_ascii())
                                     : literal_characters));
}

char32_t PatternReader::character_of(std::string_view text) const {
    if (text[0] == '\\') {
        if (flags().bytes && (text[1] == 'u' || text[1] == 'U' || text[1] == 'N')) {
            throw Unreadable{text, "with the flag `bytes`, write each byte as \\xNN"};
        }
        if (const auto escaped = take_character_escape(text)) return *escaped;
        if (std::isalnum(static_cast<unsigned char>(text[1])) != 0)
            throw Unreadable{text, "there is no such escape"};
        text.remove_prefix(1);
    }
    return text == "\n" ? '\n' : Subject{text, flags().bytes}.at(0).value;
}

std::optional<CodeSet> PatternReader::category_of(std::string_view escape) const {
    if (escape[0] != '\\') return std::nullopt;
    const auto letter = static_cast<char>(std::tolower(static_cast<unsigned char>(escape[1])));
    std::optional<CodeSet> set;
    if (letter == 'd' || letter == 's' || letter == 'w') set = category(letter, is_ascii());
    if (letter == 'p') {
        if (escape.size() > 4 && !flags().bytes)
            set = unicode_property(escape.substr(3, escape.size() - 4));
        if (!set) throw Unreadable{escape, "expected a Unicode property in braces, as in \\p{Lu}"};
    }
    return set && letter != escape[1] ? set->complement() : set;
}

void PatternReader::add_character(std::string_view character) {
    add_set(CodeSet(character_of(character)));
}

void PatternReader::add_special(std::string_view special) {
    if (special == ".")
        return add(set_regex((flags().dotall ? CodeSet() : CodeSet('\n')).complement()));
    CodeSet neighbours(text_edge);
    if (flags().multiline) neighbours = neighbours | CodeSet('\n');
    if (flags().multiline || special == "$") neighbours = neighbours | CodeSet(final_newline);
    add(peek_regex(neighbours, special == "^"), Last::anchor);
}

void PatternReader::add_escape(std::string_view escape) {
    const char letter = escape[1];
    if (letter == 'A' || letter == 'Z') {
        add(peek_regex(CodeSet(text_edge), letter == 'A'), Last::anchor);
    } else if (letter == 'b' || letter == 'B') {
        add(word_boundary_regex(category('w', is_ascii()), letter == 'B'), Last::anchor);
    } else if (auto set = category_of(escape)) {
        add(set_regex(std::move(*set)));
    } else if (const auto group = referenced_group(escape)) {
        add_reference(*group, escape);
    } else {
        add_character(escape);
    }
}

void PatternReader::open_class(std::string_view opening) {
    class_is_negated_ = opening == "[^";
    class_ranges_.clear();
    class_categories_ = {};
}

void PatternReader::add_class_member(std::string_view member) {
    last_member_ = member;
    if (const auto set = category_of(member)) {
        class_categories_ = class_categories_ | *set;
    } else {
        class_ranges_.push_back({character_of(member), character_of(member)});
    }
}

void PatternReader::end_class_range(std::string_view member) {
    if (category_of(last_member_) || category_of(member) ||
        character_of(member) < class_ranges_.back().first) {
        throw Unreadable{from_to(last_member_, member),
                         "a range goes from one character up to another"};
    }
    class_ranges_.back().last = character_of(member);
}

void PatternReader::close_class(std::string_view /*bracket*/) {
    add_set(CodeSet(class_ranges_));
    CodeSet& set = open_.back().sequence.back().set;
    set = set | class_categories_;
    if (class_is_negated_) set = set.complement();
}

}  // namespace plyx::detail
