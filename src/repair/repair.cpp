#include "repair/repair.hpp"

#include "text/compose.hpp"
#include "types/type_name.hpp"

namespace plyx::detail {

Repair::Repair(Strategy& inner, Driver& driver, const Matcher& matcher, const ScoutTable& table,
               SyntaxErrors& errors)
    : inner_(inner),
      driver_(driver),
      tokens_(driver.run(), matcher, driver.program(), table, driver.source(), errors,
              Extent::whole) {
    const TokenSemantics& code = driver.run().vocabulary().tokens;
    for (const TerminalId terminal : code.values.ids()) {
        if (driver.program().makers()[terminal.index] == nullptr || code.can_invent(terminal)) {
            continue;
        }
        throw_grammar_error(
            code.typed_at[terminal], "repair",
            compose("a repair may invent {}, but {} has no default constructor: "
                    "give it a value with `invent`",
                    driver.run().grammar().name(terminal), type_name(code.values[terminal].type)));
    }
    driver.read_from(tokens_, tokens_.value());
}

Stop Repair::advance() {
    Stop stop = inner_.advance();
    for (; stop == Stop::failed_rule; stop = inner_.advance()) drop_failed_rule();
    return tokens_.has_given_up() ? Stop::gave_up : stop;
}

// The input is then repaired as if it lacked the rule's text.
void Repair::drop_failed_rule() {
    driver_.pop();
    tokens_.restart(driver_);
    driver_.drop_token();
}

}  // namespace plyx::detail
