// Takes over where a scout has stopped. It follows forks, and finds and reports the repair of an
// error, until the scout can go on.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "foresight/syntax_error.hpp"
#include "repair/checked_tokens.hpp"
#include "repair/edits.hpp"
#include "repair/repair_report.hpp"

namespace plyx::detail {

// How far before an error a token may be changed. An action that steers the lexer cannot wait.
inline std::size_t tokens_looked_back(const Run& run) {
    return run.vocabulary().env.steers_lexer ? 0 : 20;
}

class Mender {
public:
    enum class State { working, scout_goes_on, accepted, gave_up };

    Mender(Run& run, const Matcher& matcher, const ScoutTable& table, Scout& scout,
           Upcoming& upcoming, CheckedTokens& checked, SyntaxErrors& errors, Extent extent);

    // From the scout's stack, and the first upcoming token.
    void start();
    // Reads one token, or mends one error. It releases all that it adds to the checked tokens.
    // Throws Starved, and can then be called again.
    State step();

    // Whether an error waits for the rest of the input.
    bool is_waiting() const { return is_waiting_; }
    bool can_take(TerminalId terminal) { return recognizer_.can_take(recent_.back(), terminal); }
    std::vector<StateId> states() const { return recognizer_.states(recent_.back()); }

private:
    State read_token();
    bool mend();
    bool mend_by_splice();
    std::optional<Edits> find_repair(bool& skips);
    void look_for_line_end(TerminalId newline, const Progress& stuck);
    std::optional<Edits> insert_closer(const Progress& stuck);
    // Past `max_errors`, where nobody will read of the repair.
    bool is_hasty() const { return errors_mended_ >= run_.options().max_errors; }
    std::size_t steps_for_error() const;
    void report(const std::optional<Edits>& repair, bool skips);
    Diagnostic* report_error(const Progress& stuck);
    std::vector<Amendment> apply(const Edits& repair);
    void pass_on(const Progress& at);

    Run& run_;
    const ParserTables& tables_;
    Upcoming& upcoming_;
    CheckedTokens& checked_;
    SyntaxErrors& errors_;
    Recognizer recognizer_;
    RepairReport report_;

    std::vector<Progress> recent_;  // before each token that may still be changed, and after all
    std::size_t stays_until_ = 0;   // the scout does not go on before this token
    std::size_t errors_mended_ = 0;
    std::optional<std::size_t> spliced_for_;  // the offset of the last error that a splice mended
    bool is_waiting_ = false;
};

}  // namespace plyx::detail
