#include "compiler/regex/pattern.hpp"

#include <algorithm>

#include "model/tables/lexer_tables.hpp"

namespace plyx::detail {
namespace {

std::uint32_t saturated(std::uint64_t width) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(width, unbounded));
}

std::optional<CodeSet> one_neighbour(const Regex& body, bool behind) {
    if (body.kind == Regex::Kind::set) return with_final_newline(body.set);
    if (body.kind == Regex::Kind::peek && body.behind == behind) return body.set;
    if (body.kind != Regex::Kind::choice) return std::nullopt;
    CodeSet all;
    for (const Regex& part : body.parts) {
        const auto set = one_neighbour(part, behind);
        if (!set) return std::nullopt;
        all = all | *set;
    }
    return all;
}

}  // namespace

CodeSet with_final_newline(CodeSet set) {
    return set.contains('\n') ? set | CodeSet(final_newline) : std::move(set);
}

Regex set_regex(CodeSet set) {
    return {.kind = Regex::Kind::set, .set = std::move(set), .min_width = 1, .max_width = 1};
}

Regex peek_regex(CodeSet set, bool behind) {
    return {.kind = Regex::Kind::peek, .set = std::move(set), .behind = behind};
}

Regex compound_regex(Regex::Kind kind, std::vector<Regex> parts) {
    const bool is_either = kind == Regex::Kind::choice || kind == Regex::Kind::conditional;
    if (parts.size() == 1 && (kind == Regex::Kind::choice || kind == Regex::Kind::sequence))
        return std::move(parts[0]);
    Regex whole{.kind = kind, .parts = std::move(parts), .min_width = is_either ? unbounded : 0};
    for (const Regex& part : whole.parts) {
        whole.min_width = is_either ? std::min(whole.min_width, part.min_width)
                                    : saturated(std::uint64_t{whole.min_width} + part.min_width);
        whole.max_width = is_either ? std::max(whole.max_width, part.max_width)
                                    : saturated(std::uint64_t{whole.max_width} + part.max_width);
    }
    return whole;
}

Regex repeat_regex(Regex body, std::uint32_t min, std::uint32_t max, bool lazy) {
    Regex repeat{.kind = Regex::Kind::repeat,
                 .min = min,
                 .max = max,
                 .lazy = lazy,
                 .min_width = saturated(std::uint64_t{body.min_width} * min),
                 .max_width = saturated(std::uint64_t{body.max_width} * max)};
    repeat.parts.push_back(std::move(body));
    return repeat;
}

Regex lookaround_regex(Regex body, bool behind, bool negated) {
    if (const auto set = one_neighbour(body, behind)) {
        return peek_regex(negated ? set->complement(last_character) : *set, behind);
    }
    Regex look{.kind = Regex::Kind::lookaround, .behind = behind, .negated = negated};
    look.parts.push_back(std::move(body));
    return look;
}

Regex word_boundary_regex(const CodeSet& word, bool negated) {
    const CodeSet other = word.complement(last_character);
    const auto between = [](const CodeSet& before, const CodeSet& after) {
        return compound_regex(Regex::Kind::sequence,
                              {peek_regex(before, true), peek_regex(after, false)});
    };
    return compound_regex(Regex::Kind::choice, {between(word, negated ? word : other),
                                                between(other, negated ? other : word)});
}

bool needs_backtracking(const Regex& regex) {
    return regex.kind >= Regex::Kind::call || std::ranges::any_of(regex.parts, needs_backtracking);
}

std::optional<std::string> boost_reason(const Regex& regex) {
    if (regex.kind == Regex::Kind::backreference && regex.parts.empty()) return "a backreference";
    if (regex.kind == Regex::Kind::conditional) return "a conditional group";
    if (regex.kind == Regex::Kind::lookaround && regex.behind)
        return "a lookbehind that tests more than one character";
    for (const Regex& part : regex.parts) {
        if (auto reason = boost_reason(part)) return reason;
    }
    return std::nullopt;
}

}  // namespace plyx::detail
