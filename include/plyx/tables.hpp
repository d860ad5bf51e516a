// Tables that were generated at build time.
#pragma once

#include <string_view>

#include "plyx/detail/backtracker.hpp"
#include "plyx/detail/engine.hpp"

namespace plyx {

namespace detail {
struct Built;
struct GeneratedCode;
}  // namespace detail

// Where the tables of a lexer or a parser came from.
enum class Origin { built, cache, linked };

// Generated source defines these. The bytes are checked before each use.
class Tables {
public:
    constexpr explicit Tables(std::string_view bytes, const detail::GeneratedCode* code = nullptr,
                              detail::MakeBacktracker make_backtracker = nullptr)
        : bytes_(bytes), code_(code), make_backtracker_(make_backtracker) {}
    constexpr std::string_view bytes() const { return bytes_; }

private:
    friend struct detail::Built;

    std::string_view bytes_;
    const detail::GeneratedCode* code_;
    detail::MakeBacktracker make_backtracker_;  // for a grammar with a rule on Boost.Regex
};

}  // namespace plyx
