#include "frontend/resolve/templates.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/resolve/item_notation.hpp"
#include "model/language/graph.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

// The alternatives of each template, by its name.
using Templates = std::map<std::string, std::vector<AlternativeId>>;

bool is_bare_name(const Item& item) {
    return item.kind == Item::Kind::symbol && !item.symbol.quoted && item.arguments.empty() &&
           item.label.empty() && item.flags.empty();
}

class TemplateChecker {
public:
    TemplateChecker(const Definition& definition, const Templates& templates,
                    Diagnostics& diagnostics)
        : definition_(definition), templates_(templates), diagnostics_(diagnostics) {
        for (const auto& [name, alternatives] : templates) {
            first_node_[name] = static_cast<std::uint32_t>(passes_.size());
            passes_.resize(passes_.size() + first_of(name)->parameters.size());
        }
    }

    void check_head(const Alternative& alternative, const SymbolTable& symbols) {
        const Alternative* first = first_of(alternative.lhs.text);
        if (first == nullptr) return;
        const Word& name = alternative.lhs;
        if (first == &alternative && symbols.find_terminal(name.text)) {
            diagnostics_.error(
                name.place, "redefined",
                compose("'{}' is a terminal, so it cannot be a template", name.text));
        }
        if (first->parameters.size() != alternative.parameters.size()) {
            report(name.place,
                   compose("'{}' has {} here, but {} at {}", name.text,
                           counted(alternative.parameters.size(), "parameter"),
                           first->parameters.size(), first->lhs.place.file_and_line()),
                   "give one of the two another name");
        }
        std::set<std::string_view> names;
        for (const Item& parameter : alternative.parameters) {
            if (is_bare_name(parameter) && names.insert(parameter.symbol.text).second) continue;
            report(parameter.place, "each parameter of a template needs a name of its own",
                   compose("a template starts like `{}<A, B> :`", name.text));
        }
    }

    void check_use(const Alternative& user, const Item& use) {
        const std::string& name = use.symbol.text;
        const Alternative* used = parameter_index(user, use.symbol) ? nullptr : first_of(name);
        if (used == nullptr) {
            if (!use.arguments.empty()) report_no_template(user, use);
        } else if (used->parameters.size() != use.arguments.size()) {
            report(
                use.place,
                compose("'{}' takes {}, not {}", name, counted(used->parameters.size(), "argument"),
                        use.arguments.size()),
                compose("{}: write it like `{}`", used->lhs.place.file_and_line(), head_of(*used)));
        } else {
            note_passes(user, use);
        }
    }

    // Expansion is endless exactly if a parameter is passed back to itself inside something larger,
    // as in `t<X> : t<(X X)>`. In the graph of parameters, that is a growing edge on a cycle.
    void check_growth() {
        const Components components = find_components(passes_);
        std::set<std::uint32_t> reported;
        for (const auto& [from, to, user, use] : growths_) {
            const std::uint32_t component = components.of[from];
            if (component != components.of[to] || !reported.insert(component).second) continue;
            report(use->place,
                   compose("the expansion of `{}` never ends: by this, each instance needs a "
                           "larger one",
                           head_of(*user)),
                   "pass the parameter on as it is");
        }
    }

private:
    // A parameter that is passed on as a part of an argument.
    struct Growth {
        std::uint32_t from, to;
        const Alternative* user;
        const Item* use;
    };

    const Alternative* first_of(const std::string& name) const {
        const auto found = templates_.find(name);
        return found == templates_.end() ? nullptr : &definition_.alternatives[found->second[0]];
    }

    void note_passes(const Alternative& user, const Item& use) {
        const Alternative* own = first_of(user.lhs.text);
        if (own == nullptr || own->parameters.size() != user.parameters.size()) return;
        std::uint32_t to = first_node_[use.symbol.text];
        for (const Item& argument : use.arguments) {
            for_each_item(argument, [&](const Item& part) {
                const auto index = parameter_index(user, part.symbol);
                if (!index) return;
                const auto from = first_node_[user.lhs.text] + static_cast<std::uint32_t>(*index);
                passes_[from].push_back(to);
                if (&part != &argument) growths_.push_back({from, to, &user, &use});
            });
            ++to;
        }
    }

