#include "graphs.hpp"

#include <iomanip>
#include <map>
#include <ostream>
#include <set>
#include <string>
#include <utility>

namespace pyoutline {
namespace {

// Finds the full name of what a name refers to. One that the file does not define stays as written.
class Resolver {
public:
    explicit Resolver(const std::vector<Definition>& definitions) {
        for (const Definition& definition : definitions) add(definition);
    }

    void add(const Definition& definition) { defined_[definition.full_name()] = &definition; }

    std::string resolve(const std::string& name, const std::string& start) const {
        const std::string head = name.substr(0, name.find('.'));
        for (std::string scope = start; !scope.empty();) {
            const Definition& inner = *defined_.at(scope);
            // As in Python, the names of a class are not visible from within its methods.
            const bool is_visible = scope == start || !inner.is_class;
            if (is_visible && defined_.contains(join(scope, head))) return join(scope, name);
            if (is_receiver(head, inner)) return inner.scope + name.substr(head.size());
            scope = inner.scope;
        }
        return name;
    }

private:
    // Whether `name` is the `self` or `cls` of a method.
    bool is_receiver(const std::string& name, const Definition& method) const {
        return (name == "self" || name == "cls") && !method.is_class && !method.items.empty() &&
               method.items.front() == name && !method.scope.empty() &&
               defined_.at(method.scope)->is_class;
    }

    std::map<std::string, const Definition*> defined_;
};

struct Graph {
    std::set<std::string> nodes;
    std::set<std::pair<std::string, std::string>> edges;
};

void print_graph(std::ostream& out, const std::string& name, const Graph& graph) {
    out << "digraph " << name << " {\n";
    for (const std::string& node : graph.nodes)
        out << "  " << std::quoted(node) << " [shape=box];\n";
    for (const auto& [from, to] : graph.edges) {
        out << "  " << std::quoted(from) << " -> " << std::quoted(to) << ";\n";
    }
    out << "}\n";
}

}  // namespace

void print_call_graph(std::ostream& out, const std::vector<Definition>& definitions,
                      const std::vector<Call>& calls) {
    const Resolver resolver(definitions);
    Graph graph;
    for (const Definition& definition : definitions) {
        if (!definition.is_class) graph.nodes.insert(definition.full_name());
    }
    for (const auto& [scope, callee] : calls) {
        graph.edges.emplace(scope.empty() ? "<module>" : scope, resolver.resolve(callee, scope));
    }
    print_graph(out, "calls", graph);
}

void print_class_graph(std::ostream& out, const std::vector<Definition>& definitions) {
    // A base is defined before its class, so `class A(A)` means an earlier or an outer `A`.
    Resolver resolver({});
    Graph graph;
    for (const Definition& definition : definitions) {
        if (definition.is_class) {
            graph.nodes.insert(definition.full_name());
            for (const std::string& base : definition.items) {
                graph.edges.emplace(definition.full_name(),
                                    resolver.resolve(base, definition.scope));
            }
        }
        resolver.add(definition);
    }
    print_graph(out, "classes", graph);
}

}  // namespace pyoutline
