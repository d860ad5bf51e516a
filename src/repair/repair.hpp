// `Options::repair`. It stands between the lexer and the driver: it logs the tokens, mends the log,
// and hands the driver an input that has no error. So the lexer runs once, each reduction is made
// once, and none has to be undone.
#pragma once

#include <cstddef>
#include <optional>

#include "foresight/syntax_error.hpp"
#include "parse/driver.hpp"
#include "parse/strategy.hpp"
#include "repair/mender.hpp"
#include "repair/scout.hpp"

namespace plyx::detail {

class Repair final : public Strategy, private TokenSource {
public:
    // Takes the place of the driver's source.
    Repair(Strategy& inner, Driver& driver, SyntaxErrors& errors);

    Stop advance() override;
    // After the first error, nothing can come until the input has ended.
    bool can_take(TerminalId terminal) override;
    bool is_lost() const override { return has_error_; }

private:
    // Until the end of the input. False if the source has no token yet.
    bool log_tokens();
    void check_newest_token();
    Mender& mender();

    bool next(Hit& token, Lease& lease) override;
    // A tree parser has no action that could switch the state.
    void change_state(StateChange /*change*/, Span /*place*/, Lease& /*lease*/) override {}
    bool report_open_state() override { return false; }

    Strategy& inner_;
    Driver& driver_;
    SyntaxErrors& errors_;
    TokenSource& source_;

    TokenLog log_;
    std::optional<Scout> scout_;
    std::optional<Mender> mender_;  // made at the first error, or under GLR at once
    bool has_error_ = false;

    std::optional<Edits> edits_;  // once the whole log is mended
    std::size_t next_token_ = 0;
    std::size_t next_edit_ = 0;
    std::size_t given_until_ = 0;  // the end of the last token that the driver got
};

}  // namespace plyx::detail
