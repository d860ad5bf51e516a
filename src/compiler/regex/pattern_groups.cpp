// The part of PatternReader that reads groups, flags, repeats and references.
#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>

#include "compiler/regex/delimiter.hpp"
#include "compiler/regex/pattern_reader.hpp"
#include "compiler/regex/recursion.hpp"
#include "compiler/regex/trailing_context.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail {
namespace {

std::uint32_t repeat_count(std::string_view digits, std::uint32_t if_empty) {
    std::uint32_t count = unbounded;
    if (digits.empty()) return if_empty;
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    if (count == unbounded) throw Unreadable{digits, "this number is too large"};
    return count;
}

std::pair<std::uint32_t, std::uint32_t> repeat_bounds(std::string_view quantifier) {
    if (quantifier[0] != '{')
        return {quantifier[0] == '+' ? 1 : 0, quantifier[0] == '?' ? 1 : unbounded};
    const std::string_view counts = quantifier.substr(1, quantifier.find('}') - 1);
    const std::size_t comma = counts.find(',');
    return {repeat_count(counts.substr(0, comma), 0),
            repeat_count(counts.substr(comma + 1), unbounded)};
}

bool is_identifier(std::string_view name) {
    for (std::size_t offset = 0; offset < name.size();) {
        const UProperty needed = offset == 0 ? UCHAR_XID_START : UCHAR_XID_CONTINUE;
        const char32_t character = next_code_point(name, offset).value_or(0);
        if (character != '_' && u_hasBinaryProperty(static_cast<UChar32>(character), needed) == 0)
            return false;
    }
    return !name.empty();
}

void apply_flag_letters(std::string_view letters, PatternFlags& flags) {
    const std::size_t minus = letters.find('-');
    const std::string_view on = letters.substr(0, minus);
    const auto is_on = [&](char letter) { return on.find(letter) != std::string_view::npos; };
    if (is_on('a') && is_on('u')) throw Unreadable{letters, "the flags a and u exclude each other"};
    for (std::size_t i = 0; i < letters.size(); ++i) {
        const char letter = letters[i];
        const bool value = i < minus;
        if (!value && is_on(letter))
            throw Unreadable{letters.substr(i, 1), "this flag is turned on and off"};
        if (letter == 'i')
            flags.ignorecase = value;
        else if (letter == 'm')
            flags.multiline = value;
        else if (letter == 's')
            flags.dotall = value;
        else if (letter == 'x')
            flags.verbose = value;
        else if (value && (letter == 'a' || (letter == 'u' && !flags.bytes)))
            flags.ascii = letter == 'a';
        else if (i != minus)
            throw Unreadable{letters.substr(i, 1), value ? "the flags are a, i, m, s, u and x"
                                                         : "only i, m, s and x can be turned off"};
    }
}

Regex wrapped(Regex::Kind kind, Regex body) {
    std::vector<Regex> parts;
    parts.push_back(std::move(body));
    return compound_regex(kind, std::move(parts));
}

}  // namespace

PatternReader::PatternReader(PatternFlags flags) : open_{{.flags = flags}} {}

void PatternReader::add_choice(std::string_view bar) {
    OpenGroup& group = open_.back();
    if (group.kind == Regex::Kind::conditional && !group.choices.empty() && bar == "|") {
        throw Unreadable{bar, "a conditional group has two branches at most"};
    }
    group.choices.push_back(
        compound_regex(Regex::Kind::sequence, std::exchange(group.sequence, {})));
    last_ = Last::nothing;
}

