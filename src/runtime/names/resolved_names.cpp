// A `%define` is visible before it is written, so one walk of the tree cannot resolve a use when it
// meets it. The walk only lists what happens, and each scope collects its `%define`s:
//
//     job a after b { let x = y; }  job b {}
//
//     open root (a, b)   open job   use b   use y   declare x   close   open job   close   close
//
// A second pass plays the list with the usual symbol table of a compiler: each name has a stack of
// its visible definitions, and the end of a scope pops those that the scope has pushed. A stack
// holds one definition for each scope, so a use takes constant time.
#include "runtime/names/resolved_names.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

namespace plyx::detail {
namespace {

using Role = NameDirective::Role;

struct Event {
    enum class Kind { open, close, declare, use };

    Kind kind;
    std::uint32_t index;  // of a scope or of a name
};

// What the walk hands to the second pass.
struct Script {
    std::vector<Event> events;
    IdVector<ScopeId, std::vector<NameId>> visible_from_start;
};

class NameFinder {
public:
    NameFinder(const TreeData& tree, const NameRules& rules, ResolvedNames& found)
        : tree_(tree), rules_(rules), found_(found), last_name_of_node_(tree.node_count) {
        // In real programs about one node in six is a name, so these seldom have to grow.
        const std::size_t expected = tree.node_count / 4;
        found.names.reserve(expected);
        found.written.reserve(expected);
        earlier_name_.reserve(expected);
        script_.events.reserve(expected);
    }

    Script walk() && {
        const std::size_t size = tree_.source.text().size();
        open(add_scope(), 0);
        enter(tree_.root());
        while (!path_.empty()) {
            Visit& visit = path_.back();
            if (visit.next_child == visit.node->child_count) {
                leave(visit);
                path_.pop_back();
                continue;
            }
            const NodeData& child = tree_.children_of(*visit.node)[visit.next_child++];
            if (visit.scope && visit.scope != scope_ &&
                tree_.label_of(child) == visit.rules->scope_label)
                open(*visit.scope, last_token_end_);
            enter(child);
        }
        end_waiting_scopes(size);
        found_.scopes[root_scope].extent = {0, size + 1};
        return std::move(script_);
    }

private:
    struct Visit {
        const NodeData* node;
        const NameRules::OfClass* rules;
        std::optional<ScopeId> scope = {};  // the one that the node opens
        std::size_t first_name = 0, end_of_names = 0;
        std::uint32_t next_child = 0;
    };

    std::uint32_t& last_name_of(const NodeData& node) {
        return last_name_of_node_[static_cast<std::size_t>(&node - tree_.nodes.get())];
    }

    void enter(const NodeData& node) {
        for (std::uint32_t name = last_name_of(node); name != 0; name = earlier_name_[name - 1])
            reach(NameId(name - 1));
        const AstTypeId type(tree_.classes[node.symbol & tree_.name_mask]);
        if (type == token_type) {
            can_grow_ = node.begin == node.end;
            if (can_grow_) return;
            end_waiting_scopes(node.begin);
            last_token_end_ = node.end;
            return;
        }
        Visit& visit = path_.emplace_back(Visit{&node, &rules_.classes[type]});
        if (visit.rules->opens_scope) visit.scope = add_scope();
        visit.first_name = found_.names.size();
        for (const NameRule& rule : visit.rules->names) add_names(visit, rule, node, rule.labels);
        visit.end_of_names = found_.names.size();
        if (visit.scope && visit.rules->scope_label == 0)
            open(*visit.scope, is_in_list(visit, 0) ? last_token_end_ : node.begin + 1);
    }

    void leave(const Visit& visit) {
        can_grow_ = can_grow_ || is_in_list(visit, visit.node->child_count - 1);
        if (visit.scope == scope_) close();
        for (std::size_t i = visit.first_name; i < visit.end_of_names; ++i) {
            if (found_.names[NameId(i)].follows_node)
                script_.events.push_back({Event::Kind::declare, NameId(i).index});
        }
    }

    // A scope that starts or ends with a list also holds the blanks there, since that is where a
    // user would add to it. A node with no children counts as an empty list.
    bool is_in_list(const Visit& visit, std::size_t child) const {
        return visit.node->child_count == 0 ||
               std::ranges::count(visit.rules->list_labels,
                                  tree_.label_of(tree_.children_of(*visit.node)[child])) != 0;
    }

