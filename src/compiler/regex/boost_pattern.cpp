#include "compiler/regex/boost_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {
namespace {

constexpr const char* never_matches = "(?!)";

std::string spell_ranges(const CodeSet& set) {
    std::string text;
    for (const auto [first, last] : set.ranges()) {
        text += fmt::format("\\x{{{:x}}}-\\x{{{:x}}}", std::uint32_t{first}, std::uint32_t{last});
    }
    return text;
}

// Boost ends a range's bound at NUL, so a set with NUL is written as its complement.
std::string spell_set(const CodeSet& set) {
    const CodeSet others = set.complement(invalid_bytes);
    if (others.ranges().empty()) return "(?s:.)";
    if (set.contains(0)) return "[^" + spell_ranges(others) + ']';
    const CodeSet members = others.complement(invalid_bytes);
    return members.ranges().empty() ? "[^\\x{0}-\\x{110000}]" : '[' + spell_ranges(members) + ']';
}

std::string spell_peek(const Regex& peek) {
    const std::string edge = !peek.set.contains(text_edge) ? "" : peek.behind ? "|\\A" : "|\\z";
    if (peek.behind) return fmt::format("(?:(?<={}){})", spell_set(peek.set), edge);
    const bool final_differs = peek.set.contains(final_newline) != peek.set.contains('\n');
    if (!final_differs) return fmt::format("(?={}{})", spell_set(peek.set), edge);
    if (peek.set.contains('\n'))
        return fmt::format("(?!\\n\\z)(?={}{})", spell_set(peek.set), edge);
    return fmt::format("(?={}{}|\\n\\z)", spell_set(peek.set), edge);
}

bool has_captures(const Regex& regex) {
    return regex.kind == Regex::Kind::capture || std::ranges::any_of(regex.parts, has_captures);
}

// Whether a counted repeat must be written out as copies of its body. Boost cannot tell the width
// of a repeat in a lookbehind, and it stops counting at an iteration that matches nothing.
bool unrolls(const Regex& repeat, bool is_behind) {
    return is_behind || (repeat.parts[0].min_width == 0 && !has_captures(repeat.parts[0]));
}

class BoostPrinter {
public:
    std::string spell(const Regex& regex) {
        switch (regex.kind) {
            case Regex::Kind::sequence:
                return joined(regex, "");
            case Regex::Kind::choice:
                return "(?:" + joined(regex, "|") + ')';
            case Regex::Kind::set:
                return spell_set(regex.set);
            case Regex::Kind::peek:
                return spell_peek(regex);
            case Regex::Kind::repeat:
                return spell_repeat(regex);
            case Regex::Kind::capture:
                return (drops_captures_ ? "(?:" : "(") + joined(regex, "") + ')';
            case Regex::Kind::atomic:
                return "(?>" + inside(regex) + ')';
            case Regex::Kind::trailing_context:
            case Regex::Kind::lookaround:
                return spell_lookaround(regex);
            case Regex::Kind::backreference:
                return fmt::format("(?{}:\\g{{{}}})", regex.ignorecase ? "i" : "", regex.group);
            case Regex::Kind::call:  // The reader refuses this in a pattern that needs Boost.
            case Regex::Kind::conditional:
                break;
        }
        return fmt::format("(?({}){})", regex.group, joined(regex, "|"));
    }

private:
    std::string joined(const Regex& regex, const char* separator) {
        std::string text;
        for (const Regex& part : regex.parts)
            text += (&part == regex.parts.data() ? "" : separator) + spell(part);
        return text;
    }

    // Boost refuses an assertion with nothing in it.
    std::string inside(const Regex& regex) { return "(?:" + joined(regex, "") + ')'; }

    std::string spell_lookaround(const Regex& look) {
        const bool was_behind = std::exchange(is_behind_, look.behind);
        const std::string body = inside(look);
        is_behind_ = was_behind;
        return fmt::format("(?{}{}{})", look.behind ? "<" : "", look.negated ? '!' : '=', body);
    }

    std::string spell_repeat(const Regex& repeat) {
        const Regex& body = repeat.parts[0];
        const bool is_set = body.kind == Regex::Kind::set;
        std::string text;
        std::uint32_t min = repeat.min;
        std::uint32_t max = repeat.max;
        const bool dropped = std::exchange(drops_captures_, true);
        for (; min > 1 && unrolls(repeat, is_behind_); --min) {
            text += spell(body);
            if (max != unbounded) --max;
        }
        drops_captures_ = dropped;
        text += is_set ? spell(body) : inside(repeat);
        if (min == 1 && (max == 1 || is_behind_)) return text;
        if (is_behind_ && min == 0) return fmt::format("(?:(?={}{})|)", never_matches, text);
        return fmt::format("{}{{{},{}}}{}", text, min, max == unbounded ? "" : std::to_string(max),
                           repeat.lazy ? "?" : "");
    }

    bool is_behind_ = false;
    bool drops_captures_ = false;  // in all copies of an unrolled body but the last
};

struct BoostCost {
    double size;
    double paths;  // Boost follows every path through a lookbehind to find its width
};

BoostCost cost_of(const Regex& regex, bool is_behind) {
    using Kind = Regex::Kind;
    constexpr double ranges_per_part = 16;
    const bool is_either = regex.kind == Kind::choice || regex.kind == Kind::conditional;
    if (regex.kind == Kind::lookaround) is_behind = regex.behind;
    BoostCost cost{1 + static_cast<double>(regex.set.ranges().size()) / ranges_per_part,
                   is_either ? 0.0 : 1.0};
    for (const Regex& part : regex.parts) {
        const auto [size, paths] = cost_of(part, is_behind);
        cost = {cost.size + size, is_either ? cost.paths + paths : cost.paths * paths};
    }
    if (regex.kind == Kind::peek && regex.behind && regex.set.contains(text_edge)) cost.paths = 2;
    if (regex.kind == Kind::lookaround) return {cost.size + (is_behind ? cost.paths : 0), 1};
    if (regex.kind != Kind::repeat || !unrolls(regex, is_behind)) return cost;
    const double copies = std::max(regex.min, 1U);
    return {cost.size * copies, regex.min == 0 ? 2 : std::pow(cost.paths, copies)};
}

}  // namespace

std::string boost_pattern(const Regex& regex) {
    return BoostPrinter().spell(regex);
}

double boost_cost(const Regex& regex) {
    return cost_of(regex, false).size;
}

}  // namespace plyx::detail
