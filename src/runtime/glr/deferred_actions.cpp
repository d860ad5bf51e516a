#include "runtime/glr/deferred_actions.hpp"

#include <new>
#include <set>
#include <utility>
#include <vector>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

Span span_of_leaf(ForestId leaf, const Forest& forest, const SlotStack& stack) {
    if (forest.kind(leaf) == Forest::Kind::token) return forest.token(leaf).span();
    const Slot& slot = *stack.at(forest.depth(leaf));
    return {slot.begin, slot.end};
}

}  // namespace

std::optional<Span> span_of(std::span<const ForestId> symbols, const Forest& forest,
                            const SlotStack& stack) {
    std::optional<Span> whole;
    for (ForestWalk walk(forest, symbols); const auto visit = walk.next();) {
        if (!forest.is_leaf(visit->node)) continue;
        const Span leaf = span_of_leaf(visit->node, forest, stack);
        if (leaf.size() != 0) whole = {whole.value_or(leaf).begin, leaf.end};
    }
    return whole;
}

// --- The values of tokens

DeferredActions::HeldToken::HeldToken(const TokenMatch& held, Box& value)
    : token(held), type_(value.type()), storage_(nullptr, Free{0}) {
    if (type_ == nullptr) return;
    storage_ = {::operator new(type_->size, std::align_val_t(type_->alignment)),
                {type_->alignment}};
    value.take(storage_.get());
}

DeferredActions::HeldToken::~HeldToken() {
    if (type_ != nullptr && type_->destroy != nullptr) type_->destroy(storage_.get());
}

void DeferredActions::HeldToken::Free::operator()(void* storage) const {
    ::operator delete(storage, std::align_val_t(alignment));
}

void DeferredActions::HeldToken::give_value(Box& to) {
    if (type_ != nullptr) to.put(*type_, storage_.get());
}

void DeferredActions::hold_token_value() {
    const TokenMatch& token = driver_.token();
    Box& value = driver_.token_value();
    // The box may hold the value of a later token of the same match, as it does during an INDENT.
    if (value.type() == nullptr ||
        driver_.program().converters()[terminal_of(token).index] == nullptr)
        return;
    held_bytes_ += sizeof(HeldToken) + value.type()->size;
    held_.emplace_back(token, value);
}

void DeferredActions::clear_token_values() {
    held_.clear();
    held_bytes_ = 0;
}

// Under `%contextual`, other stacks may have read other tokens, whose values are passed over.
void DeferredActions::take_value(const TokenMatch& token, Box& value) {
    while (!held_.empty() && held_.front().token.begin < token.begin) held_.pop_front();
    for (auto held = held_.begin(); held != held_.end() && held->token.begin == token.begin;
         ++held) {
        if (held->token.end != token.end || held->token.outcome != token.outcome) continue;
        held->give_value(value);
        if (held == held_.begin()) held_.pop_front();
        return;
    }
}

// --- Running the actions

bool DeferredActions::report_ambiguity(std::span<const ForestId> symbols) {
    if (!forest_.may_be_ambiguous()) return false;
    std::size_t offset = driver_.slots().top()->end;
    ForestWalk walk(forest_, symbols);
    std::optional<ForestWalk::Visit> visit;
    while ((visit = walk.next()) && !forest_.is_ambiguous(visit->node)) {
        if (forest_.kind(visit->node) == Forest::Kind::token)
            offset = forest_.token(visit->node).end;
    }
    if (!visit) return false;

    const Grammar& grammar = driver_.program().grammar;
    const std::vector<ForestId> derivations = forest_.derivations(visit->node);
    std::set<RuleId> rules;
    for (const ForestId derivation : derivations) rules.insert(forest_.rule(derivation));
    Diagnostic* const error = driver_.context().report(
        span_of({&visit->node, 1}, forest_, driver_.slots()).value_or(Span{offset, offset}),
        "ambiguous",
        compose("ambiguous: this can be read as {} in {} ways",
                grammar.name(grammar.rules[*rules.begin()].lhs), derivations.size()));
    if (error == nullptr) return true;
    for (const RuleId rule : rules) {
        error->notes.push_back(compose("by `{}`", written_rule(grammar, grammar.rules[rule])));
    }
    error->notes.emplace_back("a precedence, `%priority` or `choose` can pick one");
    return true;
}

