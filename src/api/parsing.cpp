#include "api/parsing.hpp"

#include <utility>

#include "runtime/glr/glr_parser.hpp"
#include "runtime/repair/ending.hpp"
#include "runtime/repair/repair.hpp"

namespace plyx::detail {

Parsing::Parsing(const CompiledGrammar& compiled, ParseContext& context, RewindableSource& tokens,
                 Extent extent)
    : compiled_(compiled),
      context_(context),
      driver_(context, *compiled.program, tokens,
              compiled.ast         ? typed_tree_
              : compiled.tree_kind ? static_cast<Output&>(tree_)
                                   : repetitions_),
      errors_(driver_, compiled.matcher),
      glr_(compiled.grammar().algorithm == Algorithm::glr
               ? std::make_unique<GlrParser>(one_stack_, driver_, compiled.tree_program(), tree_)
               : nullptr),
      repair_(context.options().repair ? std::make_unique<Repair>(without_errors_, driver_, tokens,
                                                                  compiled.matcher, errors_, extent)
                                       : nullptr) {
    (compiled.ast ? typed_tree_ : tree_).expect_text(context.text().size());
    tokens.serve(strategy_);
}

void Parsing::resume() {
    // `stop_` says `gave_up` while the parser runs, so it stays that way if an action throws.
    if (std::exchange(stop_, Stop::gave_up) != Stop::needs_token) return;
    driver_.follow_text();
    Stop stop = Stop::gave_up;
    try {
        stop = strategy_.advance();
    } catch (const PastLimit&) {
        // A stream's owner must also stop reading.
        if (context_.is_stream()) throw;
    }
    if (stop == Stop::accept) {
        driver_.trace(Step::Kind::accept, end_terminal, driver_.token().span(), driver_.state());
        driver_.source().report_open_state();
    }
    stop_ = stop;
}

std::vector<TerminalId> Parsing::expected(std::size_t offset) {
    return expected_terminals(strategy_, driver_, offset);
}

std::vector<NonterminalId> Parsing::open_rules() {
    const Simulator::Stack stack = strategy_.stacks();
    return detail::open_rules(compiled_.grammar(), compiled_.tables.parser,
                              driver_.simulator().states(stack));
}

Beginnings Parsing::beginnings(std::size_t offset) {
    const std::vector<TerminalId> terminals = expected(offset);
    return find_beginnings(compiled_.grammar(), driver_.simulator(), strategy_.stacks(), terminals,
                           context_.has_line_break(strategy_.last_token().end, offset));
}

void Parsing::deliver(ResultBase& result) {
    if (!context_.diagnostics().empty()) {
        context_.finish_diagnostics();
        result.incomplete = context_.incomplete();
        result.diagnostics = std::move(context_.diagnostics());
    }
    if (std::exchange(stop_, Stop::gave_up) != Stop::accept) return;
    Slot& slot = *driver_.slots().top();
    if (compiled_.ast) return compiled_.ast->finish(typed_tree_, context_, slot, result);
    if (!compiled_.tree_kind) return result.receive(result, slot.storage());
    const NonterminalId start = compiled_.grammar().starts[driver_.initial_state().index];
    Tree tree = tree_.finish(context_, *compiled_.tree_kind, start, slot);
    result.receive(result, &tree);
}

}  // namespace plyx::detail
