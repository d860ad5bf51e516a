// A source of tokens that has no syntax error. It stands on another source, and keeps a little
// ahead of its reader. So the reader makes each reduction once, and none has to be undone.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "foresight/syntax_error.hpp"
#include "parse/driver.hpp"
#include "repair/mender.hpp"

namespace plyx::detail {

class MendedTokens final : public TokenSource, public TokenReader {
public:
    // All must outlive it.
    MendedTokens(Run& run, const Matcher& matcher, const Program& program, const ScoutTable& table,
                 TokenSource& source, SyntaxErrors& errors, Extent extent);

    // Also false once it has given up.
    bool next(Hit& token, Lease& lease) override;
    void change_state(StateChange change, Span place, Lease& lease) override;
    bool report_open_state() override { return false; }
    // What a callback gave to the token that `next` has just given.
    Box& value() { return value_; }
    bool has_given_up() const { return phase_ == Phase::gave_up; }

    // These two tell of the point after all that the source has given.
    bool can_take(TerminalId terminal) override;
    std::vector<StateId> states() const;

    // For a reader that wants no tokens. False if it has given up.
    bool skip_to_end();

    // After an action has failed: goes on from the driver's stack, and gives its lookahead again.
    // An error at the next token has been reported.
    void restart(Driver& driver);

private:
    enum class Phase { scouting, mending, ended, gave_up };

    void check_more();
    bool scout_token();
    bool scout_upcoming();
    bool take_fetched(const Hit& token, std::size_t previous_end);
    void move_scout_to(Driver& driver);
    bool pass_failure();
    void call_mender();
    void settle();
    Mender& mender();

    Run& run_;
    const Matcher& matcher_;
    const ScoutTable& table_;
    TokenSource& source_;
    SyntaxErrors& errors_;
    const Extent extent_;
    const bool is_steered_;

    Upcoming upcoming_;
    Scout scout_;
    std::optional<Mender> mender_;  // most parses never need one
    CheckedTokens checked_;
    Box value_;

    Phase phase_ = Phase::scouting;
    bool has_mender_ended_ = false;
    std::size_t before_checkpoint_ = 0;  // of the held tokens: those before the scout's newer one
    std::size_t given_ = 0;              // of the released tokens
    // The offset of the token at which an action last failed, and whether it has yet to be met.
    std::optional<std::size_t> failed_at_;
    bool follows_failure_ = false;
    std::size_t restarted_after_ = 0;  // where the driver's top symbol ended at the last restart
};

}  // namespace plyx::detail