    void report_no_template(const Alternative& user, const Item& use) {
        std::vector<std::string_view> names;
        for (const auto& [name, alternatives] : templates_) names.emplace_back(name);
        const bool is_parameter = parameter_index(user, use.symbol).has_value();
        const auto meant = is_parameter ? std::nullopt : near_miss(use.symbol.text, names);
        report(use.place, compose("'{}' is no template, so it takes no arguments", use.symbol.text),
               is_parameter ? "pass a whole instance as the argument"
               : meant      ? compose("did you mean '{}'?", *meant)
                            : compose("a template starts like `{}<A, B> :`", use.symbol.text));
    }

    // The alternatives of one rule share their head, so the same place can come up several times.
    void report(const Place& place, std::string message, std::string cure) {
        if (!reported_.insert(place.text().data()).second) return;
        diagnostics_.error(place, "template", std::move(message)).notes.push_back(std::move(cure));
    }

    const Definition& definition_;
    const Templates& templates_;
    Diagnostics& diagnostics_;
    std::map<std::string, std::uint32_t>
        first_node_;  // where each template's parameters start in `passes_`
    Graph passes_;    // an edge leads from a parameter to each one that it is passed to
    std::vector<Growth> growths_;
    std::set<const char*> reported_;
};

// If this reports nothing, each use has the right arguments and leads to finitely many instances.
void check_templates(const Definition& definition, const Templates& templates,
                     const SymbolTable& symbols, Diagnostics& diagnostics) {
    TemplateChecker checker(definition, templates, diagnostics);
    for (const Alternative& alternative : definition.alternatives) {
        checker.check_head(alternative, symbols);
        for_each_item(alternative.items, [&](const Item& item) {
            if (item.is_name()) checker.check_use(alternative, item);
        });
    }
    checker.check_growth();
}

// An expansion that is finite can still double in size at each step, so it needs limits.
constexpr std::size_t max_argument_size = 1'000;
constexpr std::size_t max_instance_items = 200'000;

std::size_t count_items(const Sequence& items) {
    std::size_t count = 0;
    for_each_item(items, [&](const Item&) { ++count; });
    return count;
}

// An argument that is no symbol stays out, and its parameter is then reported as no terminal.
void substitute_excluded(Item& wildcard, const Alternative& of, const Sequence& arguments) {
    for (SymbolName& name : *wildcard.excluded) {
        const auto index = parameter_index(of, name);
        if (index && arguments[*index].kind == Item::Kind::symbol) name = arguments[*index].symbol;
    }
    wildcard.symbol.text = notation_of_wildcard(*wildcard.excluded);
}

void substitute(Sequence& items, const Alternative& of, const Sequence& arguments) {
    for (Item& item : items) {
        const auto index = parameter_index(of, item.symbol);
        if (!index) {
            if (item.excluded) substitute_excluded(item, of, arguments);
            for_each_sequence(item, [&](Sequence& inner) { substitute(inner, of, arguments); });
            continue;
        }
        Item argument = arguments[*index];
        argument.place = item.place;  // so that messages show the template as it was written
        if (!item.label.empty()) argument.label = item.label;
        // Of two settings of one flag, the first holds, which is the argument's own.
        argument.flags.insert(argument.flags.end(), item.flags.begin(), item.flags.end());
        item = std::move(argument);
    }
}

class Instantiator {
public:
    Instantiator(const Definition& definition, SymbolTable& symbols, Diagnostics& diagnostics)
        : definition_(definition), symbols_(symbols), diagnostics_(diagnostics) {}

    Instantiated run() && {
        const auto& alternatives = definition_.alternatives;
        for (const AlternativeId id : alternatives.ids()) {
            if (alternatives[id].is_template()) templates_[alternatives[id].lhs.text].push_back(id);
        }
        const std::size_t earlier_errors = diagnostics_.error_count();
        check_templates(definition_, templates_, symbols_, diagnostics_);
        has_failed_ = diagnostics_.error_count() > earlier_errors;

        for (const AlternativeId id : alternatives.ids()) {
            if (alternatives[id].is_template()) continue;
            if (has_use(alternatives[id])) {
                add(id, alternatives[id]);
            } else {
                result_.entries.push_back({id, &alternatives[id]});
            }
        }
        for (; !waiting_.empty(); waiting_.pop_front()) expand(waiting_.front());
        std::ranges::stable_sort(result_.entries, {}, &Instantiated::Entry::written);
        warn_of_unused();
        return std::move(result_);
    }

private:
    struct Use {
        Word instance;
        Sequence arguments;
    };

