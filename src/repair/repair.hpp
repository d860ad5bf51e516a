// `Options::repair`: the driver reads mended tokens in place of its source's.
#pragma once

#include "foresight/syntax_error.hpp"
#include "parse/driver.hpp"
#include "parse/strategy.hpp"
#include "repair/mended_tokens.hpp"

namespace plyx::detail {

class Repair final : public Strategy {
public:
    // Throws a GrammarError if a token that it may invent can have no value.
    Repair(Strategy& inner, Driver& driver, const Matcher& matcher, const ScoutTable& table,
           SyntaxErrors& errors);

    Stop advance() override;
    bool can_take(TerminalId terminal) override { return tokens_.can_take(terminal); }

private:
    void drop_failed_rule();

    Strategy& inner_;
    Driver& driver_;
    MendedTokens tokens_;
};

}  // namespace plyx::detail
