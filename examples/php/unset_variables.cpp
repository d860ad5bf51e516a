#include "unset_variables.hpp"

#include <set>
#include <string>

// This subset has no branches, so a program runs in the order in which its nodes are left.
std::vector<plyx::Diagnostic> find_unset_variables(const Node& program,
                                                   const plyx::Source& source) {
    std::vector<plyx::Diagnostic> warnings;
    std::set<std::string_view> known{""};  // a variable that a repair invented has no name
    const auto leave = [&](const Node& node, std::size_t /*depth*/) {
        if (node.is_leaf) return;
        if (node.label == "assign") known.insert(node.children[0].label);
        if (node.label != "var" || known.contains(node.children[0].label)) return;
        plyx::Diagnostic& warning = warnings.emplace_back(source.error(
            node.span, std::string(node.children[0].label) + " is read before it is set"));
        warning.severity = plyx::Severity::warning;
        warning.code = "unset";
    };
    walk(
        program, [](const Node&, std::size_t) {}, leave);
    return warnings;
}
