// Text templates, in a small part of Mustache's notation.
#pragma once

#include <map>
#include <plyx/plyx.hpp>
#include <string>
#include <vector>

namespace cwrap {

struct Fields {
    // For `{{name}}`.
    std::map<std::string, std::string> texts;
    // For `{{#name}}once for each item{{/name}}` and `{{^name}}if there is none{{/name}}`.
    std::map<std::string, std::vector<Fields>> lists;
};

// A list that is only there to be tested.
inline std::vector<Fields> flag(bool is_set) {
    return std::vector<Fields>(is_set ? 1 : 0);
}

class Template {
public:
    // Throws ParseError for a fault of syntax, or a name that `sample` does not have.
    Template(const plyx::Source& source, const Fields& sample);

    std::string fill(const Fields& fields) const;

private:
    plyx::Tree tree_;
};

}  // namespace cwrap
