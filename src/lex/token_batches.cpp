#include "lex/token_batches.hpp"

#include "scan/table_scan.hpp"

namespace plyx::detail {

TokenBatches::TokenBatches(Run& run, const Matcher& matcher)
    : tokenizer_(run, matcher), lease_{run.text().data()} {}

std::span<const Hit> TokenBatches::next() {
    tokenizer_.next(stopped_at_, lease_);
    tokens_[0] = stopped_at_;
    stopped_at_ = {Hit::undecided, tokens_[0].end, tokens_[0].end};
    Hit* const rest = &tokens_[1];
    if (tokenizer_.run().token_value().type() != nullptr) return {tokens_.data(), rest};
    const auto in_line = [](const Lease& lease, std::size_t at) { return scan_table(lease, at); };
    return {tokens_.data(), tokenizer_.matcher().byte_table() != nullptr
                                ? scan_into(rest, in_line)
                                : scan_into(rest, lease_.scanner.scan)};
}

template <class Scan>
Hit* TokenBatches::scan_into(Hit* out, Scan scan) {
    const Lease lease = lease_;
    const std::uint32_t first_special = tokenizer_.matcher().outcomes.no_match();
    std::size_t at = stopped_at_.end;
    for (; out != tokens_.data() + tokens_.size(); ++out) {
        const Found found = scan(lease, at);
        if (found.outcome >= first_special) {
            stopped_at_ = found.hit();
            return out;
        }
        *out = found.hit();
        at = found.end;
    }
    stopped_at_ = {Hit::undecided, at, at};
    return out;
}

}  // namespace plyx::detail
