// Reports text that no rule matches. It tells apart an illegal character, invalid UTF-8, and a
// string or a comment that is never closed.
#pragma once

#include <cstddef>
#include <optional>

#include "runtime/input/parse_context.hpp"
#include "runtime/scanner/general_scanner.hpp"

namespace plyx::detail {

// Consecutive illegal characters make one error. An unclosed token also makes just one.
class IllegalText {
public:
    IllegalText(ParseContext& context, GeneralScanner& scanner)
        : context_(context), scanner_(scanner) {}

    void report(Span character, LexerStateId state);
    // Whether the error for the character at `offset` depends on text that a stream has not
    // delivered yet.
    bool lacks_text(std::size_t offset, LexerStateId state);

private:
    bool report_unclosed(Span character, LexerStateId state);

    ParseContext& context_;
    GeneralScanner& scanner_;
    std::optional<std::size_t> illegal_until_;
    std::size_t unclosed_until_ = 0;
};

}  // namespace plyx::detail
