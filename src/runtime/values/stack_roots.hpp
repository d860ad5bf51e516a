// Tells a stream which of its text it must keep, because an action may yet read it through a symbol
// on the parser's stack.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/input/live_text.hpp"
#include "runtime/parser/driver.hpp"

namespace plyx::detail {

// Whether values of the type point into the input. Null stands for `void`.
inline bool points_into_text(const ValueType* type) {
    return type != nullptr && type->holds_view;
}

class StackRoots {
public:
    // The driver must outlive it.
    explicit StackRoots(Driver& driver);

    // Call this only while the driver waits for a token.
    void mark(LiveText& live) const;

private:
    void add_symbol(std::size_t depth, LiveText& live) const;

    Driver& driver_;
    std::vector<NonterminalId> viewing_;  // The nonterminals whose values point into the text.
};

}  // namespace plyx::detail
