// Recovery by `error` rules, as in Bison, but certain to advance.
#pragma once

#include <cstddef>
#include <optional>

#include "foresight/syntax_error.hpp"
#include "parse/driver.hpp"
#include "parse/strategy.hpp"

namespace plyx::detail {

class Recovery final : public Strategy {
public:
    Recovery(Strategy& inner, Driver& driver, SyntaxErrors& errors)
        : inner_(inner), driver_(driver), errors_(errors) {}

    Stop advance() override;
    bool can_take(TerminalId terminal) override { return inner_.can_take(terminal); }
    // No token has been taken since the last one was dropped.
    bool is_lost() const override {
        return must_discard_ && (lost_ || last_error_at_ == driver_.tokens_read());
    }

private:
    bool start(Stop cause);
    bool discard_token();
    bool shift_error(Span lost);

    Strategy& inner_;
    Driver& driver_;
    SyntaxErrors& errors_;

    std::optional<std::size_t> last_error_at_;  // as a count of tokens taken
    // While a recovery is under way: the text that the `error` token stands for so far.
    std::optional<Span> lost_;
    bool must_discard_ = false;
};

}  // namespace plyx::detail
