#include "lex/token_batches.hpp"

#include "scan/table_scan.hpp"

namespace plyx::detail {

TokenBatches::TokenBatches(Run& run, const Matcher& matcher) : tokenizer_(run, matcher) {}

std::span<const Hit> TokenBatches::next() {
    if (stopped_at_.outcome == Hit::none) {
        if (const std::span<const Hit> tokens = read_lanes(); !tokens.empty()) return tokens;
    }
    if (stopped_at_.outcome == Hit::none) stopped_at_.outcome = Hit::undecided;
    if (!tokenizer_.next(stopped_at_, lease_)) return {};
    lease_.text = tokenizer_.run().text().data();
    tokens_[0] = stopped_at_;
    stopped_at_ = {Hit::none, tokens_[0].end, tokens_[0].end};
    Hit* const rest = &tokens_[1];
    if (tokenizer_.run().token_value().type() != nullptr) return {tokens_.data(), rest};
    const auto in_line = [](const Lease& lease, std::size_t at) { return scan_table(lease, at); };
    return {tokens_.data(), tokenizer_.matcher().scans_table()
                                ? scan_into(rest, in_line)
                                : scan_into(rest, lease_.scanner.scan)};
}

std::span<const Hit> TokenBatches::read_lanes() {
    const std::size_t at = stopped_at_.end;
    if (at < lease_.lanes_from || !lease_.lanes->read(lease_, at)) return {};
    const Hit& last = lease_.ready_end[-1];
    const bool is_token = tokenizer_.matcher().outcomes.is_terminal(last.outcome);
    stopped_at_ = is_token ? Hit{Hit::none, last.end, last.end} : last;
    return {lease_.ready, lease_.ready_end - (is_token ? 0 : 1)};
}

template <class Scan>
Hit* TokenBatches::scan_into(Hit* out, Scan scan) {
    const std::uint32_t first_special = tokenizer_.matcher().outcomes.no_match();
    std::size_t at = stopped_at_.end;
    for (; out != tokens_.data() + tokens_.size() && at < lease_.lanes_from; ++out) {
        const Found found = scan(lease_, at);
        if (found.outcome >= first_special) {
            stopped_at_ = found.hit();
            return out;
        }
        *out = found.hit();
        at = found.end;
    }
    stopped_at_ = {Hit::none, at, at};
    return out;
}

}  // namespace plyx::detail
