#include "grammar/template_checks.hpp"

#include <cstddef>
#include <cstdint>
#include <set>
#include <string_view>

#include "grammar/item_notation.hpp"
#include "language/graph.hpp"
#include "text/compose.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

bool is_bare_name(const Item& item) {
    return item.kind == Item::Kind::symbol && !item.symbol.quoted && item.arguments.empty() &&
           item.label.empty();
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

    // Expansion is endless just if a parameter is passed back to itself inside something larger.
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

    // The alternatives of one rule share their head.
    void report(const Place& place, std::string message, std::string cure) {
        if (!reported_.insert(place.text().data()).second) return;
        diagnostics_.error(place, "template", std::move(message)).notes.push_back(std::move(cure));
    }

    const Definition& definition_;
    const Templates& templates_;
    Diagnostics& diagnostics_;
    std::map<std::string, std::uint32_t> first_node_;  // of a template's parameters in `passes_`
    Graph passes_;                                     // from a parameter to those that get it
    std::vector<Growth> growths_;
    std::set<const char*> reported_;
};

}  // namespace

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

}  // namespace plyx::detail
