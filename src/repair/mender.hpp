// Finds and reports a repair for each syntax error of a whole input.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "foresight/syntax_error.hpp"
#include "input/run.hpp"
#include "repair/edits.hpp"

namespace plyx::detail {

struct TokenLog {
    std::vector<Hit> tokens;
    // Whether an error at each only follows from one that the lexer has reported.
    std::vector<bool> is_excused;
};

// Under GLR, reading and mending throw OutOfSteps.
class Mender {
public:
    Mender(Run& run, const ParserTables& tables, StateId initial, const TokenLog& log,
           SyntaxErrors& errors);

    // Reads the tokens that the log has so far. False at an error.
    bool read_logged();
    bool can_take(TerminalId terminal) { return recognizer_.can_take(recent_.back(), terminal); }
    const Hit& next_token() const { return log_.tokens[recent_.back().next]; }

    // Once the log is whole: all the edits that make it parse. Nothing if it had to give up.
    std::optional<Edits> mend_all();

private:
    bool mend_one();
    Diagnostic* report(const Progress& stuck);
    void apply(const Edits& repair);
    std::string describe(const Edits& repair, std::size_t error, bool skips);
    std::string name_of(const Edit& edit);

    Run& run_;
    const ParserTables& tables_;
    const TokenLog& log_;
    SyntaxErrors& errors_;
    Recognizer recognizer_;
    std::vector<Progress> recent_;  // one for each token since the last edit, up to a number
    std::size_t next_sweep_ = 0;
    std::size_t errors_mended_ = 0;
    Edits edits_;
};

}  // namespace plyx::detail
