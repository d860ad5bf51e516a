// Tables that were generated at build time.
#pragma once

#include <string_view>

namespace plyx {

// Where the tables of a lexer or a parser came from.
enum class Origin { built, cache, linked };

// Generated source defines these. The bytes are checked before each use.
class Tables {
public:
    constexpr explicit Tables(std::string_view bytes) : bytes_(bytes) {}
    constexpr std::string_view bytes() const { return bytes_; }

private:
    std::string_view bytes_;
};

}  // namespace plyx
