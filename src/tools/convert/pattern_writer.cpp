#include "tools/convert/pattern_writer.hpp"

#include <string_view>
#include <utility>

#include "support/text/compose.hpp"

namespace plyx::detail::conversion {
namespace {

using flex::ByteSet;
using flex::Expression;

// The precedence of a pattern's outermost operator. A part needs a group where it binds more
// loosely than its place demands.
enum class Binding { choice, sequence, atom };

std::string byte_text(std::size_t byte, std::string_view special) {
    constexpr std::string_view controls = "\t\n\v\f\r";
    const auto character = static_cast<char>(byte);
    if (const std::size_t index = controls.find(character); index != std::string_view::npos)
        return {'\\', "tnvfr"[index]};
    if (byte < ' ' || byte > '~') return "\\x" + hexadecimal(byte, 2);
    return special.find(character) == std::string_view::npos ? std::string{character}
                                                             : std::string{'\\', character};
}

std::string plain_byte_text(std::size_t byte) {
    return byte_text(byte, "\\.^$*+?{}[]|()");
}

std::string ranges_text(const ByteSet& set) {
    constexpr std::size_t shortest_range = 4;
    std::string text;
    for (std::size_t first = 0; first < set.size(); ++first) {
        std::size_t end = first;
        while (end < set.size() && set[end]) ++end;
        if (end == first) continue;
        text += byte_text(first, "\\[]^-");
        const bool is_punctuation = first >= ' ' && end <= '0' && end - first < 3 * shortest_range;
        if (end - first < shortest_range || is_punctuation) continue;
        text += '-' + byte_text(end - 1, "\\[]^-");
        first = end - 1;
    }
    return text;
}

// A class lists its letters and digits first, unless that would cut a range in two.
std::string members_text(ByteSet set) {
    const std::string in_order = ranges_text(set);
    std::string sorted;
    for (const std::string_view range : {"az", "AZ", "09"}) {
        const ByteSet part = flex::byte_range(static_cast<std::size_t>(range[0]),
                                              static_cast<std::size_t>(range[1]));
        sorted += ranges_text(set & part);
        set &= ~part;
    }
    sorted += ranges_text(set);
    return sorted.size() <= in_order.size() + 2 ? sorted : in_order;
}

std::string set_text(const ByteSet& set, bool ignores_case) {
    if (set.all()) return "(?s:.)";
    if (set == ~flex::single_byte('\n')) return ".";
    if (ignores_case && set != flex::in_both_cases(set))
        return "(?-i:" + set_text(set, false) + ')';
    const bool is_negated = set.none() || set.count() > set.size() / 2;
    ByteSet members = is_negated ? ~set : set;
    if (ignores_case && !members.all()) members &= ~flex::byte_range('A', 'Z');
    if (!is_negated && members.count() == 1)
        return plain_byte_text(static_cast<unsigned char>(flex::bytes_of(members)[0]));
    return compose("[{}{}]", is_negated ? "^" : "", members_text(members));
}

std::string repeat_text(std::size_t min, std::size_t max) {
    if (max == flex::no_maximum) return min == 0 ? "*" : min == 1 ? "+" : compose("{{},}", min);
    if (min == 0 && max == 1) return "?";
    return min == max ? compose("{{}}", min) : compose("{{},{}}", min, max);
}

std::string pattern_string(std::string_view pattern) {
    const auto has = [&](char quote) { return pattern.find(quote) != std::string_view::npos; };
    const char quote = has('\'') && !has('"') ? '"' : '\'';
    std::string text{quote};
    for (const char byte : pattern)
        text += byte == quote ? std::string{'\\', byte} : std::string{byte};
    return (text.find('\\') == std::string::npos ? "" : "r") + text + quote;
}

Binding binding_of(const Expression& tree) {
    if (tree.kind == Expression::Kind::choice) return Binding::choice;
    if (tree.kind == Expression::Kind::set || tree.kind == Expression::Kind::case_group)
        return Binding::atom;
    if (tree.kind != Expression::Kind::reference) return Binding::sequence;
    // A piece that is a choice has its own group.
    const Binding inner = binding_of(*tree.parts[0]);
    return inner == Binding::choice ? Binding::atom : inner;
}

class TermList {
public:
    explicit TermList(const std::map<std::string, std::string>& piece_names)
        : piece_names_(piece_names) {}

    void add_text(const std::string& text) { open_ += text; }

    void add(const Expression& tree, Binding needed, bool ignores_case) {
        const bool needs_group = binding_of(tree) < needed;
        if (needs_group) open_ += "(?:";
        add_bare(tree, ignores_case);
        if (needs_group) open_ += ')';
    }

    Terms finish() && {
        if (terms_.empty() || !open_.empty()) terms_.push_back(pattern_string(open_));
        return std::move(terms_);
    }

private:
    void add_bare(const Expression& tree, bool ignores_case) {
        using Kind = Expression::Kind;
        switch (tree.kind) {
            case Kind::set:
                return add_text(set_text(tree.set, ignores_case));
            case Kind::sequence:
            case Kind::choice:
                for (const flex::Tree& part : tree.parts) {
                    if (tree.kind == Kind::choice && &part != tree.parts.data()) open_ += '|';
                    add(*part, binding_of(tree), ignores_case);
                }
                return;
            case Kind::repeat:
                add(*tree.parts[0], Binding::atom, ignores_case);
                return add_text(repeat_text(tree.min, tree.max));
            case Kind::reference:
                if (!open_.empty()) terms_.push_back(pattern_string(std::exchange(open_, {})));
                return terms_.push_back(piece_names_.at(tree.name));
            case Kind::case_group:
                open_ += tree.ignores_case ? "(?i:" : "(?-i:";
                add(*tree.parts[0], Binding::choice, tree.ignores_case);
                return add_text(")");
        }
    }

    const std::map<std::string, std::string>& piece_names_;
    Terms terms_;
    std::string open_;  // the string that is being written
};

}  // namespace

PatternWriter::PatternWriter(bool ignores_case, std::map<std::string, std::string> piece_names)
    : ignores_case_(ignores_case), piece_names_(std::move(piece_names)) {}

Terms PatternWriter::piece(const flex::Tree& tree) const {
    TermList terms(piece_names_);
    terms.add(*tree, Binding::sequence, ignores_case_);
    return std::move(terms).finish();
}

Terms PatternWriter::rule(const flex::Pattern& pattern) const {
    // A match of nothing never wins in flex, and plyx refuses a pattern that always allows one.
    flex::Tree body = pattern.body;
    if (body->kind == Expression::Kind::repeat && body->min == 0)
        body = flex::make_tree({.kind = body->kind, .parts = body->parts, .max = body->max});
    TermList terms(piece_names_);
    if (pattern.at_line_start) terms.add_text("^");
    if (body->matches_empty) terms.add_text("(?=" + set_text(body->first, ignores_case_) + ')');
    const bool is_alone = pattern.is_plain() && !body->matches_empty;
    terms.add(*body, is_alone ? Binding::choice : Binding::sequence, ignores_case_);
    if (pattern.context) {
        terms.add_text("(?=");
        terms.add(*pattern.context, Binding::choice, ignores_case_);
        terms.add_text(")");
    }
    return std::move(terms).finish();
}

std::string literal_pattern(const std::string& text) {
    std::string pattern;
    for (const char byte : text) pattern += plain_byte_text(static_cast<unsigned char>(byte));
    return pattern_string(pattern);
}

}  // namespace plyx::detail::conversion
