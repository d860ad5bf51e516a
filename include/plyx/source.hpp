// A named text.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "plyx/diagnostic.hpp"
#include "plyx/span.hpp"

namespace plyx {

namespace detail {
class ParseContext;
}

// Asks a call that reads a file or a stream to keep its BOM and its CRLFs.
struct Verbatim {
    explicit Verbatim() = default;  // so that `{}` is always the options
};
inline constexpr Verbatim verbatim{};

// Owns a name and a text. It is immutable, and copies share the text.
class Source {
public:
    Source(std::string name, std::string text);

    // Reads a file, skipping a leading BOM and reading CRLF as LF. Throws FileError.
    static Source read(const std::string& path);
    // Reads the rest of a stream in the same way.
    static Source read(std::istream& in, std::string name);
    // These keep a BOM and CRLF.
    static Source read(const std::string& path, Verbatim);
    static Source read(std::istream& in, std::string name, Verbatim);

    const std::string& name() const;
    std::string_view text() const;
    std::string_view text(Span span) const;
    Position position(std::size_t offset) const;

    // An error of your own at `span`, which prints as plyx's errors do.
    Diagnostic error(Span span, std::string message) const;

private:
    friend class detail::ParseContext;
    struct Data;
    Source(std::string name, std::string text, bool was_read);

    // Whether `read` made it. A parse skips a leading BOM in any other text; here `read` has
    // removed that already, or was asked to keep it.
    bool was_read() const;

    std::shared_ptr<const Data> data_;
};

}  // namespace plyx
