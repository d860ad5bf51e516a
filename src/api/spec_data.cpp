#include "api/spec_data.hpp"

#include <utility>

namespace plyx::detail {

EntryId SpecData::add(Registration entry, EntryCode entry_code) {
    entry.has_code = entry_code.callback != nullptr || entry_code.action != nullptr;
    code.add(std::move(entry_code));
    return log.add(std::move(entry));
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
    for (const DeclaredTerminal& terminal : bindings.declared) {
        const Conversion conversion = spec.code[terminal.entry].conversion;
        if (conversion.type != nullptr) declared_types.push_back({terminal, conversion});
    }
}

}  // namespace plyx::detail
