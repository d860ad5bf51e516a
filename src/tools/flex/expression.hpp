// A flex pattern, as a tree over sets of bytes, and what can be asked of one.
#pragma once

#include <bitset>
#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace plyx::detail::flex {

using ByteSet = std::bitset<256>;

ByteSet byte_range(std::size_t first, std::size_t last);
ByteSet single_byte(char byte);
ByteSet in_both_cases(const ByteSet& set);
std::string bytes_of(const ByteSet& set);

constexpr std::size_t no_maximum = std::numeric_limits<std::size_t>::max();

struct Expression;
using Tree = std::shared_ptr<const Expression>;  // the uses of a definition share its tree

struct Expression {
    // A `reference` (`{NAME}`) and a `case_group` (`(?i:...)`) match just what their one part does.
    // They are kept so that the new pattern can be written the way that the old one was.
    enum class Kind { set, sequence, choice, repeat, reference, case_group };

    Kind kind = Kind::sequence;
    std::vector<Tree> parts = {};
    ByteSet set = {};
    std::size_t min = 1, max = 1;  // of a repeat
    std::string name = {};         // of a reference
    bool ignores_case = false;     // of a case group

    // `make_tree` derives the rest.
    std::size_t size = 1;  // with its references written out
    std::size_t depth = 1;
    bool matches_empty = false;
    ByteSet first = {};  // the bytes that a match can start with
    ByteSet alone = {};  // the bytes that are a whole match
};

Tree make_tree(Expression expression);
Tree set_tree(const ByteSet& set);

struct Pattern {
    Tree body;
    Tree context;  // what must follow, from `/` or `$`; may be null
    bool at_line_start = false;

    bool is_plain() const { return !context && !at_line_start; }
};

// A fixed text, which may match in either case.
struct Literal {
    std::string text;
    bool ignores_case = false;
};

// Returns the text of a pattern that matches only one.
std::optional<Literal> literal_of(const Tree& tree);
// Whether the pattern, with its trailing context, matches the literal in any case that it allows.
bool can_match(const Pattern& pattern, const Literal& literal);
// Returns all the texts that a pattern matches, if there are at most a few hundred.
std::optional<std::set<std::string>> texts_of(const Tree& tree);

}  // namespace plyx::detail::flex
