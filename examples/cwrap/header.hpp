// What a C header declares at file scope.
#pragma once

#include <plyx/plyx.hpp>
#include <string>
#include <vector>

namespace cwrap {

struct Parameter {
    std::string name;         // made up, if the header gives none
    std::string type;         // `void (*)(int)`
    std::string declaration;  // `void (*handler)(int)`
};

struct Function {
    std::string name;
    std::string result;
    bool returns_value = true;
    std::vector<Parameter> parameters;
    bool is_variadic = false;
};

struct Typedef {
    std::string name;
    std::string type;
};

// Each name stands once, where it is first declared.
struct Header {
    std::vector<Function> functions;
    std::vector<Typedef> typedefs;
};

// Throws ParseError.
Header read_header(const plyx::Parser<plyx::Tree>& parser, const plyx::Source& source);

}  // namespace cwrap
