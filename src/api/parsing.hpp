// One parse, put together: a driver, its output, and the strategies that the options ask for.
#pragma once

#include <memory>
#include <vector>

#include "api/machine.hpp"
#include "foresight/one_stack.hpp"
#include "foresight/syntax_error.hpp"
#include "parse/driver.hpp"
#include "plyx/result.hpp"
#include "recovery/recovery.hpp"
#include "tree/tree_builder.hpp"
#include "values/repetition.hpp"

namespace plyx::detail {

class Parsing {
public:
    using MakeRepair = std::unique_ptr<Strategy> (*)(Parsing&);
    static std::unique_ptr<Strategy> make_repair(Parsing& parsing);

    // All must outlive it. A caller that knows `Options::repair` to be off passes null for
    // `repair`, so that the linker can drop that code.
    Parsing(const Machine& machine, Run& run, TokenSource& tokens, MakeRepair repair = make_repair);

    // Parses as far as the tokens allow.
    void resume();
    bool needs_token() const { return stop_ == Stop::needs_token; }
    bool has_failed() const { return !needs_token() && stop_ != Stop::accept; }
    Driver& driver() { return driver_; }
    // The terminals that could come next; none once a repair waits for the rest of the input.
    std::vector<TerminalId> expected();
    // Hands over the diagnostics and, if the input was accepted, the start symbol's value.
    void deliver(ResultBase& result);

private:
    const Machine& machine_;
    Run& run_;
    // The driver's stack holds parts of these until it is destroyed.
    RepetitionPool repetitions_;
    TreeBuilder tree_;
    Driver driver_;
    SyntaxErrors errors_;

    OneStack one_stack_{driver_};
    std::unique_ptr<Strategy> forks_;
    Strategy& without_errors_ = forks_ ? *forks_ : one_stack_;
    std::unique_ptr<Strategy> repair_;
    Recovery recovery_{without_errors_, driver_, errors_};
    Strategy& strategy_ = repair_ ? *repair_ : recovery_;
    Stop stop_ = Stop::needs_token;
};

}  // namespace plyx::detail
