// The macros and functions that a flex file defines for its actions.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "flex/c_tokens.hpp"
#include "flex/scanner.hpp"

namespace plyx::detail::flex {

struct Helper {
    bool has_parameters = false;  // even none, in parentheses
    CTokens parameters;
    CTokens body;
    bool is_certain = true;  // and not one of several definitions
};

class Helpers {
public:
    explicit Helpers(const Scanner& scanner);

    // With the macros that stand for code replaced. Those that only name a token stay.
    CTokens expand(CSpan tokens) const;
    const Helper* macro(std::string_view name) const;
    const Helper* function(std::string_view name) const;
    const std::map<std::string_view, Helper>& functions() const { return functions_; }
    // The tokens, then those of each helper that they can reach.
    CTokens with_all_reached(CSpan tokens) const;
    bool is_variable(std::string_view name) const { return variables_.contains(name); }

private:
    void add_macro(std::string_view directive);
    void add_functions(CSpan code);
    void add_variables(CSpan code);
    CTokens pasted(CSpan tokens) const;
    void expand_into(CSpan tokens, CTokens& expanded, CTokens& open, std::size_t& steps) const;

    std::map<std::string_view, Helper> macros_, functions_;
    std::set<std::string_view> variables_;
    mutable std::set<std::string> pasted_names_;  // what `##` has made, for the tokens to view
};

// `code`, with an argument in place of each of the parameters.
CTokens with_arguments(CSpan code, CSpan parameters, const std::vector<CSpan>& arguments);

}  // namespace plyx::detail::flex
