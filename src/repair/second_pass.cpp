// The driver under `Options::repair`. Until the first error it does nothing more than usual. Then
// it takes the tokens so far back out of its tree, reads the rest, has the list mended, and parses
// that. So the lexer runs once, and no reduction that a wrong token caused has to be undone.
#include <algorithm>

#include "glr/forks.hpp"
#include "repair/mender.hpp"

namespace plyx::detail {

// Gives out the stretches between the edits.
class ListedTokens final : public TokenStream {
public:
    void offer(std::span<const Hit> tokens) { offered_ = tokens; }

    bool refill() override {
        if (offered_.empty()) return false;
        next = offered_.data();
        last = next + offered_.size();
        offered_ = offered_.last(offered_.back().outcome == end_terminal.index ? 1 : 0);
        return true;
    }
    // A tree parser has no action that could switch the state.
    void change_state(StateChange, Span, const Hit*) override {}
    bool report_open_state() override { return false; }

private:
    std::span<const Hit> offered_;
};

namespace {

// The lexer has dropped some text just before `token`, or a token that runs on past its start.
bool follows_lexical_error(Run& run, std::size_t previous_end, const Hit& token) {
    if (run.is_excused(previous_end)) return true;
    if (run.diagnostics().empty()) return false;
    const std::size_t offset = run.diagnostics().back().span.begin;
    return previous_end <= offset && offset <= token.begin;
}

}  // namespace

struct SecondPass {
    explicit SecondPass(Run& run) : driver(run, mended) {}

    TokenList input;
    ListedTokens mended;
    Driver driver;
};

void Driver::Deleter::operator()(SecondPass* pass) const {
    delete pass;
}

void Driver::start_repair() {
    second_pass_.reset(new SecondPass(run_));
    second_pass_->driver.repairs_ = false;
    std::vector<Hit>& tokens = second_pass_->input.tokens;
    const auto kernels = machine_.tables.parser.split_kernels();
    for (std::size_t i = 1; i <= stack_.index_of(stack_.top); ++i) {
        const LrItem item = kernels[state_at(i)].front();
        const SymbolId symbol = machine_.grammar().rules[item.rule].rhs[item.dot - 1];
        tree_.append_tokens(machine_, symbol, *stack_.at(i), tokens);
    }
    if (is_forked_) {
        for (const NodeData& token : forks_->forest.tokens()) {
            tokens.push_back({token.symbol, token.begin, token.end});
        }
    }
    second_pass_->input.is_excused.resize(tokens.size());
}

Driver::Status Driver::repair() {
    TokenList& input = second_pass_->input;
    for (bool is_whole = false; !is_whole;) {
        if (!read_token()) return Status::needs_token;
        const Hit token = *tokens_.next++;
        is_whole = token.outcome == end_terminal.index;
        const std::size_t previous_end = input.tokens.empty() ? 0 : input.tokens.back().end;
        input.is_excused.push_back((is_whole && tokens_.report_open_state()) ||
                                   follows_lexical_error(run_, previous_end, token));
        input.tokens.push_back(token);
        if (run_.has_too_many_errors()) return Status::failed;
    }

    std::vector<Diagnostic>& all = run_.diagnostics();
    const std::optional<Repair> edits = mend(run_, initial_state_, input);
    std::stable_sort(
        all.begin(), all.end() - (run_.has_too_many_errors() ? 1 : 0),
        [](const Diagnostic& a, const Diagnostic& b) { return a.span.begin < b.span.begin; });
    if (!edits) return Status::failed;

    Driver& driver = second_pass_->driver;
    const std::span<const Hit> tokens = input.tokens;
    std::size_t next = 0;
    std::uint32_t offset = 0;
    const auto parse_until = [&](std::size_t index) {
        second_pass_->mended.offer(tokens.subspan(next, index - next));
        if (index > next) offset = tokens[index - 1].end;
        next = index;
        driver.resume();
    };
    for (const Edit& edit : *edits) {
        parse_until(edit.index);
        if (edit.inserted) {
            driver.invented_ = hit_of(*edit.inserted, {offset, offset});
            driver.resume();
        } else {
            ++next;
        }
    }
    parse_until(tokens.size());
    return driver.status();
}

void Driver::deliver_repaired(ResultBase& result) {
    if (std::exchange(status_, Status::failed) != Status::accepted) {
        second_pass_->driver.status_ = Status::failed;
    }
    second_pass_->driver.deliver(result);
}

}  // namespace plyx::detail
