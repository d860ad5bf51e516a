// Tables that were generated at build time.
#pragma once

#include <string_view>

// The version of generated drivers that this plyx can run. Generated source leaves out any other,
// and the tables serve. Unoptimized, a driver would be slower than the library's own loop.
#ifdef __OPTIMIZE__
#define PLYX_CODED_DRIVER 1
#else
#define PLYX_CODED_DRIVER 0
#endif

namespace plyx {

namespace detail {
struct Built;
struct Mover;
enum class Stop;
using CodedDriver = Stop (*)(const Mover& start, unsigned state);
}  // namespace detail

// Where the tables of a lexer or a parser came from.
enum class Origin { built, cache, linked };

// Generated source defines these. The bytes are checked before each use.
class Tables {
public:
    constexpr explicit Tables(std::string_view bytes, detail::CodedDriver driver = nullptr)
        : bytes_(bytes), driver_(driver) {}
    constexpr std::string_view bytes() const { return bytes_; }

private:
    friend struct detail::Built;

    std::string_view bytes_;
    detail::CodedDriver driver_;
};

}  // namespace plyx