    // The depth of this recursion is the number of labels in a directive.
    void add_names(const Visit& visit, const NameRule& rule, const NodeData& parent,
                   std::span<const std::uint32_t> labels) {
        for (const NodeData& child : tree_.children_of(parent)) {
            if (tree_.label_of(child) != labels[0]) continue;
            if (labels.size() > 1) {
                add_names(visit, rule, child, labels.subspan(1));
            } else if (child.begin != child.end) {  // A name that a repair invents has no text.
                add_name(visit, rule, child);
            }
        }
    }

    void add_name(const Visit& visit, const NameRule& rule, const NodeData& child) {
        const std::string_view text =
            rule.implied ? *rule.implied : tree_.source.text({child.begin, child.end});
        const NameId id = found_.names.add({text, &rule, visit.node, &child, scope_});
        earlier_name_.push_back(std::exchange(last_name_of(child), id.index + 1));
        FoundName& name = found_.names[id];
        if (name.is_use()) return;
        name.definition = id;
        if (rule.role == Role::declare && visit.scope) name.scope = *visit.scope;
        name.follows_node = rule.role == Role::declare && !visit.scope;
        if (!name.follows_node) script_.visible_from_start[name.scope].push_back(id);
    }

    // The walk has come to the child that is this name.
    void reach(NameId id) {
        FoundName& name = found_.names[id];
        if (!name.rule->implied) found_.written.push_back(id);
        if (!name.is_use()) return;
        // A use belongs to the scope around its node, unless the node's scope starts at a child.
        const AstTypeId type(tree_.classes[name.node->symbol & tree_.name_mask]);
        if (rules_.classes[type].scope_label != 0) name.scope = scope_;
        script_.events.push_back({Event::Kind::use, id.index});
    }

    ScopeId add_scope() {
        script_.visible_from_start.emplace_back();
        const std::uint32_t depth = found_.scopes.empty() ? 0 : found_.scopes[scope_].depth + 1;
        return found_.scopes.add({scope_, depth});
    }

    void open(ScopeId scope, std::size_t offset) {
        scope_ = scope;
        found_.scopes[scope].extent = {offset, offset};
        script_.events.push_back({Event::Kind::open, scope.index});
    }

    void close() {
        found_.scopes[scope_].extent->end = last_token_end_;
        if (can_grow_) waiting_scopes_.push_back(scope_);
        script_.events.push_back({Event::Kind::close, scope_.index});
        scope_ = found_.scopes[scope_].parent;
    }

    void end_waiting_scopes(std::size_t offset) {
        for (const ScopeId scope : waiting_scopes_) found_.scopes[scope].extent->end = offset + 1;
        waiting_scopes_.clear();
    }

    const TreeData& tree_;
    const NameRules& rules_;
    ResolvedNames& found_;
    Script script_;
    std::vector<Visit> path_;
    ScopeId scope_ = root_scope;
    // The names of one child form a list. These two hold a name's index plus 1, or 0 for none.
    std::vector<std::uint32_t> last_name_of_node_, earlier_name_;
    std::size_t last_token_end_ = 0;
    bool can_grow_ = false;  // The last token ends a list, or a repair has invented it.
    std::vector<ScopeId> waiting_scopes_;
};

class NameBinder {
public:
    NameBinder(ResolvedNames& found, std::size_t kind_count)
        : found_(found), kind_count_(kind_count) {}

    void play(const Script& script) {
        for (const auto [kind, index] : script.events) {
            switch (kind) {
                case Event::Kind::open:
                    heights_.push_back(bindings_.size());
                    for (const NameId id : script.visible_from_start[ScopeId(index)]) push(id);
                    break;
                case Event::Kind::close:
                    for (; bindings_.size() > heights_.back(); bindings_.pop_back())
                        tops_[bindings_.back().stack] = bindings_.back().hidden;
                    heights_.pop_back();
                    break;
                case Event::Kind::declare:
                    push(NameId(index));
                    break;
                case Event::Kind::use:
                    bind(found_.names[NameId(index)]);
                    break;
            }
        }
    }

private:
    // A visible definition. The bindings of one name and kind form a stack, linked by `hidden`.
    struct Binding {
        NameId name;
        std::uint32_t depth;
        std::size_t stack;   // an index into `tops_`
        std::size_t hidden;  // an index into `bindings_`
    };

