// Owns the parts of one parse: the LR driver, its output, and the strategies for GLR, recovery and
// repair that the grammar and the options ask for.
#pragma once

#include <memory>
#include <vector>

#include "api/compiled_grammar.hpp"
#include "plyx/result.hpp"
#include "runtime/parser/driver.hpp"
#include "runtime/recovery/recovery.hpp"
#include "runtime/recovery/syntax_error.hpp"
#include "runtime/repair/beginnings.hpp"
#include "runtime/repair/token_cursor.hpp"
#include "runtime/tree/tree_builder.hpp"
#include "runtime/values/repetition.hpp"

namespace plyx::detail {

class Parsing {
public:
    // The grammar, the context and the token source must outlive this object.
    Parsing(const CompiledGrammar& compiled, ParseContext& context, RewindableSource& tokens,
            Extent extent = Extent::whole);

    // Parses as far as the tokens allow.
    void resume();
    bool needs_token() const { return stop_ == Stop::needs_token; }
    bool has_failed() const { return !needs_token() && stop_ != Stop::accept; }
    Driver& driver() { return driver_; }
    // The terminals that could come next, at `offset`; none once a repair waits for the rest of the
    // input.
    std::vector<TerminalId> expected(std::size_t offset);
    // The rules that have begun and not ended, innermost first.
    std::vector<NonterminalId> open_rules();
    // The rules and the labels that the next token could begin.
    Beginnings beginnings(std::size_t offset);
    // Hands over the diagnostics and, if the input was accepted, the start symbol's value.
    void deliver(ResultBase& result);

private:
    const CompiledGrammar& compiled_;
    ParseContext& context_;
    // The driver's stack holds parts of these until it is destroyed.
    RepetitionPool repetitions_;
    TreeBuilder tree_;
    TreeBuilder typed_tree_;  // A second builder, since GLR may need the first for `choose`.
    Driver driver_;
    SyntaxErrors errors_;

    Deterministic one_stack_{driver_};
    std::unique_ptr<Strategy> glr_;
    Strategy& without_errors_ = glr_ ? *glr_ : one_stack_;
    std::unique_ptr<Strategy> repair_;
    Recovery recovery_{without_errors_, driver_, errors_};
    Strategy& strategy_ = repair_ ? *repair_ : recovery_;
    Stop stop_ = Stop::needs_token;
};

}  // namespace plyx::detail
