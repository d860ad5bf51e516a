#include "declarator.hpp"

#include <utility>

#include "nodes.hpp"

namespace cwrap {
namespace {

// Joins tokens with the spaces of the usual style: `const char *const argv[]`, `int (*)(int)`.
void append(std::string& text, std::string_view token) {
    if (token.empty()) return;
    const auto is_in = [](char c, std::string_view set) { return set.find(c) != set.npos; };
    const bool is_tight = text.empty() || is_in(text.back(), "*([") ||
                          is_in(token.front(), "[]),;") || (text.back() == ')' && token == "(");
    if (!is_tight) text += ' ';
    text += token;
}

}  // namespace

Declarator::Declarator(Node parameter)
    : Declarator(parameter[0], child(parameter, "declarator", "abstract")) {}

Declarator::Declarator(Node specifiers, std::optional<Node> declarator)
    : specifiers_(specifiers), declarator_(declarator) {
    core_ = {specifiers.span().end, specifiers.span().end};
    // Each level is `pointer* core suffix*`, and its core is the name or the next level in
    // brackets.
    for (auto level = declarator; level; level = child(*level, "declarator", "abstract")) {
        name_ = child(*level, "NAME");
        std::optional<Node> pointer;
        std::optional<Node> suffix;
        for (const Node part : level->children()) {
            if (is(part, "pointer")) pointer = part;
            if (is(part, "array", "parameters") && !suffix) suffix = part;
        }
        if (suffix || pointer) nearest_ = suffix ? suffix : pointer;
        if (suffix || pointer || level == declarator) {
            core_ = {pointer ? pointer->span().end : level->span().begin,
                     suffix ? suffix->span().begin : level->span().end};
        }
    }
}

std::string_view Declarator::type_name() const {
    if (nearest_) return {};
    if (const auto name = child(specifiers_, "NAME", "'void'")) return name->text();
    const auto type_of = child(specifiers_, "typeof");
    return type_of ? (*type_of)[2].text() : "";
}

std::string Declarator::spell(const std::string& name, std::optional<Node> omitted) const {
    std::string text;
    bool is_named = false;
    const auto add = [&](Node node) {
        if (node == omitted || is(node, "storage", "attribute", "EXTENSION")) return false;
        if (!node.is_token()) return true;
        const std::size_t offset = node.span().begin;
        if (offset >= core_.begin && !std::exchange(is_named, true)) append(text, name);
        if (offset < core_.begin || offset >= core_.end) append(text, node.text());
        return false;
    };
    specifiers_.walk(add);
    if (declarator_) declarator_->walk(add);
    if (!is_named) append(text, name);
    return text;
}

}  // namespace cwrap