    // Each spelling has adjacent stacks, one for each kind of name. Returns the index of the first.
    std::size_t first_stack_of(std::string_view text) {
        const auto [known, is_new] = stacks_.try_emplace(text, tops_.size());
        if (is_new) tops_.resize(tops_.size() + kind_count_);
        return known->second;
    }

    void push(NameId id) {
        FoundName& name = found_.names[id];
        const std::size_t stack = first_stack_of(name.text) + name.rule->kinds[0];
        const std::uint32_t depth = found_.scopes[name.scope].depth;
        std::size_t& top = tops_[stack];
        if (top == 0 || bindings_[top].depth != depth) {
            bindings_.push_back({id, depth, stack, top});
            top = bindings_.size() - 1;
        } else if (const NameId first = bindings_[top].name;
                   name.rule->role == Role::define && !found_.names[first].rule->implied) {
            // It is the same name again, like a second assignment or one to a parameter.
            name.definition = first;
            if (found_.names[first].rule->role == Role::define)
                found_.duplicates.push_back({first, id});
            return;
        } else {
            bindings_[top].name = id;
        }
        found_.by_effect.push_back(id);
    }

    // The innermost definition wins, and in one scope the kind that is listed first.
    void bind(FoundName& use) {
        const std::size_t first_stack = first_stack_of(use.text);
        const std::uint32_t depth = found_.scopes[use.scope].depth;
        std::size_t best = 0;
        for (const std::uint32_t kind : use.rule->kinds) {
            std::size_t top = tops_[first_stack + kind];
            // The scopes between a use and its node do not count. There are at most as many as
            // its directive has labels.
            while (bindings_[top].depth > depth) top = bindings_[top].hidden;
            if (top != 0 && (best == 0 || bindings_[top].depth > bindings_[best].depth)) best = top;
        }
        if (best != 0) use.definition = bindings_[best].name;
    }

    ResolvedNames& found_;
    std::size_t kind_count_;
    std::unordered_map<std::string_view, std::size_t> stacks_;
    std::vector<std::size_t> tops_;
    std::vector<Binding> bindings_ = {Binding{}};  // The first is the bottom of every stack.
    std::vector<std::size_t> heights_;             // of `bindings_`, when each open scope began
};

}  // namespace

ResolvedNames::ResolvedNames(const TreeData& tree, const NameRules& rules) {
    NameBinder(*this, rules.kinds.size()).play(NameFinder(tree, rules, *this).walk());
    for (std::size_t i = written.size(); i-- > 0;) {
        FoundName& use = names[written[i]];
        if (use.definition && use.definition != written[i])
            use.next_use = std::exchange(names[*use.definition].next_use, written[i]);
    }
}

std::optional<NameId> ResolvedNames::at(std::size_t offset) const {
    const auto after = std::ranges::partition_point(
        written, [&](NameId id) { return names[id].child->begin <= offset; });
    if (after == written.begin() || names[*std::prev(after)].child->end < offset)
        return std::nullopt;
    return *std::prev(after);
}

std::vector<NameId> ResolvedNames::visible(std::size_t offset) const {
    const std::optional<NameId> here = at(offset);
    const FoundName* use = here && names[*here].is_use() ? &names[*here] : nullptr;
    ScopeId innermost = root_scope;
    if (use != nullptr) {
        innermost = use->scope;
        offset = use->child->begin;
    } else {
        for (const ScopeId id : scopes.ids()) {
            const std::optional<Span>& extent = scopes[id].extent;
            if (extent && extent->begin <= offset && offset < extent->end &&
                scopes[id].depth >= scopes[innermost].depth)
                innermost = id;
        }
    }
    IdVector<ScopeId, bool> is_around(scopes.size());
    for (ScopeId id = innermost; !is_around[id]; id = scopes[id].parent) is_around[id] = true;

    std::vector<NameId> found;
    std::set<std::pair<std::uint32_t, std::string_view>> taken;
    for (std::size_t i = by_effect.size(); i-- > 0;) {
        const FoundName& name = names[by_effect[i]];
        const std::uint32_t kind = name.rule->kinds[0];
        if (!is_around[name.scope] || (name.follows_node && name.node->end > offset)) continue;
        if (taken.emplace(kind, name.text).second && !name.rule->implied)
            found.push_back(by_effect[i]);
    }
    return found;
}

}  // namespace plyx::detail
