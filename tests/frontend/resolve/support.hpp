// Short ways to ask what a grammar's text builds to.
#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "common/language.hpp"

namespace plyx::test {

inline std::vector<Diagnostic> warnings_of(const std::string& file) {
    return spec_of(file).build_tree().warnings();
}

inline std::vector<Diagnostic> refusal_of(const std::string& file) {
    return errors_of([&] { spec_of(file).build_tree(); });
}

inline std::string tree_of(const std::string& file, std::string_view input) {
    return shape_of(spec_of(file).build_tree().parse(std::string(input)));
}

inline std::string printed(const Tree& tree) {
    std::ostringstream text;
    text << tree;
    return text.str();
}

}  // namespace plyx::test
