#include "fields.hpp"

#include <string>
#include <vector>

namespace cwrap {
namespace {

std::string join(const std::vector<Parameter>& parameters, std::string Parameter::*part) {
    std::string text;
    for (const Parameter& parameter : parameters)
        text += (text.empty() ? "" : ", ") + parameter.*part;
    return text;
}

// A type such as `void (*)(int)` cannot stand before a name as it is.
std::string as_prefix(const std::string& type) {
    return type.ends_with(')') || type.ends_with(']') ? "__typeof__(" + type + ")" : type;
}

Fields fields_of(const Function& function) {
    std::string list = join(function.parameters, &Parameter::declaration);
    if (function.is_variadic) list += ", ...";

    std::vector<Fields> parameters;
    for (const Parameter& parameter : function.parameters) {
        parameters.push_back({.texts = {{"name", parameter.name},
                                        {"type", parameter.type},
                                        {"declaration", parameter.declaration}},
                              .lists = {{"first", flag(parameters.empty())}}});
    }
    return {.texts = {{"name", function.name},
                      {"result", as_prefix(function.result)},
                      {"parameter_list", list.empty() ? "void" : list},
                      {"arguments", join(function.parameters, &Parameter::name)}},
            .lists = {{"parameters", parameters},
                      {"returns", flag(function.returns_value)},
                      {"variadic", flag(function.is_variadic)}}};
}

}  // namespace

Fields fields_of(const Header& header) {
    Fields fields;
    std::vector<Fields>& functions = fields.lists["functions"];
    for (const Function& function : header.functions) functions.push_back(fields_of(function));
    std::vector<Fields>& typedefs = fields.lists["typedefs"];
    for (const auto& [name, type] : header.typedefs) {
        typedefs.push_back({.texts = {{"name", name}, {"type", type}}});
    }
    return fields;
}

}  // namespace cwrap
