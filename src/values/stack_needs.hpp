// What the symbols on a parser's stack may still ask of a stream's text.
#pragma once

#include <cstddef>
#include <vector>

#include "input/text_needs.hpp"
#include "parse/driver.hpp"

namespace plyx::detail {

// Whether it is a Token or a `string_view`, or a vector, option, tuple or Located of one.
bool holds_view(const ValueType* type);

class StackNeeds {
public:
    // The driver must outlive it.
    explicit StackNeeds(Driver& driver);

    // For when the driver waits for a token.
    void add_to(TextNeeds& needs) const;

private:
    void add_symbol(std::size_t depth, TextNeeds& needs) const;

    Driver& driver_;
    std::vector<NonterminalId> viewing_;  // those whose values point into the text
};

}  // namespace plyx::detail
