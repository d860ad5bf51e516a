// A flex file, as it was written.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "support/text/place.hpp"
#include "tools/flex/expression.hpp"
#include "tools/flex/options.hpp"

namespace plyx::detail::flex {

struct Condition {
    std::string_view name;
    bool is_exclusive = false;
};

using Conditions = std::set<std::size_t>;  // indexes; INITIAL is 0

struct NamedPattern {
    std::string_view name;
    std::string_view text;
    Tree tree = {};  // null unless a rule refers to it
};

struct Rule {
    Conditions conditions;           // all in which it is active
    std::optional<Pattern> pattern;  // none for `<<EOF>>`
    std::string_view text;           // of its pattern
    std::string_view action = {};
    bool shares_next_action = false;  // `|`
};

// Every `string_view` in a Scanner points into the text of its `file`.
struct Scanner {
    Place file;
    Options options;
    std::vector<Condition> conditions = {{"INITIAL"}};
    std::vector<NamedPattern> definitions;
    std::vector<Rule> rules;
    std::vector<Place> comments;               // those outside its code, in order
    std::vector<std::string_view> code;        // outside the section of rules
    std::vector<std::string_view> entry_code;  // runs at each call of `yylex`
};

// Reports what flex refuses. `ignores_case` is flex's flag `-i`.
Scanner read_flex_file(const Source& source, bool ignores_case, Diagnostics& diagnostics);

}  // namespace plyx::detail::flex
