// Reads C's inside-out declarators.
#pragma once

#include <cstddef>
#include <optional>
#include <plyx/plyx.hpp>
#include <string>
#include <string_view>

#include "nodes.hpp"

namespace cwrap {

// The specifiers and one declarator: `int *f(void)`, `char *argv[]`, `void (*)(int)` or `long`.
class Declarator {
public:
    Declarator(Node specifiers, std::optional<Node> declarator);
    // From a `parameter` node.
    explicit Declarator(Node parameter);

    // Empty if it declares none.
    std::string_view name() const { return name_ ? name_->text() : ""; }
    // Where the name stands, or would.
    std::size_t offset() const { return core_.begin; }
    // The `pointer`, `array` or `parameters` that binds to the name first, and so says what it is.
    std::optional<Node> nearest() const { return nearest_; }
    // The name that is the whole type, as in `size_t n` or `typeof(puts) f`; or else empty.
    std::string_view type_name() const;

    // Each is on one line, with no storage class and no attribute.
    std::string type() const { return spell("", std::nullopt); }
    std::string declaration(const std::string& name) const { return spell(name, std::nullopt); }
    // Of a function: the type that is left when its parameters are taken away.
    std::string result_type() const { return spell("", nearest_); }

private:
    std::string spell(const std::string& name, std::optional<Node> omitted) const;

    Node specifiers_;
    std::optional<Node> declarator_;
    std::optional<Node> name_;
    std::optional<Node> nearest_;
    // The name with the brackets that hold nothing else; or the empty span where it would stand.
    plyx::Span core_;
};

}  // namespace cwrap