    bool is_use(const Item& item) const {
        return !item.arguments.empty() || (item.is_name() && templates_.contains(item.symbol.text));
    }

    bool has_use(const Alternative& alternative) const {
        bool found = false;
        for_each_item(alternative.items, [&](const Item& item) { found = found || is_use(item); });
        return found;
    }

    void add(AlternativeId written, Alternative alternative) {
        name_instances(alternative.items);
        result_.entries.push_back({written, &result_.made.emplace_back(std::move(alternative))});
    }

    void name_instances(Sequence& items) {
        for (Item& item : items) {
            if (!is_use(item)) {
                for_each_sequence(item, [&](Sequence& inner) { name_instances(inner); });
                continue;
            }
            used_.insert(item.symbol.text);
            item.symbol.text += notation_of_arguments(item.arguments, Labels::shown);
            Use use{{item.symbol.text, item.place}, std::exchange(item.arguments, {})};
            if (instances_.insert(item.symbol.text).second) waiting_.push_back(std::move(use));
        }
    }

    void expand(const Use& use) {
        if (has_failed_ || !is_within_limits(use)) {
            symbols_.nonterminal(use.instance);
            return;
        }
        for (const AlternativeId id : alternatives_of(use)) {
            Alternative instance = with_arguments(definition_.alternatives[id], use.arguments);
            instance.lhs.text = use.instance.text;
            add(id, std::move(instance));
        }
    }

    const std::vector<AlternativeId>& alternatives_of(const Use& use) const {
        return templates_.at(std::string(rule_name_of(use.instance.text)));
    }

    bool is_within_limits(const Use& use) {
        std::vector<std::size_t> sizes;
        for (const Item& argument : use.arguments) sizes.push_back(count_items({argument}));
        for (const AlternativeId id : alternatives_of(use)) {
            const Alternative& alternative = definition_.alternatives[id];
            ++instance_items_;
            for_each_item(alternative.items, [&](const Item& item) {
                const auto index = parameter_index(alternative, item.symbol);
                instance_items_ += index ? sizes[*index] : 1;
            });
        }
        const bool is_large = std::ranges::max(sizes) > max_argument_size;
        if (!is_large && instance_items_ <= max_instance_items) return true;
        has_failed_ = true;
        diagnostics_
            .error(use.instance.place, "limit",
                   is_large ? compose("an argument of this grows past the limit of {} items",
                                      max_argument_size)
                            : compose("the instances of templates grow past the limit of {} items",
                                      max_instance_items))
            .notes.emplace_back("give a large argument a rule of its own, and pass its name");
        return false;
    }

    void warn_of_unused() {
        for (const auto& [name, alternatives] : templates_) {
            if (used_.contains(name)) continue;
            diagnostics_.warning(definition_.alternatives[alternatives[0]].lhs.place, "unreachable",
                                 compose("the template '{}' is never used", name), {name});
        }
    }

    const Definition& definition_;
    SymbolTable& symbols_;
    Diagnostics& diagnostics_;
    Templates templates_;
    std::set<std::string> used_, instances_;
    std::deque<Use> waiting_;
    std::size_t instance_items_ = 0;
    bool has_failed_ = false;
    Instantiated result_;
};

}  // namespace

Instantiated instantiate(const Definition& definition, SymbolTable& symbols,
                         Diagnostics& diagnostics) {
    return Instantiator(definition, symbols, diagnostics).run();
}

Alternative with_arguments(const Alternative& alternative, const Sequence& arguments) {
    Alternative instance = alternative;
    instance.parameters.clear();
    substitute(instance.items, alternative, arguments);
    if (const auto index = alternative.precedence
                               ? parameter_index(alternative, *alternative.precedence)
                               : std::nullopt) {
        const Item& argument = arguments[*index];
        if (argument.kind == Item::Kind::symbol) instance.precedence = argument.symbol;
    }
    return instance;
}

}  // namespace plyx::detail
