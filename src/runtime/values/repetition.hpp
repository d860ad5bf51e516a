// Holds the elements of an EBNF repetition until an action takes them.
//
// One helper rule serves all uses of `x+`, but one action may want a `vector<string>` and another a
// `vector<Token>`. So the helper cannot build the vector. It moves the slots of each element off
// the parser's stack, and each action converts them as it needs. The end of an alternative with
// many options is a helper rule too, and its symbols are kept as one element.
#pragma once

#include <memory>
#include <vector>

#include "model/language/grammar.hpp"
#include "runtime/parser/driver.hpp"

namespace plyx::detail {

struct Repetition {
    struct Element {
        const Rule* rule;
        std::size_t first;  // the index in `slots` that the rule's first symbol has, or would have
    };

    explicit Repetition(const SlotLayout& layout) : slots(layout, end) {}

    StackEnd end;
    SlotStack slots;
    std::vector<Element> elements;
    std::unique_ptr<Repetition> next_spare;
};

// Repetitions are reused, so that a parse soon stops allocating them.
class RepetitionPool : public Output {
public:
    struct Return {
        RepetitionPool* pool;
        void operator()(Repetition* used) const noexcept;
    };
    using Handle = std::unique_ptr<Repetition, Return>;

    RepetitionPool() = default;
    RepetitionPool(const RepetitionPool&) = delete;
    RepetitionPool& operator=(const RepetitionPool&) = delete;
    ~RepetitionPool();

    Handle take(const SlotLayout& layout);

private:
    std::unique_ptr<Repetition> spare_;
};

// The type of a repetition's helper nonterminal, and the action of its rules.
const ValueType* repetition_type();
void add_to_repetition(const Call& call, Slot* first, const char* text, Frame& frame);

}  // namespace plyx::detail
