// A JSON value. Neither printing nor destroying one recurses, so any depth is safe.
#pragma once

#include <iosfwd>
#include <string>
#include <variant>
#include <vector>

struct Value {
    struct Member;
    using Array = std::vector<Value>;
    using Object = std::vector<Member>;  // in the order of the text, with any repeated names
    using Data = std::variant<std::nullptr_t, bool, double, std::string, Array, Object>;

    explicit Value(Data given);
    Value(Value&&) noexcept;
    ~Value();

    Data data;
};

struct Value::Member {
    std::string name;
    Value value;
};

// As JSON with no white space.
std::ostream& operator<<(std::ostream& out, const Value& root);
