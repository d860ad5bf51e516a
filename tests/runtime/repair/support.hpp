// What the tests of repairs and of trivia share.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <plyx/plyx.hpp>
#include <string>
#include <utility>
#include <vector>

namespace repair_test {

inline const plyx::Options repairing{.repair = true};

inline plyx::Spec load(const std::string& grammar) {
    return plyx::Spec::load(plyx::Source("test.plyx", grammar));
}

inline std::string edited(std::string text, const std::vector<plyx::Diagnostic>& errors) {
    std::vector<plyx::Edit> edits;
    const auto place = [](const plyx::Edit& edit) {
        return std::pair(edit.span.begin, edit.span.end);
    };
    for (const auto& error : errors) {
        CHECK(std::ranges::is_sorted(error.edits, {}, place));
        edits.insert(edits.end(), error.edits.begin(), error.edits.end());
    }
    std::ranges::stable_sort(edits, {}, place);
    for (std::size_t unedited = text.size(); !edits.empty(); edits.pop_back()) {
        CHECK(edits.back().span.end <= std::exchange(unedited, edits.back().span.begin));
        text.replace(edits.back().span.begin, edits.back().span.size(), edits.back().text);
    }
    return text;
}

// The symbols and labels of a tree, without its texts and its trivia.
inline std::string shape(plyx::Tree::Node node) {
    std::string text = std::string(node.label()) + node.symbol() + '(';
    for (const plyx::Tree::Node child : node.children()) {
        if (!child.is_trivia()) text += shape(child);
    }
    return text + ')';
}

// Whether the leaves of each reading hold each byte of the node once, and in order.
inline bool spells(plyx::Tree::Node node) {
    if (node.size() == 0) return node.is_token() || node.text().empty();
    std::string text;
    for (const plyx::Tree::Node child : node.children()) {
        if (!spells(child) || (node.is_ambiguous() && child.text() != node.text())) return false;
        text += child.text();
    }
    return node.is_ambiguous() || text == node.text();
}

inline bool spells(const plyx::Tree& tree) {
    return tree.root().text() == tree.source().text() && spells(tree.root());
}

}  // namespace repair_test
