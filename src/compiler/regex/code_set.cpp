#include "compiler/regex/code_set.hpp"

#include <algorithm>

namespace plyx::detail {

CodeSet::CodeSet(std::vector<Range> ranges) {
    std::ranges::stable_sort(ranges, {}, &Range::first);
    for (const Range range : ranges) {
        if (!ranges_.empty() && range.first <= ranges_.back().last + 1) {
            ranges_.back().last = std::max(ranges_.back().last, range.last);
        } else {
            ranges_.push_back(range);
        }
    }
}

bool CodeSet::contains(char32_t character) const {
    const auto range = std::ranges::lower_bound(ranges_, character, {}, &Range::last);
    return range != ranges_.end() && range->first <= character;
}

CodeSet CodeSet::complement(char32_t last) const {
    CodeSet others;
    char32_t next = 0;
    for (const Range range : ranges_) {
        if (range.first > last) break;
        if (range.first > next) others.ranges_.push_back({next, range.first - 1});
        next = range.last + 1;
    }
    if (next <= last) others.ranges_.push_back({next, last});
    return others;
}

CodeSet CodeSet::operator|(const CodeSet& other) const {
    std::vector<Range> all = ranges_;
    all.insert(all.end(), other.ranges_.begin(), other.ranges_.end());
    return CodeSet(std::move(all));
}

}  // namespace plyx::detail