void PatternReader::add_repeat(std::string_view quantifier) {
    if (last_ == Last::repeat)
        throw Unreadable{quantifier, "this repeats a repeat: put the first one in a group"};
    if (last_ != Last::atom) {
        throw Unreadable{quantifier,
                         fmt::format("there is nothing to repeat: for the character, write \\{}",
                                     quantifier[0])};
    }
    const auto [min, max] = repeat_bounds(quantifier);
    if (min > max) throw Unreadable{quantifier, "the least count is above the greatest"};
    const char mode = quantifier.size() > 1 ? quantifier.back() : '}';
    if (mode == '?') lazy_repeat_ = quantifier;
    Regex& body = open_.back().sequence.back();
    // Python does not backtrack into any iteration of a possessive repeat.
    if (mode == '+' && body.kind != Regex::Kind::set)
        body = wrapped(Regex::Kind::atomic, std::move(body));
    body = repeat_regex(std::move(body), min, max, mode == '?');
    if (mode == '+') body = wrapped(Regex::Kind::atomic, std::move(body));
    last_ = Last::repeat;
}

PatternReader::OpenGroup& PatternReader::open(std::string_view opening, Regex::Kind kind) {
    if (open_.size() > max_nesting) {
        throw Unreadable{opening,
                         fmt::format("groups nest deeper than the limit of {}", max_nesting)};
    }
    last_ = Last::nothing;
    return open_.emplace_back(
        OpenGroup{opening, flags(), kind, 0, open_.back().groups_before_lookbehind});
}

void PatternReader::open_capture(std::string_view opening) {
    open(opening, Regex::Kind::capture).group = ++pattern.group_count;
    widths_.emplace_back();
    if (opening == "(") return;
    const std::string_view name = opening.substr(4, opening.size() - 5);
    if (!is_identifier(name)) throw Unreadable{opening, "a group's name is an identifier"};
    if (!pattern.group_names.emplace(name, pattern.group_count).second)
        throw Unreadable{name, "another group has this name"};
}

void PatternReader::open_extension(std::string_view opening) {
    OpenGroup& group = open(opening, opening == "(?:"   ? Regex::Kind::choice
                                     : opening == "(?>" ? Regex::Kind::atomic
                                                        : Regex::Kind::lookaround);
    if (opening[2] == '<' && !group.groups_before_lookbehind)
        group.groups_before_lookbehind = pattern.group_count;
}

void PatternReader::open_conditional(std::string_view opening) {
    const std::string_view name = opening.substr(3, opening.size() - 4);
    const bool is_number = name.find_first_not_of("0123456789") == std::string_view::npos;
    const std::size_t group = is_number ? repeat_count(name, 0) : group_named(name);
    if (group == 0) throw Unreadable{opening, "expected the name of a group, or a number from 1"};
    if (open_.back().groups_before_lookbehind) check_reference(group, name);
    if (group > highest_tested_.first) highest_tested_ = {group, name};
    open(opening, Regex::Kind::conditional).group = group;
}

void PatternReader::set_flags(std::string_view opening) {
    if (opening.ends_with(':')) {
        open(opening, Regex::Kind::choice);
    } else if (open_.size() > 1 || last_ != Last::nothing || !open_[0].choices.empty()) {
        throw Unreadable{opening,
                         "flags for the whole pattern go at its start; (?i:...) is for a part"};
    }
    apply_flag_letters(opening.substr(2, opening.size() - 3), open_.back().flags);
}

Regex PatternReader::close() {
    add_choice("");
    OpenGroup group = std::move(open_.back());
    open_.pop_back();
    const bool is_conditional = group.kind == Regex::Kind::conditional;
    if (is_conditional) group.choices.resize(2);
    Regex body =
        compound_regex(is_conditional ? group.kind : Regex::Kind::choice, std::move(group.choices));
    if (group.kind == Regex::Kind::lookaround) {
        const bool behind = group.opening[2] == '<';
        if (behind && body.min_width != body.max_width) {
            throw Unreadable{group.opening, "a lookbehind must match a fixed number of characters"};
        }
        if (group.flags.longest && group.opening == "(?=")
            return {.kind = Regex::Kind::lookaround, .parts = {std::move(body)}};
        return lookaround_regex(std::move(body), behind, group.opening.ends_with('!'));
    }
    if (group.kind == Regex::Kind::choice) return body;
    if (group.kind == Regex::Kind::capture) widths_[group.group] = {body.min_width, body.max_width};
    if (!is_conditional) body = wrapped(group.kind, std::move(body));
    body.group = group.group;
    return body;
}

