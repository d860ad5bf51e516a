#include "header.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "declarator.hpp"
#include "nodes.hpp"

namespace cwrap {
namespace {

// Calls `visit(declarator, is_typedef)` for each name that is declared at file scope.
template <class Visit>
void for_each_declarator(const plyx::Tree& tree, Visit visit) {
    for (const Node item : tree.root().children()) {
        if (is(item, "definition")) visit(Declarator(item[0], item[1]), false);
        if (!is(item, "declaration")) continue;
        const bool is_typedef = std::ranges::any_of(
            item[0].children(), [](Node specifier) { return specifier.text() == "typedef"; });
        for (const Node part : item.children()) {
            if (is(part, "declared")) visit(Declarator(item[0], part[0]), is_typedef);
        }
    }
}

// A parameter `int (x)` is an int named x, unless x is a typedef: then it is a function that takes
// an x. Other ambiguities, such as `a * b;` in a body, change no prototype, so any reading will do.
plyx::Tree parse(const plyx::Parser<plyx::Tree>& parser, const plyx::Source& source) {
    std::map<std::string, std::size_t, std::less<>> typedef_offsets;
    bool met_parameter = false;
    const auto choose = [&](Node ambiguous) -> std::size_t {
        if (!is(ambiguous, "parameter")) return 0;
        met_parameter = true;
        const std::size_t named = Declarator(ambiguous[0]).name().empty() ? 1 : 0;
        const auto found = typedef_offsets.find(Declarator(ambiguous[named]).name());
        const bool is_type =
            found != typedef_offsets.end() && found->second < ambiguous.span().begin;
        return is_type ? 1 - named : named;
    };

    // The first parse finds the typedefs. Few headers need the second.
    plyx::Tree tree = parser.parse(source, {.choose = choose});
    if (!met_parameter) return tree;
    for_each_declarator(tree, [&](const Declarator& declarator, bool is_typedef) {
        if (is_typedef) typedef_offsets.emplace(declarator.name(), declarator.offset());
    });
    return parser.parse(source, {.choose = choose});
}

class Collector {
public:
    void add(const Declarator& declarator, bool is_typedef) {
        const std::string name(declarator.name());
        std::optional<Function> function = as_function(declarator);
        if (function) signatures_[name] = *function;
        if (is_typedef) {
            if (voids_.contains(declarator.type_name())) voids_.insert(name);
            if (typedefs_.insert(name).second)
                header_.typedefs.push_back({name, declarator.type()});
        } else if (function) {
            function->name = name;
            const auto [place, is_new] = functions_.emplace(name, header_.functions.size());
            if (is_new) header_.functions.emplace_back();
            // `f()` says nothing of the parameters, but another declaration may.
            Function& known = header_.functions[place->second];
            if (known.parameters.empty()) known = *function;
        }
    }

    const Header& header() const { return header_; }

private:
    std::optional<Function> as_function(const Declarator& declarator) const {
        // After `typedef int F(int);`, `F f;` declares a function.
        const auto known = signatures_.find(declarator.type_name());
        if (known != signatures_.end()) return known->second;

        const std::optional<Node> list = declarator.nearest();
        if (!list || !is(*list, "parameters")) return std::nullopt;
        const std::string result = declarator.result_type();
        return Function{.result = result,
                        .returns_value = !voids_.contains(result),
                        .parameters = parameters_of(*list),
                        .is_variadic = child(*list, "'...'").has_value()};
    }

    std::vector<Parameter> parameters_of(Node list) const {
        std::vector<Parameter> parameters;
        for (const Node node : list.children()) {
            if (!is(node, "parameter")) continue;
            const Declarator declarator(node);
            if (voids_.contains(declarator.type_name())) continue;
            std::string name(declarator.name());
            if (name.empty()) {
                name = "arg" + std::to_string(parameters.size() + 1);
                while (list.text().find(name) != std::string_view::npos) name += '_';
            }
            parameters.push_back({name, declarator.type(), declarator.declaration(name)});
        }
        return parameters;
    }

    Header header_;
    std::map<std::string, std::size_t> functions_;  // the index of each in the header
    std::set<std::string> typedefs_;
    std::map<std::string, Function, std::less<>> signatures_;  // of functions and of their typedefs
    std::set<std::string, std::less<>> voids_ = {"void"};
};

}  // namespace

Header read_header(const plyx::Parser<plyx::Tree>& parser, const plyx::Source& source) {
    Collector collector;
    for_each_declarator(parse(parser, source), [&](const Declarator& declarator, bool is_typedef) {
        collector.add(declarator, is_typedef);
    });
    return collector.header();
}

}  // namespace cwrap
