// Skips a leading BOM and reads CRLF as LF, in a text that comes in pieces.
#pragma once

#include <string>
#include <string_view>

namespace plyx::detail {

class TextCleaner {
public:
    // Appends the piece to `out`, but for its last bytes if they may start a BOM or a CRLF. An
    // empty piece ends the text.
    void add(std::string_view piece, std::string& out);

private:
    void add_lines(std::string_view piece, std::string& out);

    std::string start_;  // while it may be a BOM
    bool has_started_ = false;
    bool holds_cr_ = false;
};

}  // namespace plyx::detail
