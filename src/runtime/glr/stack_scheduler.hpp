// Gives each stack of a GLR parser its own tokens, under `%contextual`.
//
// With `%contextual`, the lexer picks the token that the parser can take. But the stacks of a GLR
// parser can disagree. In `f<a<b>>(x)`, the stack that reads comparisons takes the `>>` as a shift,
// and the stack that reads a generic call needs two `>`. From there on the two stand at different
// places in the text, and perhaps in different states of the lexer.
//
// So the stacks are divided into groups, each with a checkpoint of the lexer and its next token.
// The lexer first chooses for all the stacks of a group. Those that cannot take its choice become a
// new group, for which it chooses again. The group whose token starts first always goes next, so
// the groups stay level, and they merge as soon as they come to the same token:
//
//     offset   5    6    7
//     shift    >>        (     the two groups merge at the `(`
//     call     >    >    (
//
// Tree-sitter also lexes for each version of its stack. Aycock and Horspool ("Schrödinger's token",
// 2001) give every reading of a token to every stack instead. We do not, since a stack would then
// get tokens that it would not get alone, and a grammar could gain ambiguities by forking.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "runtime/forest/graph_stack.hpp"
#include "runtime/lexer/checkpoint.hpp"
#include "runtime/parser/driver.hpp"

namespace plyx::detail {

class StackScheduler {
public:
    StackScheduler(Driver& driver, GraphStack& stacks, StepBudget& budget)
        : driver_(driver), stacks_(stacks), budget_(budget) {}

    // Picks the group that goes next, makes its stacks the graph's heads, and makes its token the
    // driver's lookahead. `offset` is the end of the token that the present heads, if any, have
    // just shifted. Returns false if the source has no token yet.
    bool read_token(std::size_t offset);
    // The token that `read_token` has given, as the heads see it.
    Lookahead lookahead_of(const TokenMatch& token) const {
        return lookahead_after(read_from_, token);
    }
    // Records that the lexer has asked which terminals the heads can take.
    void note_question() { was_asked_ = true; }
    // Call this when the fork closes.
    void finish();

    // Whether there are stacks besides the heads.
    bool has_waiting_stacks() const { return !waiting_.empty(); }
    std::vector<StackId*> waiting_heads();

private:
    struct Group {
        std::vector<StackId> heads;
        LexerCheckpoint before;
        std::size_t shifted_until;  // the end of its last token
        LexerCheckpoint after = {};
        TokenMatch token = {};
        bool has_lexical_error = false;  // between the two checkpoints
    };

    bool add_groups(RewindableSource& source, const LexerCheckpoint& start);
    bool peek(RewindableSource& source, Group& group);
    bool read_for_next_group(RewindableSource& source);
    bool can_go_on(const Group& group);
    Lookahead lookahead_after(std::size_t offset, const TokenMatch& token) const {
        return {terminal_of(token), driver_.context().has_line_break(offset, token.begin)};
    }
    Lookahead lookahead_of(const Group& group) const {
        return lookahead_after(group.shifted_until, group.token);
    }

    Driver& driver_;
    GraphStack& stacks_;
    StepBudget& budget_;
    std::vector<Group> waiting_;
    std::size_t read_from_ = 0;  // the end of the heads' last token
    bool was_asked_ = false;
};

}  // namespace plyx::detail
