// A named text.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "plyx/diagnostic.hpp"
#include "plyx/span.hpp"

namespace plyx {

// Asks `Source::read` for the bytes as they are.
struct Verbatim {};
inline constexpr Verbatim verbatim;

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
    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace plyx
