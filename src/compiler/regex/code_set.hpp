// A set of characters, as sorted ranges.
#pragma once

#include <compare>
#include <vector>

namespace plyx::detail {

constexpr char32_t last_code_point = 0x10FFFF;

class CodeSet {
public:
    struct Range {
        char32_t first;
        char32_t last;

        friend auto operator<=>(const Range&, const Range&) = default;
    };

    CodeSet() = default;
    explicit CodeSet(char32_t character) : ranges_{{character, character}} {}
    // The ranges may overlap, and come in any order.
    explicit CodeSet(std::vector<Range> ranges);

    const std::vector<Range>& ranges() const { return ranges_; }
    bool contains(char32_t character) const;
    // The characters from 0 to `last` that are not in the set.
    CodeSet complement(char32_t last = last_code_point) const;
    CodeSet operator|(const CodeSet& other) const;

    friend auto operator<=>(const CodeSet&, const CodeSet&) = default;

private:
    std::vector<Range> ranges_;  // they neither overlap nor touch
};

}  // namespace plyx::detail
