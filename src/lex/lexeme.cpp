#include "plyx/lexeme.hpp"

#include <algorithm>
#include <utility>

#include "lex/tokenizer.hpp"
#include "text/compose.hpp"
#include "types/type_name.hpp"

namespace plyx {
namespace {

using detail::Draft;
using detail::StateChange;

const detail::Vocabulary& vocabulary_of(const Draft& draft) {
    return draft.tokenizer.run().vocabulary();
}

[[noreturn]] void refuse_call(const Draft& draft, std::string message) {
    detail::throw_grammar_error(draft.callback->place, "callback", std::move(message));
}

void enter_state(Draft& draft, StateChange::Kind kind, std::string_view name) {
    const auto state = vocabulary_of(draft).names.lexer_state(name, draft.callback->place);
    draft.tokenizer.states().apply({kind, state}, draft.span, draft.tokenizer.run());
}

// They can depend on the character after a match, where the match itself does not.
detail::Groups find_groups(const Draft& draft) {
    for (;;) {
        bool met_end = false;
        detail::Subject subject = draft.tokenizer.subject();
        if (subject.met_end != nullptr) subject.met_end = &met_end;
        auto groups = draft.tokenizer.matcher().patterns.match(*draft.rule, subject,
                                                               draft.span.begin, draft.match_end);
        if (!met_end) return std::move(groups).value();
        draft.tokenizer.await(draft, subject.text.size() + 1);
    }
}

}  // namespace

void* detail::env_of(Draft& draft) {
    return draft.tokenizer.run().env();
}

void detail::keep_value(Draft& draft, const ValueType& type, void* value) {
    draft.tokenizer.run().token_value().put(type, value);
}

std::string_view Lexeme::text() const {
    return draft_->tokenizer.run().text(draft_->span);
}

Span Lexeme::span() const {
    return draft_->span;
}

Position Lexeme::position() const {
    return draft_->tokenizer.run().position(draft_->span.begin);
}

std::string_view Lexeme::group(std::size_t number) const {
    if (!draft_->rule) refuse_call(*draft_, "only the callback of a token rule has groups");
    if (draft_->groups.empty()) {
        draft_->groups = find_groups(*draft_);
    }
    if (number >= draft_->groups.size()) {
        refuse_call(*draft_, detail::compose("the pattern has no group {}", number));
    }
    const Span span = draft_->groups[number].value_or(Span{});
    return draft_->tokenizer.run().text(span);
}

std::string_view Lexeme::group(std::string_view name) const {
    const auto number = draft_->rule
                            ? draft_->tokenizer.matcher().patterns.group_number(*draft_->rule, name)
                            : std::nullopt;
    if (!number) refuse_call(*draft_, detail::compose("the pattern has no group '{}'", name));
    return group(*number);
}

std::string_view Lexeme::rest() const {
    draft_->tokenizer.await(*draft_, std::string_view::npos);
    return draft_->tokenizer.run().text().substr(draft_->span.end);
}

void Lexeme::resize(std::size_t size) {
    const std::size_t begin = draft_->span.begin;
    const std::size_t end = begin + std::min(size, std::string_view::npos - begin);
    draft_->tokenizer.check_token_size(begin, end);
    draft_->tokenizer.await(*draft_, end);
    const std::string_view left = draft_->tokenizer.run().text().substr(begin);
    if (size > left.size()) {
        refuse_call(*draft_,
                    detail::compose("cannot resize the token to {} bytes: only {} are left", size,
                                    left.size()));
    }
    draft_->span.end = end;
}

const std::string& Lexeme::state() const {
    return vocabulary_of(*draft_).lexicon().states[draft_->tokenizer.states().current()].name;
}

void Lexeme::begin(std::string_view state) {
    enter_state(*draft_, StateChange::Kind::begin, state);
}

void Lexeme::push(std::string_view state) {
    enter_state(*draft_, StateChange::Kind::push, state);
}

void Lexeme::pop() {
    draft_->tokenizer.states().apply({StateChange::Kind::pop}, draft_->span,
                                     draft_->tokenizer.run());
}

bool Lexeme::expects(std::string_view terminal) const {
    return draft_->tokenizer.expects(
        vocabulary_of(*draft_).names.terminal(terminal, draft_->callback->place));
}

const std::string& Lexeme::type() const {
    static const std::string none;
    if (!draft_->terminal || draft_->dropped) return none;
    return vocabulary_of(*draft_).grammar().name(*draft_->terminal);
}

void Lexeme::type(std::string_view terminal) {
    draft_->terminal = vocabulary_of(*draft_).names.terminal(terminal, draft_->callback->place);
}

void Lexeme::discard() {
    draft_->dropped = true;
}

void Lexeme::insert(std::string_view terminal) {
    const detail::Vocabulary& vocabulary = vocabulary_of(*draft_);
    const detail::TerminalId inserted =
        vocabulary.names.terminal(terminal, draft_->callback->place);
    if (const detail::ValueType* type = vocabulary.tokens.values[inserted].type) {
        detail::throw_grammar_error(
            draft_->callback->place, "type",
            detail::compose("an inserted token has no value, but {} needs one of the type {}",
                            terminal, type_name(type)));
    }
    draft_->inserted.push_back(inserted);
}

void Lexeme::fail(std::string message) {
    detail::Run& run = draft_->tokenizer.run();
    run.report(draft_->span, "user", std::move(message));
    run.excuse_until(draft_->span.end);
    draft_->dropped = draft_->has_failed = true;
}

}  // namespace plyx
