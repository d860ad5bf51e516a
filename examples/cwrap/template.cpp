#include "template.hpp"

#include <string_view>

#include "nodes.hpp"

namespace cwrap {
namespace {

constexpr std::size_t max_depth = 16;  // of sections, which are filled by recursion

plyx::Parser<plyx::Tree> make_template_parser() {
    plyx::Spec g;
    g.match(plyx::Match::ordered);
    // A backslash after a tag takes the line break away.
    const std::string rest = R"([a-z_]+\}\}(?:\\\n)?)";
    g.token("FIELD", R"(\{\{)" + rest);
    g.token("OPEN", R"(\{\{[#^])" + rest);
    g.token("CLOSE", R"(\{\{/)" + rest);
    g.token("ignore_BROKEN", R"(\{\{[#^/a-z_])", [](plyx::Lexeme& t) {
        t.fail("a tag is {{name}}, {{#name}}, {{^name}} or {{/name}}");
    });
    g.token("TEXT", R"([^{]+|\{)");
    g.rule(R"(template : (TEXT | FIELD | section)*
              section  : OPEN template CLOSE)");
    g.keep("template");
    g.display("CLOSE", "{{/name}}");
    return g.build_tree();
}

std::string name_in(Node tag) {
    const std::string_view text = tag.text();
    const std::size_t begin = text.find_first_not_of("{#^/");
    return std::string(text.substr(begin, text.find('}') - begin));
}

[[noreturn]] void fail(const plyx::Source& source, Node tag, const std::string& message) {
    throw plyx::ParseError({source.error(tag.span(), message)});
}

struct Filler {
    const plyx::Source& source;
    bool is_trial = false;  // enter every section, to meet every name
    std::vector<const Fields*> scopes = {};
    std::string output = {};

    void fill(Node pieces, const Fields& fields) {
        scopes.push_back(&fields);
        for (const Node piece : pieces.children()) {
            if (is(piece, "TEXT")) output += piece.text();
            if (is(piece, "FIELD")) output += find(&Fields::texts, piece, "text");
            if (is(piece, "section")) fill_section(piece[0], piece[1]);
        }
        scopes.pop_back();
    }

    void fill_section(Node tag, Node pieces) {
        const std::vector<Fields>& items = find(&Fields::lists, tag, "list or flag");
        const bool is_inverted = tag.text().starts_with("{{^");
        if (!is_inverted && !items.empty()) {
            for (const Fields& item : items) fill(pieces, item);
        } else if (is_trial || (is_inverted && items.empty())) {
            fill(pieces, {});
        }
    }

    // The innermost section that has the name gives its value.
    template <class Value>
    const Value& find(std::map<std::string, Value> Fields::*table, Node tag,
                      const std::string& kind) const {
        const std::string name = name_in(tag);
        for (std::size_t level = scopes.size(); level-- > 0;) {
            const auto& values = scopes[level]->*table;
            if (const auto found = values.find(name); found != values.end()) return found->second;
        }
        fail(source, tag, "there is no " + kind + " named '" + name + "' here");
    }
};

}  // namespace

Template::Template(const plyx::Source& source, const Fields& sample)
    : tree_(make_template_parser().parse(source)) {
    std::size_t depth = 0;
    tree_.walk(
        [&](Node node) {
            if (is(node, "CLOSE")) --depth;
            if (!is(node, "section")) return;
            if (++depth > max_depth)
                fail(source, node[0],
                     "sections nest more than " + std::to_string(max_depth) + " deep");
        },
        [&](Node node) {
            if (is(node, "section") && name_in(node[2]) != name_in(node[0]))
                fail(source, node[2], "expected {{/" + name_in(node[0]) + "}}");
        });
    Filler{.source = source, .is_trial = true}.fill(tree_.root(), sample);
}

std::string Template::fill(const Fields& fields) const {
    Filler filler{tree_.source()};
    filler.fill(tree_.root(), fields);
    return filler.output;
}

}  // namespace cwrap
