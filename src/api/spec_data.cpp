#include "api/spec_data.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {

EntryId SpecData::add(Registration entry, EntryCode entry_code) {
    entry.has_code = entry_code.callback != nullptr || entry_code.action != nullptr;
    code.add(std::move(entry_code));
    return log.add(std::move(entry));
}

bool SpecData::takes_comments() const {
    return std::ranges::any_of(code, [](const EntryCode& entry) {
        return entry.action != nullptr && entry.action->takes_comments;
    });
}

SpecCode::SpecCode(const SpecData& spec, const Bindings& bindings) : inventions(spec.inventions) {
    const EntryCode none;
    const auto code_of = [&](std::optional<EntryId> entry) -> const EntryCode& {
        return entry ? spec.code[*entry] : none;
    };
    for (std::size_t i = 0; i < bindings.tokens.size(); ++i) {
        const EntryCode& called = code_of(bindings.callbacks[i]);
        const EntryCode& typed =
            called.conversion.type != nullptr ? called : code_of(bindings.tokens[i]);
        tokens.push_back({typed.conversion, called.callback});
    }
    for (const auto entry : bindings.error_handlers) {
        error_handlers.push_back(code_of(entry).callback);
    }
    for (const auto entry : bindings.eof_handlers) eof_handlers.push_back(code_of(entry).callback);
    for (const auto entry : bindings.actions) actions.add(code_of(entry).action);
    for (const auto& [alternative, instance, entry] : bindings.instance_actions) {
        instance_actions[{alternative, instance}] = spec.code[entry].action;
    }
    for (const TypedSymbol& terminal : bindings.declared) {
        const Conversion conversion = spec.code[terminal.entry].conversion;
        if (conversion.type != nullptr) declared_types.push_back({terminal, conversion});
    }
    for (const auto& [name, place, entry] : bindings.typed_rules)
        rule_types.push_back({name, spec.code[entry].conversion.type, place});
}

}  // namespace plyx::detail
