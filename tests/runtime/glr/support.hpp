// Grammars from text, and trees as short strings.
#pragma once

#include <plyx/plyx.hpp>
#include <string>

namespace glr_test {

// Blanks are ignored, and N is a number.
inline plyx::Parser<plyx::Tree> parser_for(const std::string& rules, bool raw = false,
                                           plyx::Algorithm algorithm = plyx::Algorithm::glr) {
    plyx::Spec spec;
    spec.algorithm(algorithm);
    spec.ignore(" \n");
    spec.token("N", "[0-9]+");
    spec.rule(rules);
    plyx::BuildOptions options;
    options.cache = false;
    options.raw_tree = raw;
    return spec.build_tree(options);
}

// `name(children)` for a node, `name{one | other}` for an ambiguity, `<name>` for an invented
// token.
inline std::string sketch(plyx::Tree::Node node) {
    if (node.is_invented()) return '<' + node.symbol() + '>';
    if (node.is_token()) return std::string(node.text());
    std::string children;
    for (const plyx::Tree::Node child : node.children()) {
        if (!children.empty()) children += node.is_ambiguous() ? " | " : " ";
        children += sketch(child);
    }
    return node.symbol() + (node.is_ambiguous() ? '{' + children + '}' : '(' + children + ')');
}

inline std::string parsed(const std::string& rules, const std::string& text,
                          const plyx::Options& options = {}) {
    return sketch(parser_for(rules).parse(text, options).root());
}

inline std::string repeated(const std::string& text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

}  // namespace glr_test
