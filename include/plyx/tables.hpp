// Tables that were generated at build time.
#pragma once

#include <string_view>

#include "plyx/detail/backtracker.hpp"
#include "plyx/detail/engine.hpp"

namespace plyx {

namespace detail {
struct CompiledGrammar;
struct GeneratedParser;
}  // namespace detail

// Where the tables of a lexer or a parser came from.
enum class Origin { built, cache, linked };

// Generated source defines these. The bytes are checked before each use.
class Tables {
public:
    constexpr explicit Tables(std::string_view bytes,
                              const detail::GeneratedParser* parser = nullptr,
                              detail::MakeBacktracker make_backtracker = nullptr)
        : bytes_(bytes), parser_(parser), make_backtracker_(make_backtracker) {}
    constexpr std::string_view bytes() const { return bytes_; }

private:
    friend struct detail::CompiledGrammar;

    std::string_view bytes_;
    const detail::GeneratedParser* parser_;     // null if the source has only tables
    detail::MakeBacktracker make_backtracker_;  // for a grammar with a rule on Boost.Regex
};

}  // namespace plyx
