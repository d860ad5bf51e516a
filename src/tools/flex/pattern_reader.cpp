#include "tools/flex/pattern_reader.hpp"

#include <utility>

#include "frontend/syntax/string_literal.hpp"
#include "support/text/compose.hpp"
#include "support/text/peg.hpp"
#include "tools/flex/byte_class.hpp"

namespace plyx::detail::flex {
namespace {

// A limit is needed, since each definition that uses the one before it twice doubles the size.
constexpr std::size_t max_pattern_size = 200'000;

Tree compound(Expression::Kind kind, std::vector<Tree> parts) {
    return parts.size() == 1 ? parts[0] : make_tree({.kind = kind, .parts = std::move(parts)});
}

std::pair<std::size_t, std::size_t> bounds_of(std::string_view repeat) {
    if (repeat.size() == 1) return {repeat == "+" ? 1 : 0, repeat == "?" ? 1 : no_maximum};
    const std::string_view counts = repeat.substr(1, repeat.size() - 2);
    const std::size_t comma = counts.find(',');
    const std::size_t min = number_value(counts.substr(0, comma));
    const std::size_t max = comma == std::string_view::npos ? min
                            : counts.ends_with(',')         ? no_maximum
                                                    : number_value(counts.substr(comma + 1));
    if (min > max) throw Unreadable{repeat, "the first count is larger than the second"};
    if (max == 0 || (min == 0 && max == no_maximum))
        throw Unreadable{repeat, "flex needs a count above 0 here"};
    return {min, max};
}

}  // namespace

void PatternReader::open_pattern() {
    pattern_ = {};
    groups_ = {{.opening = {}, .flags = {.ignores_case = scanner_.options.ignores_case}}};
    bytes_read_in_place_ = 0;
}

Pattern PatternReader::close_pattern(std::string_view text) {
    if (groups_.size() > 1) throw Unreadable{groups_.back().opening, "this '(' is never closed"};
    const bool has_context = pattern_.body != nullptr;
    if (!pattern_.context) {
        const Tree last = finish_body(text);
        (has_context ? pattern_.context : pattern_.body) = last;
    }
    return pattern_;
}

void PatternReader::add(Tree tree, std::string_view text) {
    if (tree->depth > max_nesting)
        throw Unreadable{text, compose("this nests deeper than the limit of {}", max_nesting)};
    if (tree->size > max_pattern_size)
        throw Unreadable{text,
                         compose("this has more parts than the limit of {}", max_pattern_size)};
    groups_.back().sequence.push_back(std::move(tree));
    groups_.back().ends_with_posix_count = false;
}

void PatternReader::add_character(std::string_view character) {
    add(set_tree(character_set(character, groups_.back().flags.ignores_case)), character);
}

void PatternReader::add_dot(std::string_view dot) {
    add(set_tree(groups_.back().flags.dot_all ? ~ByteSet() : ~single_byte('\n')), dot);
}

void PatternReader::add_repeat(std::string_view repeat) {
    std::vector<Tree>& sequence = groups_.back().sequence;
    if (sequence.empty()) throw Unreadable{repeat, "there is nothing here to repeat"};
    const auto [min, max] = bounds_of(repeat);
    // In POSIX's lex, `ab{2}` is `abab`.
    const bool is_posix_count = repeat.size() > 1 && !has_extensions({});
    if (is_posix_count) sequence = {compound(Expression::Kind::sequence, sequence)};
    if (!is_posix_count && groups_.back().ends_with_posix_count)
        throw Unreadable{repeat, "in POSIX's lex, this needs parentheses around what it repeats"};
    const Tree body = sequence.back();
    sequence.pop_back();
    add(make_tree({.kind = Expression::Kind::repeat, .parts = {body}, .min = min, .max = max}),
        repeat);
    groups_.back().ends_with_posix_count = is_posix_count;
}

void PatternReader::add_choice(std::string_view bar) {
    Group& group = groups_.back();
    if (group.sequence.empty()) throw Unreadable{bar, "expected a pattern before this"};
    group.choices.push_back(
        compound(Expression::Kind::sequence, std::exchange(group.sequence, {})));
}

void PatternReader::push_group(std::string_view opening, Flags flags) {
    if (groups_.size() + uses_.size() > max_nesting)
        throw Unreadable{opening, compose("this nests deeper than the limit of {}", max_nesting)};
    groups_.push_back({opening, flags});
}

Tree PatternReader::finish_body(std::string_view closing) {
    add_choice(closing);
    return compound(Expression::Kind::choice, std::exchange(groups_.back().choices, {}));
}

Tree PatternReader::pop_group(std::string_view closing) {
    Tree tree = finish_body(closing);
    groups_.pop_back();
    return tree;
}

void PatternReader::open_group(std::string_view opening) {
    Flags flags = groups_.back().flags;
    bool is_on = true;
    for (const char letter : opening) {
        if (letter == '-') is_on = false;
        if (letter == 'i') flags.ignores_case = is_on;
        if (letter == 's') flags.dot_all = is_on;
        if (letter == 'x') flags.extended = is_on;
    }
    push_group(opening, flags);
}

void PatternReader::close_group(std::string_view bracket) {
    if (!groups_.back().opening.starts_with('(')) throw Unreadable{bracket, "this closes no '('"};
    const bool ignores_case = groups_.back().flags.ignores_case;
    Tree tree = pop_group(bracket);
    if (ignores_case != groups_.back().flags.ignores_case) {
        tree = make_tree(
            {.kind = Expression::Kind::case_group, .parts = {tree}, .ignores_case = ignores_case});
    }
    add(tree, bracket);
}

void PatternReader::open_string(std::string_view quote) {
    push_group(quote, groups_.back().flags);
}

void PatternReader::close_string(std::string_view quote) {
    const Tree string = compound(Expression::Kind::sequence, groups_.back().sequence);
    groups_.pop_back();
    add(string, quote);
}

void PatternReader::open_class(std::string_view opening) {
    class_.reset();
    class_is_negated_ = opening == "[^";
}

void PatternReader::add_member(std::string_view character) {
    class_ |= character_set(character, groups_.back().flags.ignores_case);
}

void PatternReader::end_range(std::string_view character) {
    class_ |= range_set(range_start_, character, groups_.back().flags.ignores_case);
}

void PatternReader::add_posix_class(std::string_view expression) {
    class_ |= posix_set(expression, groups_.back().flags.ignores_case);
}

void PatternReader::close_class(std::string_view bracket) {
    add(set_tree(class_is_negated_ ? ~class_ : class_), bracket);
}

void PatternReader::combine_classes(std::string_view operator_and_class) {
    std::vector<Tree>& sequence = groups_.back().sequence;
    const ByteSet right = sequence.back()->set;
    sequence.pop_back();
    if (sequence.empty() || sequence.back()->kind != Expression::Kind::set)
        throw Unreadable{operator_and_class.substr(0, 3), "expected a class before this"};
    const ByteSet left = sequence.back()->set;
    sequence.back() = set_tree(operator_and_class[1] == '+' ? left | right : left & ~right);
}

void PatternReader::mark_line_start(std::string_view caret) {
    const Group& whole = groups_.front();
    if (groups_.size() > 1 || !whole.sequence.empty() || !whole.choices.empty() || pattern_.body)
        throw Unreadable{caret, "a definition that starts with '^' can only start a pattern"};
    pattern_.at_line_start = true;
}

bool PatternReader::mark_line_end(std::string_view dollar) {
    const char next = byte_after(dollar);
    if (next != ' ' && next != '\t' && next != '\n') return false;
    start_context(dollar);
    pattern_.context = set_tree(single_byte('\n'));
    return true;
}

void PatternReader::start_context(std::string_view slash) {
    if (groups_.size() > 1)
        throw Unreadable{slash, "trailing context cannot start in a group or a definition"};
    if (pattern_.body) throw Unreadable{slash, "this pattern has trailing context already"};
    pattern_.body = finish_body(slash);
}

}  // namespace plyx::detail::flex
