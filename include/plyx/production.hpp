// PLY's `p`: the symbols of a rule, for one action that serves several alternatives.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "plyx/detail/access.hpp"
#include "plyx/detail/describe.hpp"
#include "plyx/token.hpp"

namespace plyx {

// Valid during the action. A wrong index or type throws a GrammarError that names the rule.
class Production {
public:
    // One symbol, or one group, option or repetition.
    class Item {
    public:
        // Whether it is a terminal; `error` is one.
        bool is_token() const { return operand_.is_terminal(); }
        // The symbol's name; for EBNF, an empty string.
        const std::string& symbol() const { return operand_.symbol(); }
        // The part of the input that it covers.
        std::string_view text() const { return operand_.text(); }
        Span span() const { return operand_.span(); }

        // Moves the value out, as any type that a typed action could take here.
        template <class T>
        T take() const {
            operand_.require(*detail::type_of<T>());
            return detail::take<T>(operand_);
        }

    private:
        friend class Production;
        explicit Item(detail::Operand operand) : operand_(operand) {}

        detail::Operand operand_;
    };

    // The number of items on the right-hand side, as it is written.
    std::size_t size() const;
    // `p[1]` is the first.
    Item operator[](std::size_t index) const;
    // The name of the left-hand side.
    const std::string& symbol() const;
    Span span() const;

private:
    friend struct detail::Access;
    Production(detail::Frame& frame, const detail::Rule& rule, detail::Slot* first)
        : frame_(&frame), rule_(&rule), first_(first) {}

    detail::Frame* frame_;
    const detail::Rule* rule_;
    detail::Slot* first_;
};

}  // namespace plyx
