// The only use of Boost.Regex: it runs the patterns that need backtracking.
#include <cstddef>

namespace {
// Boost reads this at the start of each match.
thread_local std::ptrdiff_t boost_step_limit = 0;
}  // namespace

// Boost takes its limits only as macros. Its blocks of memory are 4 KiB each.
#define BOOST_REGEX_MAX_STATE_COUNT boost_step_limit
#define BOOST_REGEX_MAX_BLOCKS (512 * 1024)

#include <algorithm>
#include <boost/regex/icu.hpp>
#include <cstdint>
#include <iterator>
#include <stdexcept>
#include <utility>
#include <vector>

#include "runtime/patterns/backtracker.hpp"
#include "support/text/cancel.hpp"

namespace plyx::detail {
namespace {

// The text of one match, and the steps that Boost takes over it. Boost's own count of steps leaves
// out the characters that a backreference or a simple repeat passes over.
struct CountedText {
    void count_step(std::size_t offset) const {
        if (budget != nullptr && !budget->spend(1, begin, offset))
            throw std::runtime_error("too many steps");
    }

    Subject subject;
    std::size_t begin;
    BacktrackingBudget* budget;
};

// Boost's own iterator over UTF-8 throws on invalid bytes, and knows nothing of the flag `bytes`.
struct CharacterIterator {
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = UChar32;
    using difference_type = std::ptrdiff_t;
    using pointer = const UChar32*;
    using reference = UChar32;

    UChar32 operator*() const {
        const char32_t character = text->subject.at(offset).value;
        return character == final_newline ? '\n' : static_cast<UChar32>(character);
    }
    CharacterIterator& operator++() {
        offset += text->subject.at(offset).size;
        if (offset == text->subject.text.size()) text->subject.meet_end();
        text->count_step(offset);
        return *this;
    }
    CharacterIterator& operator--() {
        if (offset <= text->subject.first) throw std::runtime_error("the text before is gone");
        offset -= text->subject.before(offset).size;
        text->count_step(offset);
        return *this;
    }
    CharacterIterator operator++(int) { return std::exchange(*this, ++CharacterIterator(*this)); }
    CharacterIterator operator--(int) { return std::exchange(*this, --CharacterIterator(*this)); }
    bool operator==(const CharacterIterator& other) const { return offset == other.offset; }

    CountedText* text = nullptr;
    std::size_t offset = 0;
};

using MatchResults = boost::match_results<CharacterIterator>;

}  // namespace
}  // namespace plyx::detail

// Boost calls this for each way to match under `match_posix`. Its own version compares them by
// walking over both, which makes `(x)\1[a-z]*` quadratic. Among the longest, this keeps the first,
// as the DFA does.
template <>
void plyx::detail::MatchResults::maybe_assign(const match_results& other) {
    if (m_is_singular || !(*this)[0].matched || other[0].second.offset > (*this)[0].second.offset)
        *this = other;
}

namespace plyx::detail {
namespace {

// Boost's own limit for one match also counts the steps that move over no character. It is enough
// for a token of 10 MB, and ends a pattern that explodes within seconds.
std::ptrdiff_t steps_for(std::size_t bytes_left) {
    return static_cast<std::ptrdiff_t>(100'000'000 +
                                       20 * std::min<std::size_t>(bytes_left, 10'000'000));
}

// Only a backreference ignores case here. Python compares lower cases, and later versions of Boost
// would compare folded ones.
struct LowerCaseTraits : boost::icu_regex_traits {
    static UChar32 translate_nocase(UChar32 character) { return u_tolower(character); }
    static UChar32 translate(UChar32 character, bool ignores_case) {
        return ignores_case ? translate_nocase(character) : character;
    }
};

class BoostBacktracker final : public Backtracker {
public:
    // Throws std::runtime_error if Boost refuses the pattern.
    explicit BoostBacktracker(const std::vector<UChar32>& pattern)
        : regex_(pattern.data(), pattern.data() + pattern.size()) {}

    std::optional<Groups> match(Subject subject, std::size_t begin, bool longest,
                                BacktrackingBudget* budget) const override;

private:
    boost::basic_regex<UChar32, LowerCaseTraits> regex_;
};

std::optional<Groups> BoostBacktracker::match(Subject subject, std::size_t begin, bool longest,
                                              BacktrackingBudget* budget) const {
    MatchResults results;
    CountedText text{subject, begin, budget};
    const auto at = [&](std::size_t offset) { return CharacterIterator{&text, offset}; };
    boost_step_limit = steps_for(subject.text.size() - begin);
    try {
        if (!boost::regex_search(
                at(begin), at(subject.text.size()), results, regex_,
                boost::match_continuous | (longest ? boost::match_posix : boost::match_default),
                at(subject.start))) {
            return Groups();
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
    Groups groups;
    for (const auto& group : results) {
        groups.push_back(group.matched
                             ? std::optional(Span{group.first.offset, group.second.offset})
                             : std::nullopt);
    }
    return groups;
}

}  // namespace

std::unique_ptr<const Backtracker> boost_backtracker(std::string_view pattern) {
    try {
        return std::make_unique<BoostBacktracker>(
            std::vector<UChar32>(pattern.begin(), pattern.end()));
    } catch (const std::runtime_error&) {
        return nullptr;
    }
}

}  // namespace plyx::detail
