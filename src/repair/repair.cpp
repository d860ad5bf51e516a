#include "repair/repair.hpp"

namespace plyx::detail {
namespace {

// The lexer has dropped some text just before `token`, or a token that runs on past its start.
bool follows_lexical_error(Run& run, std::size_t previous_end, const Hit& token) {
    if (run.is_excused(previous_end)) return true;
    if (run.diagnostics().empty()) return false;
    const std::size_t offset = run.diagnostics().back().span.begin;
    return previous_end <= offset && offset <= token.begin;
}

}  // namespace

Repair::Repair(Strategy& inner, Driver& driver, SyntaxErrors& errors)
    : inner_(inner), driver_(driver), errors_(errors), source_(driver.source()) {
    driver.read_from(*this);
    const Program& program = driver.program();
    if (program.grammar.algorithm != Algorithm::glr) {
        scout_.emplace(program.grammar, program.tables, driver.initial_state());
    }
}

Stop Repair::advance() {
    if (!edits_) {
        try {
            if (!log_tokens()) return Stop::needs_token;
            edits_ = has_error_ ? mender().mend_all() : Edits();
        } catch (const OutOfSteps&) {
            report_too_ambiguous(driver_.run(), mender_->next_token().span());
        }
        if (!edits_) return Stop::gave_up;
    }
    return inner_.advance();
}

bool Repair::log_tokens() {
    Run& run = driver_.run();
    Hit token{};
    for (bool is_whole = false; !is_whole;) {
        const std::size_t previous_end = log_.tokens.empty() ? 0 : log_.tokens.back().end;
        token = {Hit::undecided, previous_end, previous_end};
        Lease unused;
        if (!source_.next(token, unused)) return false;
        is_whole = terminal_of(token) == end_terminal;
        log_.is_excused.push_back((is_whole && source_.report_open_state()) ||
                                  follows_lexical_error(run, previous_end, token));
        log_.tokens.push_back(token);
        if (!has_error_) check_newest_token();
    }
    return true;
}

void Repair::check_newest_token() {
    if (!scout_) {
        has_error_ = !mender().read_logged();
        return;
    }
    const TerminalId terminal = terminal_of(log_.tokens.back());
    has_error_ = terminal == end_terminal ? !scout_->accepts() : !scout_->take(terminal);
}

Mender& Repair::mender() {
    if (!mender_) {
        mender_.emplace(driver_.run(), driver_.program().tables, driver_.initial_state(), log_,
                        errors_);
    }
    return *mender_;
}

bool Repair::can_take(TerminalId terminal) {
    return !has_error_ && (scout_ ? scout_->can_take(terminal) : mender().can_take(terminal));
}

bool Repair::next(Hit& token, Lease& /*lease*/) {
    for (; next_edit_ < edits_->size() && (*edits_)[next_edit_].index == next_token_;
         ++next_token_) {
        if (const auto inserted = (*edits_)[next_edit_++].inserted) {
            token = {inserted->index | Hit::invented, given_until_, given_until_};
            return true;
        }
    }
    token = log_.tokens[next_token_];
    if (terminal_of(token) != end_terminal) ++next_token_;
    given_until_ = token.end;
    return true;
}

}  // namespace plyx::detail
