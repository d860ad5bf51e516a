// What a Python file defines, and what it calls.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace pyoutline {

inline std::string join(const std::string& scope, const std::string& name) {
    return scope.empty() ? name : scope + '.' + name;
}

struct Definition {
    bool is_class = false;
    std::string name;
    std::string scope;  // the full name of the definition around it; empty in the module
    std::size_t line = 0;
    std::vector<std::string> items;  // a class's bases, or a function's parameters

    std::string full_name() const { return join(scope, name); }
};

struct Call {
    std::string scope;
    std::string callee;  // as written: `print`, `self.close`, `os.path.join`
};

struct Outline {
    std::vector<Definition> definitions;  // in source order
    std::vector<Call> calls;
};

}  // namespace pyoutline
