// What the token callbacks did. A lexer that is restored to a checkpoint meets the same text again,
// and repeats these results instead of the calls, so that each callback runs once for a match.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "model/language/lexicon.hpp"
#include "plyx/detail/box.hpp"
#include "plyx/span.hpp"

namespace plyx::detail {

class CallbackLog {
public:
    // Identifies a call by the offset of its match, the number of earlier callbacks that consumed
    // no text at that offset, and the address of the callback.
    using Call = std::tuple<std::size_t, std::size_t, std::uintptr_t>;

    struct Result {
        Span span;
        std::optional<TerminalId> terminal;
        bool dropped = false;
        bool wants_more = false;
        std::vector<TerminalId> inserted;
        std::vector<StateChange> changes;
        std::vector<std::string> errors;
    };
    struct Entry {
        Result result;
        Box value;  // Empty unless the call was speculative, and its token has yet to be read.
    };

    // Most results are never needed again, so they go into a cheap list. `keep_recent` moves them
    // to the map when the lexer is restored to a checkpoint.
    void add_recent(Call call, Result result) { recent_.emplace_back(call, std::move(result)); }
    Entry& add(Call call) { return kept_[call]; }
    Entry* find(Call call) {
        const auto found = kept_.find(call);
        return found == kept_.end() ? nullptr : &found->second;
    }

    void keep_recent() {
        for (auto& [call, result] : recent_) add(call).result = std::move(result);
        recent_.clear();
    }
    // The lexer will not be restored to a place before `offset`.
    void forget_before(std::size_t offset) {
        recent_.clear();
        if (!kept_.empty()) kept_.erase(kept_.begin(), kept_.lower_bound({offset, 0, 0}));
    }

private:
    std::vector<std::pair<Call, Result>> recent_;
    std::map<Call, Entry> kept_;
};

}  // namespace plyx::detail
