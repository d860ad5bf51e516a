// Finds the values of a rule's items on the parser's stack, for typed actions and for Production.
// An item is a symbol, a group, an option or a repetition, as the user wrote it.
#include "plyx/detail/operand.hpp"

#include "plyx/detail/describe.hpp"
#include "plyx/production.hpp"
#include "runtime/input/token_access.hpp"
#include "runtime/parser/driver.hpp"
#include "runtime/values/fit.hpp"
#include "runtime/values/repetition.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {

Operand::Operand(Frame& frame, const Rule& rule, Slot* first, const Shape& shape, std::size_t start)
    : frame_(&frame),
      rule_(&rule),
      first_(first),
      written_(&shape),
      shape_(&unwrapped(shape)),
      start_(start) {
    // The end of an alternative with many options is factored into a helper rule, its tail. If the
    // item lies there, its symbols are in the tail's value, which is a Repetition of one element.
    while (shape_->tail_item) {
        if (shape_->first > 0) start_ = slot(shape_->first - 1)->end;
        const Repetition& tail = *slot(shape_->first)->value<RepetitionPool::Handle>();
        rule_ = tail.elements[0].rule;
        first_ = tail.slots.at(tail.elements[0].first);
        written_ = &rule_->items[*shape_->tail_item];
        shape_ = &unwrapped(*written_);
    }
}

Slot* Operand::slot(std::size_t index) const {
    return first_->plus_bytes(static_cast<std::ptrdiff_t>(index) * frame_->stride);
}

Span Operand::span() const {
    std::size_t first = written_->first;
    const std::size_t end = first + written_->count;
    if (first == end) {
        const std::size_t offset = first > 0 ? slot(first - 1)->end : start_;
        return {offset, offset};
    }
    while (first + 1 < end && slot(first)->begin == slot(first)->end) ++first;
    return {slot(first)->begin, slot(end - 1)->end};
}

std::string_view Operand::text() const {
    return Driver::of(*frame_).context().text(span());
}

bool Operand::is_terminal() const {
    return shape_->kind == Shape::Kind::symbol && rule_->rhs[shape_->first].is_terminal();
}

const std::string& Operand::symbol() const {
    static const std::string none;
    if (shape_->kind != Shape::Kind::symbol) return none;
    return Driver::of(*frame_).context().grammar().name(rule_->rhs[shape_->first]);
}

void* Operand::storage() const {
    return slot(shape_->first)->storage();
}

void* find_folded_value(const Call& call, const Argument& argument, Slot* first, Frame& frame) {
    return Operand(frame, *call.rule, first, *argument.shape).storage();
}

void* Operand::stored(const ValueType& type) const {
    if (shape_->kind != Shape::Kind::symbol) return nullptr;
    const Program& program = Driver::of(*frame_).program();
    const std::uint32_t number = program.grammar.number(rule_->rhs[shape_->first]);
    if (!same_type(program.semantics.layout.types[number], &type)) return nullptr;
    return storage();
}

Token Operand::token() const {
    const Slot& terminal = *slot(shape_->first);
    Token token = Driver::of(*frame_).context().token(rule_->rhs[shape_->first].terminal(),
                                                      {terminal.begin, terminal.end});
    TokenAccess::set_invented(token, (terminal.symbol & TokenMatch::invented) != 0);
    return token;
}

std::string_view Operand::token_text() const {
    Slot& symbol = *slot(shape_->first);
    if (!is_terminal()) return symbol.value<Token>().text();
    return Driver::of(*frame_).context().text({symbol.begin, symbol.end});
}

VariantMember Operand::choose(const ValueType& variant) const {
    const Program& program = Driver::of(*frame_).program();
    const std::vector<const ValueType*>& types = program.semantics.layout.types;
    if (shape_->kind == Shape::Kind::symbol) {
        const ValueType* held = types[program.grammar.number(rule_->rhs[shape_->first])];
        if (can_hold(&variant, held)) return member_for(variant, *held, storage());
    }
    return {Fit(program.grammar, types).choose(*rule_, *shape_, variant).value(), nullptr};
}

std::size_t Operand::size() const {
    if (shape_->kind != Shape::Kind::repetition) return shape_->parts.size();
    if (shape_->count == 0) return 0;
    return slot(shape_->first)->value<RepetitionPool::Handle>()->elements.size();
}

Operand Operand::operator[](std::size_t index) const {
    if (shape_->kind != Shape::Kind::repetition) {
        return {*frame_, *rule_, first_, member(shape_->parts, index), start_};
    }
    const Repetition& list = *slot(shape_->first)->value<RepetitionPool::Handle>();
    const auto [rule, first] = list.elements[index];
    return {*frame_, *rule, list.slots.at(first), rule->items[0]};
}

void Operand::require(const ValueType& type) const {
    const Program& program = Driver::of(*frame_).program();
    Fit fit(program.grammar, program.semantics.layout.types);
    if (const auto misfit = fit.check(*rule_, *shape_, type)) {
        throw_grammar_error(
            misfit->shape->place, "type",
            detail::compose("the action of `{}` takes the wrong type: {}",
                            written_rule(program.grammar, *rule_), fit.explain(*misfit)));
    }
}

}  // namespace plyx::detail

namespace plyx {

std::size_t Production::size() const {
    return rule_->items.size();
}

Production::Item Production::operator[](std::size_t index) const {
    if (index == 0 || index > size()) {
        throw_grammar_error(
            rule_->place, "index",
            detail::compose("the action of `{}` reads p[{}], but the rule has {}, counted from 1",
                            written_rule(detail::Driver::of(*frame_).context().grammar(), *rule_),
                            index, detail::counted(size(), "symbol")));
    }
    return Item(detail::Operand(*frame_, *rule_, first_, rule_->items[index - 1]));
}

const std::string& Production::symbol() const {
    return detail::Driver::of(*frame_).context().grammar().name(rule_->lhs);
}

Span Production::span() const {
    return detail::span_from(*frame_, first_);
}

}  // namespace plyx
