#include <string>
#include <utility>

#include "api/spec_data.hpp"
#include "plyx/spec.hpp"

namespace plyx {
namespace {

// Logs an addition to a token rule. Messages about it point at the line that registered the rule.
void add_to_token(detail::SpecData& spec, std::size_t rule, std::string_view text,
                  detail::Registration addition) {
    addition.text = spec.log[detail::EntryId(rule)].text.quoting(std::string(text));
    addition.distance = spec.log.size() - rule;
    spec.add(std::move(addition));
}

}  // namespace

TokenHandle TokenHandle::in(std::string_view states) {
    add_to_token(*spec_, index_, states, {detail::Registration::Kind::token_states});
    return *this;
}

TokenHandle TokenHandle::keywords(const Keywords& keywords, KeywordCase comparison) {
    for (const auto& [text, terminal] : keywords) {
        add_to_token(*spec_, index_, terminal,
                     {.kind = detail::Registration::Kind::keyword,
                      .word = text,
                      .number = static_cast<std::size_t>(comparison)});
    }
    return *this;
}

TokenHandle TokenHandle::add_action(std::string_view name, std::string_view argument) {
    add_to_token(*spec_, index_, argument,
                 {.kind = detail::Registration::Kind::token_action, .word = std::string(name)});
    return *this;
}

}  // namespace plyx
