#include "grammar/templates.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <utility>

#include "grammar/item_notation.hpp"
#include "grammar/template_checks.hpp"
#include "text/compose.hpp"

namespace plyx::detail {
namespace {

// An expansion that ends can still double at each step.
constexpr std::size_t max_argument_size = 1'000;
constexpr std::size_t max_instance_items = 200'000;

std::size_t count_items(const Sequence& items) {
    std::size_t count = 0;
    for_each_item(items, [&](const Item&) { ++count; });
    return count;
}

void substitute(Sequence& items, const Alternative& of, const Sequence& arguments) {
    for (Item& item : items) {
        const auto index = parameter_index(of, item.symbol);
        if (!index) {
            for_each_sequence(item, [&](Sequence& inner) { substitute(inner, of, arguments); });
            continue;
        }
        Item argument = arguments[*index];
        argument.place = item.place;  // so that messages show the template as it was written
        if (!item.label.empty()) argument.label = item.label;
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
