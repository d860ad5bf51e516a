#include "regex/backtracker.hpp"

#include <boost/regex/icu.hpp>
#include <iterator>

#include "regex/boost_pattern.hpp"

namespace plyx::detail {
namespace {

// Boost's own iterator throws on invalid UTF-8, and knows nothing of the flag `bytes`.
struct CharacterIterator {
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = UChar32;
    using difference_type = std::ptrdiff_t;
    using pointer = const UChar32*;
    using reference = UChar32;

    UChar32 operator*() const {
        const char32_t character = subject->at(offset).value;
        return character == final_newline ? '\n' : static_cast<UChar32>(character);
    }
    CharacterIterator& operator++() {
        offset += subject->at(offset).size;
        return *this;
    }
    CharacterIterator& operator--() {
        offset -= subject->before(offset).size;
        return *this;
    }
    CharacterIterator operator++(int) { return std::exchange(*this, ++CharacterIterator(*this)); }
    CharacterIterator operator--(int) { return std::exchange(*this, --CharacterIterator(*this)); }
    bool operator==(const CharacterIterator& other) const { return offset == other.offset; }

    const Subject* subject = nullptr;
    std::size_t offset = 0;
};

}  // namespace

struct Backtracker::Compiled {
    boost::u32regex regex;
};

Backtracker::Backtracker(const Regex& regex) {
    const std::string ascii = boost_pattern(regex);
    const std::vector<UChar32> text(ascii.begin(), ascii.end());
    compiled_ = std::make_unique<Compiled>(
        Compiled{boost::u32regex(text.data(), text.data() + text.size())});
}

Backtracker::~Backtracker() = default;

std::optional<Groups> Backtracker::match(Subject subject, std::size_t begin) const {
    boost::match_results<CharacterIterator> results;
    const auto at = [&](std::size_t offset) { return CharacterIterator{&subject, offset}; };
    try {
        if (!boost::regex_search(at(begin), at(subject.text.size()), results, compiled_->regex,
                                 boost::match_continuous, at(0))) {
            return Groups();
        }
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

}  // namespace plyx::detail
