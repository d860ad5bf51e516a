#include "compiler/regex/pattern_syntax.hpp"

namespace plyx::detail {

std::optional<Pattern> read_pattern(const Place& place, PatternFlags flags,
                                    Diagnostics& diagnostics) {
    if (!flags.bytes && !require_utf8(place, diagnostics)) return std::nullopt;
    PatternReader reader(flags);
    if (!peg::read<pattern_syntax::Whole>(place, reader, "pattern", diagnostics))
        return std::nullopt;
    return std::move(reader.pattern);
}

}  // namespace plyx::detail
