// Whether a BOM and CRLF mean something in a language, or only show which system saved a file.
#pragma once

#include "model/language/lexicon.hpp"
#include "support/text/text_reader.hpp"

namespace plyx::detail {

// A language keeps both under the flag `bytes`. Otherwise it keeps a CR or a BOM if one of its
// token rules names that character, as `\r\n` does in a network protocol. `\s`, `.` and `[^\r]`
// name none.
TextCleaning cleaning_for(const Lexicon& lexicon);

}  // namespace plyx::detail
