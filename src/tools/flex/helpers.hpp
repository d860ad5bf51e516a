// The macros and functions that a flex file defines for its actions.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/flex/c_tokens.hpp"
#include "tools/flex/scanner.hpp"

namespace plyx::detail::flex {

// A macro or a function.
struct Helper {
    std::string_view name;        // where the file defines it
    bool has_parameters = false;  // true for `F()` too
    CTokens parameters = {};
    CTokens body = {};
    // False if it is defined under `#if`, or in several ways. `body` then has all the definitions.
    bool is_certain = true;
};

class Helpers {
public:
    explicit Helpers(const Scanner& scanner);

    // Replaces the macros that stand for code. A macro that only names a value stays, and so does
    // one that is not certain.
    CTokens expand(CSpan tokens) const;
    const Helper* macro(std::string_view name) const;
    const Helper* function(std::string_view name) const;
    const std::map<std::string_view, Helper>& functions() const { return functions_; }
    // Returns the tokens, and then the body of each helper that they can reach.
    CTokens with_all_reached(CSpan tokens, bool only_macros = false) const;
    // Whether the file declares a variable of this name, or assigns to it.
    bool is_variable(std::string_view name) const { return variables_.contains(name); }

private:
    void add_macro(std::string_view directive, bool is_conditional);
    void add_functions(CSpan code);
    void add_variables(CSpan code);
    CTokens pasted(CSpan tokens) const;
    void expand_into(CSpan tokens, CTokens& expanded, CTokens& open, std::size_t& steps) const;

    std::map<std::string_view, Helper> macros_, functions_;
    std::set<std::string_view> variables_;
    mutable std::set<std::string> pasted_names_;  // what `##` has made, for the tokens to view
};

// Returns `code` with an argument in place of each of the parameters.
CTokens with_arguments(CSpan code, CSpan parameters, const std::vector<CSpan>& arguments);

}  // namespace plyx::detail::flex
