// Finds many tokens at once, for a caller that only tokenizes. A BatchRun cuts a few kilobytes of
// text (a batch) into eight parts (lanes), runs the DFA over all of them in one loop, and records
// its state at each byte. This class turns those states into matches. On short tokens that is about
// twice as fast as scanning one token at a time.
//
// It reads ahead, but runs no callback and changes nothing. So its matches can be discarded at any
// time, as they must be when the lexer switches its state.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "plyx/detail/fast_path.hpp"
#include "runtime/scanner/batch_run.hpp"
#include "runtime/scanner/matcher.hpp"

namespace plyx::detail {

class Lanes {
public:
    explicit Lanes(const Matcher& matcher) : matcher_(matcher) {}

    // Call it after each token that the Tokenizer has made without this class. Scanning goes on at
    // `offset`, in this lexer state. `changes` counts the switches of the lexer state so far.
    void restart(LexerStateId state, std::size_t offset, std::size_t changes) {
        if (std::exchange(changes_, changes) != changes) stable_from_ = offset + stable_bytes;
        state_ = state;
        chunk_ = first_chunk;
        // The batch's own lexer state has to last only at the start of the text, from offset 0.
        useful_from_ = state == batch_state_ ? stable_bytes : stable_from_;
    }
    // From this offset on, `read` is likely to be quicker than single scans.
    std::size_t useful_from() const { return useful_from_; }

    // Returns matches from `at` on, without the dropped ones. The last may need the Tokenizer, as
    // one with a callback does. They are valid until the next call.
    std::span<const TokenMatch> read(const FastPath& fast_path, std::size_t at);

private:
    // A batch is valid for one lexer state. Another state gets a batch only once it has lasted for
    // this many bytes, since short strings and comments would each waste one.
    static constexpr std::size_t stable_bytes = 1024;
    // `read` returns one chunk of matches, and those after one that needs the tokenizer are wasted.
    // So chunks start small and then grow.
    static constexpr std::size_t first_chunk = 32;

    bool find_in_batch(const ByteTable& table, const FastPath& fast_path, std::size_t at);

    const Matcher& matcher_;
    LexerStateId state_;
    LexerStateId batch_state_;
    std::size_t changes_ = 0;
    std::size_t stable_from_ = stable_bytes;
    std::size_t useful_from_ = ~std::size_t{0};
    std::size_t chunk_ = first_chunk;
    BatchRun batch_;
    std::array<TokenMatch, 512> matches_;
};

}  // namespace plyx::detail
