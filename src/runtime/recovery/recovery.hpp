// Recovers from a syntax error by the grammar's `error` rules, as Yacc does (Johnson 1975).
//
// The parser pops its stack until a state can shift the special terminal `error`, and shifts it. It
// then discards tokens until it can go on. With `statement : NAME '=' NAME ';' | error ';'`, the
// text `a = = b; c = d;` has an error at the second `=`. The parser pops `a =`, shifts `error`,
// discards `= b`, and shifts the `;`. So `error` stands for `a = = b`, and `c = d;` is parsed as
// usual.
//
// An error within the next three tokens is likely to follow from the first, and is not reported.
//
// We differ from Bison in one way: a second error at the same token always discards that token,
// even after `errok` or a failed action. So recovery cannot loop for ever.
#pragma once

#include <cstddef>
#include <optional>

#include "runtime/parser/driver.hpp"
#include "runtime/parser/strategy.hpp"
#include "runtime/recovery/syntax_error.hpp"

namespace plyx::detail {

class Recovery final : public Strategy {
public:
    Recovery(Strategy& inner, Driver& driver, SyntaxErrors& errors)
        : inner_(inner), driver_(driver), errors_(errors) {}

    Stop advance() override;
    bool can_take(TerminalId terminal, std::size_t offset) override {
        return inner_.can_take(terminal, offset);
    }
    Simulator::Stack stacks() override { return inner_.stacks(); }
    Span last_token() const override { return inner_.last_token(); }
    // True from when a token is discarded until the token after it has been read.
    bool is_recovering() const override {
        return must_discard_ && (lost_ || last_error_at_ == driver_.tokens_read());
    }

private:
    void start(Stop cause);
    bool discard_token();
    bool shift_error(Span lost);

    Strategy& inner_;
    Driver& driver_;
    SyntaxErrors& errors_;

    std::optional<std::size_t> last_error_at_;  // The number of tokens read at the last error.
    // The text that the `error` token will stand for. It is set from an error until that is
    // shifted.
    std::optional<Span> lost_;
    bool must_discard_ = false;  // whether the lookahead must be discarded
};

}  // namespace plyx::detail
