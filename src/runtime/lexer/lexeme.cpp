#include "plyx/lexeme.hpp"

#include <algorithm>
#include <utility>

#include "runtime/lexer/tokenizer.hpp"
#include "runtime/types/type_name.hpp"
#include "support/text/compose.hpp"

namespace plyx {
namespace {

using detail::PendingToken;
using detail::StateChange;

const detail::Vocabulary& vocabulary_of(const PendingToken& pending) {
    return pending.tokenizer.context().vocabulary();
}

[[noreturn]] void refuse_call(const PendingToken& pending, std::string message) {
    detail::throw_grammar_error(pending.callback->place, "callback", std::move(message));
}

void enter_state(PendingToken& pending, StateChange::Kind kind, std::string_view name) {
    const auto state = vocabulary_of(pending).names.lexer_state(name, pending.callback->place);
    pending.tokenizer.switch_state(pending, {kind, state});
}

// Finds the groups of the pending token's match. They can depend on the character after the match
// even if the match does not, so on a stream this may have to wait for more text.
detail::Groups find_groups(const PendingToken& pending) {
    for (;;) {
        bool met_end = false;
        detail::Subject subject = pending.tokenizer.subject();
        if (subject.met_end != nullptr) subject.met_end = &met_end;
        auto groups = pending.tokenizer.matcher().patterns.match(
            *pending.rule, subject, pending.match.begin, pending.match.end);
        if (!met_end) return std::move(groups).value();
        pending.tokenizer.await(pending, subject.text.size() + 1);
    }
}

}  // namespace

void* detail::env_of(PendingToken& pending) {
    return pending.tokenizer.context().env();
}

void detail::keep_value(PendingToken& pending, const ValueType& type, void* value) {
    pending.tokenizer.context().token_value().put(type, value);
}

std::string_view Lexeme::text() const {
    return pending_->tokenizer.context().text(pending_->span);
}

Span Lexeme::span() const {
    return pending_->span;
}

Position Lexeme::position() const {
    return pending_->tokenizer.context().position(pending_->span.begin);
}

std::string_view Lexeme::group(std::size_t number) const {
    if (!pending_->rule) refuse_call(*pending_, "only the callback of a token rule has groups");
    if (pending_->groups.empty()) {
        pending_->groups = find_groups(*pending_);
    }
    if (number >= pending_->groups.size()) {
        refuse_call(*pending_, detail::compose("the pattern has no group {}", number));
    }
    const Span span = pending_->groups[number].value_or(Span{});
    return pending_->tokenizer.context().text(span);
}

std::string_view Lexeme::group(std::string_view name) const {
    const auto number =
        pending_->rule ? pending_->tokenizer.matcher().patterns.group_number(*pending_->rule, name)
                       : std::nullopt;
    if (!number) refuse_call(*pending_, detail::compose("the pattern has no group '{}'", name));
    return group(*number);
}

std::string_view Lexeme::rest() const {
    pending_->tokenizer.await(*pending_, std::string_view::npos);
    return pending_->tokenizer.context().text().substr(pending_->span.end);
}

void Lexeme::resize(std::size_t size) {
    const std::size_t begin = pending_->span.begin;
    const std::size_t end = begin + std::min(size, std::string_view::npos - begin);
    if (end < pending_->match.begin) {
        refuse_call(
            *pending_,
            detail::compose("cannot resize the token to {} bytes: `more` has given it {} already",
                            size, pending_->match.begin - begin));
    }
    pending_->tokenizer.check_token_size(begin, end);
    pending_->tokenizer.await(*pending_, end);
    const std::string_view left = pending_->tokenizer.context().text().substr(begin);
    if (size > left.size()) {
        refuse_call(*pending_,
                    detail::compose("cannot resize the token to {} bytes: only {} are left", size,
                                    left.size()));
    }
    pending_->span.end = end;
}

const std::string& Lexeme::state() const {
    return vocabulary_of(*pending_).lexicon().states[pending_->tokenizer.states().current()].name;
}

void Lexeme::begin(std::string_view state) {
    enter_state(*pending_, StateChange::Kind::begin, state);
}

void Lexeme::push(std::string_view state) {
    enter_state(*pending_, StateChange::Kind::push, state);
}

void Lexeme::pop() {
    pending_->tokenizer.switch_state(*pending_, {StateChange::Kind::pop});
}

bool Lexeme::expects(std::string_view terminal) const {
    return pending_->tokenizer.expects(
        vocabulary_of(*pending_).names.terminal(terminal, pending_->callback->place),
        pending_->span.begin);
}

const std::string& Lexeme::type() const {
    static const std::string none;
    if (!pending_->terminal || pending_->dropped || pending_->wants_more) return none;
    return vocabulary_of(*pending_).grammar().name(*pending_->terminal);
}

void Lexeme::type(std::string_view terminal) {
    pending_->terminal =
        vocabulary_of(*pending_).names.terminal(terminal, pending_->callback->place);
}

void Lexeme::discard() {
    pending_->dropped = true;
}

void Lexeme::more() {
    pending_->wants_more = true;
}

void Lexeme::insert(std::string_view terminal) {
    const detail::Vocabulary& vocabulary = vocabulary_of(*pending_);
    const detail::TerminalId inserted =
        vocabulary.names.terminal(terminal, pending_->callback->place);
    if (const detail::ValueType* type = vocabulary.tokens.values[inserted].type) {
        detail::throw_grammar_error(
            pending_->callback->place, "type",
            detail::compose("an inserted token has no value, but {} needs one of the type {}",
                            terminal, type_name(type)));
    }
    pending_->inserted.push_back(inserted);
}

void Lexeme::fail(std::string message) {
    pending_->tokenizer.fail(*pending_, std::move(message));
}

}  // namespace plyx
