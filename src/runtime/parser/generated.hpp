// The library's side of a generated parser: whether it fits, and calling it.
//
// Generated code calls actions as the tables do, so it serves any actions and any kind of tree. But
// a Spec can change after its source was generated and still have the same tables. A callback or a
// typed token that was added since changes what a match means, and the code would miss that.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "plyx/detail/generated_parser.hpp"
#include "plyx/detail/lr_engine.hpp"
#include "runtime/input/vocabulary.hpp"
#include "runtime/scanner/matcher.hpp"

namespace plyx::detail {

// Hashes which token rules need the tokenizer, such as those with a callback. Generated code
// depends on that.
std::uint64_t hash_token_rules(const Matcher& matcher);

// Whether the generated parser is still valid for this grammar and its actions. `converters` tells
// which terminals have a value on the stack. Generated code keeps no lookahead, but an action that
// takes a Control can ask about it. So the code must leave each of `rules_with_control` to the
// tables, and also each rule that ends in `-> fail`.
bool fits(const GeneratedParser& parser, const Vocabulary& vocabulary, const Matcher& matcher,
          const FromText* converters, std::span<const std::uint32_t> rules_with_control);

// Runs the code on the last bytes of the frame's fast path, where it has no margin to read into.
bool run_on_padded_copy(GeneratedParser::Function function, Frame& frame);

// Runs the code on the frame's fast path, which has text left. See `GeneratedParser::Function`.
inline bool run_generated(GeneratedParser::Function function, Frame& frame) {
    const FastPath& fast_path = frame.fast_path;
    if (frame.lookahead.end + GeneratedParser::margin >= fast_path.limit)
        return run_on_padded_copy(function, frame);
    return function(frame, fast_path.text, fast_path.limit - GeneratedParser::margin);
}

}  // namespace plyx::detail
