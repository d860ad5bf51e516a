#include "api/spec_data.hpp"
#include "notation/notation.hpp"
#include "plyx/spec.hpp"

namespace plyx {
namespace {

using ActionKind = detail::TokenAction::Kind;

// At the line where the rule was registered.
detail::Word word_beside(const detail::TokenDefinition& token, std::string_view text) {
    return {std::string(text), token.name.place.quoting(std::string(text))};
}

void add_token_action(detail::TokenDefinition& token, ActionKind kind,
                      std::string_view argument = {}) {
    token.actions.push_back({kind, word_beside(token, argument)});
}

}  // namespace

detail::TokenDefinition& TokenHandle::definition() const {
    return spec_->definition.tokens[index_];
}

TokenHandle TokenHandle::in(std::string_view states) {
    definition().states = read_names(word_beside(definition(), states).place, spec_->problems);
    return *this;
}

TokenHandle TokenHandle::keywords(const Keywords& keywords, KeywordCase comparison) {
    for (const auto& [text, terminal] : keywords) {
        definition().keywords.push_back({word_beside(definition(), terminal), text, comparison});
    }
    return *this;
}

TokenHandle TokenHandle::emit() {
    add_token_action(definition(), ActionKind::emit);
    return *this;
}

TokenHandle TokenHandle::discard() {
    add_token_action(definition(), ActionKind::discard);
    return *this;
}

TokenHandle TokenHandle::type(std::string_view terminal) {
    add_token_action(definition(), ActionKind::type, terminal);
    return *this;
}

TokenHandle TokenHandle::begin(std::string_view state) {
    add_token_action(definition(), ActionKind::begin, state);
    return *this;
}

TokenHandle TokenHandle::push(std::string_view state) {
    add_token_action(definition(), ActionKind::push, state);
    return *this;
}

TokenHandle TokenHandle::pop() {
    add_token_action(definition(), ActionKind::pop);
    return *this;
}

}  // namespace plyx