void PatternReader::close_group(std::string_view parenthesis) {
    if (open_.size() == 1)
        throw Unreadable{parenthesis, "this closes no group: for the character, write \\)"};
    add(close());
}

std::size_t PatternReader::group_named(std::string_view name) const {
    const auto found = pattern.group_names.find(name);
    if (found == pattern.group_names.end())
        throw Unreadable{name, "no earlier group has this name"};
    return found->second;
}

void PatternReader::check_reference(std::size_t group, std::string_view at) const {
    if (group > pattern.group_count)
        throw Unreadable{at, fmt::format("there is no group {} before this", group)};
    if (!widths_[group]) throw Unreadable{at, "this refers to a group that is still open"};
    if (group > open_.back().groups_before_lookbehind.value_or(group)) {
        throw Unreadable{at, "a lookbehind cannot refer to a group of its own"};
    }
}

void PatternReader::add_reference(std::size_t group, std::string_view at) {
    check_reference(group, at);
    add({.kind = Regex::Kind::backreference,
         .group = group,
         .ignorecase = flags().ignorecase,
         .min_width = widths_[group]->first,
         .max_width = widths_[group]->second});
}

void PatternReader::add_named_reference(std::string_view reference) {
    add_reference(group_named(reference.substr(4, reference.size() - 5)), reference);
}

void PatternReader::add_call(std::string_view call) {
    add({.kind = Regex::Kind::call, .group = calls_.size(), .max_width = unbounded});
    calls_.push_back(call);
}

// A call may come before its group, so this waits for the end of the pattern.
void PatternReader::resolve_calls() {
    std::vector<std::size_t> groups;
    for (const std::string_view call : calls_) {
        const std::string_view target = call.substr(2, call.size() - 3);
        std::size_t group = 0;
        if (target[0] == '&' || target[0] == 'P') {
            const auto named = pattern.group_names.find(target.substr(target[0] == '&' ? 1 : 2));
            group = named != pattern.group_names.end() ? named->second : unbounded;
        } else if (target != "R") {
            group = repeat_count(target, 0);
        }
        if (group > pattern.group_count) throw Unreadable{call, "there is no such group"};
        groups.push_back(group);
    }
    for_each_node(pattern.root, [&](Regex& node) {
        if (node.kind == Regex::Kind::call) node.group = groups[node.group];
    });
    if (const auto reason = boost_reason(pattern.root))
        throw Unreadable{calls_[0], "a pattern with a call cannot also have " + *reason};
    if (const auto endless = settle_calls(pattern)) {
        const auto index = std::ranges::find(groups, endless->group) - groups.begin();
        throw Unreadable{calls_[static_cast<std::size_t>(index)], std::string(endless->problem)};
    }
}

void PatternReader::finish(std::string_view /*end*/) {
    if (open_.size() > 1) {
        throw Unreadable{open_.back().opening,
                         "this group is never closed: for the character, write \\("};
    }
    if (highest_tested_.first > pattern.group_count)
        throw Unreadable{highest_tested_.second, "there is no such group"};
    const bool is_longest = flags().longest;
    pattern.root = close();
    if (is_longest) settle_lookaheads(pattern);
    if (!calls_.empty()) resolve_calls();
    find_delimiter(pattern);
    const auto reason = boost_reason(pattern.root);
    if (is_longest && reason && !lazy_repeat_.empty()) {
        throw Unreadable{
            lazy_repeat_,
            "under the flag `longest`, no repeat can be lazy in a pattern that has " + *reason};
    }
}

}  // namespace plyx::detail