// The stack symbols are the first leaves, and they are on the driver's stack already.
std::optional<Stop> DeferredActions::run(std::span<const ForestId> symbols) {
    const ParserTables& tables = driver_.program().tables;
    Box value;
    for (ForestWalk walk(forest_, symbols); const auto visit = walk.next();) {
        if (forest_.kind(visit->node) == Forest::Kind::token) {
            const TokenMatch token = forest_.token(visit->node);
            take_value(token, value);
            const StateId target = tables.shift_target(driver_.state(), terminal_of(token)).value();
            if (driver_.shift(token, value, target)) continue;
            give_tokens_again(token, value, walk);
            driver_.read_token();
            return Stop::bad_value;
        }
        if (visit->is_after_children &&
            driver_.reduce(forest_.rule(forest_.first_derivation(visit->node)))) {
            give_tokens_again(std::nullopt, value, walk);
            return Stop::failed_rule;
        }
    }
    return std::nullopt;
}

// --- Giving tokens again after a failure

void DeferredActions::give_tokens_again(const std::optional<TokenMatch>& unshifted, Box& its_value,
                                        ForestWalk& rest) {
    std::deque<HeldToken> tokens;
    if (unshifted) tokens.emplace_back(*unshifted, its_value);
    Box value;
    while (const auto visit = rest.next()) {
        if (forest_.kind(visit->node) != Forest::Kind::token) continue;
        take_value(forest_.token(visit->node), value);
        tokens.emplace_back(forest_.token(visit->node), value);
    }
    if (driver_.has_lookahead()) {
        tokens.emplace_back(driver_.token(), driver_.token_value());
        driver_.drop_token();
    }
    // This fork may itself be part of a replay, so its tokens go before those that remain.
    for (; !tokens.empty(); tokens.pop_back()) {
        tokens.back().give_value(value);
        remaining_.emplace_front(tokens.back().token, value);
    }
    if (remaining_.empty() || real_source_ != nullptr) return;
    real_source_ = &driver_.source();
    driver_.read_from(*this);
}

bool DeferredActions::next(TokenMatch& token, FastPath& fast_path) {
    if (remaining_.empty()) {
        TokenSource& source = *std::exchange(real_source_, nullptr);
        driver_.read_from(source);
        return source.next(token, fast_path);
    }
    fast_path.turn_off();
    token = remaining_.front().token;
    driver_.token_value().clear();
    remaining_.front().give_value(driver_.token_value());
    remaining_.pop_front();
    return true;
}

// Repair edits only text that the lexer has yet to read, so it cannot change replayed tokens. A
// failed rule is dropped, as repair would do. If the parse still cannot go on, the rest of the fork
// is dropped too. That needs no message, since the failure has been reported.
bool DeferredActions::recover_among_remaining_tokens(Stop stop) {
    if (real_source_ == nullptr || (stop != Stop::failed_rule && stop != Stop::syntax_error))
        return false;
    if (stop == Stop::failed_rule) {
        const std::size_t end = driver_.slots().top()->end;
        driver_.pop();
        driver_.forget_last_shift();
        if (std::exchange(failed_at_, end) != end) return true;
    }
    while (driver_.has_lookahead() || (!remaining_.empty() && driver_.read_token())) {
        driver_.context().note_lost_token(driver_.token());
        driver_.drop_token();
    }
    driver_.read_from(*std::exchange(real_source_, nullptr));
    return true;
}

}  // namespace plyx::detail
