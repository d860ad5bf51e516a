#include "api/parsing.hpp"

#include <utility>

#include "repair/repair.hpp"

namespace plyx::detail {

std::unique_ptr<Strategy> Parsing::make_repair(Parsing& parsing) {
    const Machine& machine = parsing.machine_;
    return std::make_unique<Repair>(parsing.without_errors_, parsing.driver_, machine.matcher,
                                    machine.scout_table(), parsing.errors_);
}

Parsing::Parsing(const Machine& machine, Run& run, TokenSource& tokens, MakeRepair repair)
    : machine_(machine),
      run_(run),
      driver_(run, *machine.program, tokens, machine.matcher.scans_table(),
              machine.tree_kind ? static_cast<Output&>(tree_) : repetitions_),
      errors_(run, machine.matcher, machine.tables.parser),
      forks_(
          machine.grammar().algorithm == Algorithm::glr
              ? machine.tree_parts->make_forks(one_stack_, driver_, machine.tree_program(), tree_)
              : nullptr),
      repair_(run.options().repair ? repair(*this) : nullptr) {
    driver_.source().serve(strategy_);
}

void Parsing::resume() {
    // If an action throws, this is how the parse has ended.
    if (std::exchange(stop_, Stop::gave_up) != Stop::needs_token) return;
    driver_.follow_text();
    const Stop stop = strategy_.advance();
    if (stop == Stop::accept) {
        driver_.trace(Step::Kind::accept, end_terminal, driver_.token().span(), driver_.state());
        driver_.source().report_open_state();
    }
    stop_ = stop;
}

std::vector<TerminalId> Parsing::expected() {
    return expected_terminals(machine_.grammar(),
                              [&](TerminalId terminal) { return strategy_.can_take(terminal); });
}

void Parsing::deliver(ResultBase& result) {
    if (!run_.diagnostics().empty()) {
        run_.finish_diagnostics();
        result.incomplete = run_.incomplete();
        result.diagnostics = std::move(run_.diagnostics());
    }
    if (std::exchange(stop_, Stop::gave_up) != Stop::accept) return;
    Slot& slot = *driver_.slots().top();
    if (!machine_.tree_kind) return result.receive(result, slot.storage());
    const NonterminalId start = machine_.grammar().starts[driver_.initial_state().index];
    Tree tree = (tree_.*machine_.tree_parts->finish)(run_, *machine_.tree_kind, start, slot);
    result.receive(result, &tree);
}

}  // namespace plyx::detail
