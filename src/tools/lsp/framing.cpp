#include "tools/lsp/framing.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <string_view>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "tools/lsp/failure.hpp"

namespace plyx::detail::lsp {
namespace {

// Returns what follows `Content-Length:`. The name need not begin the line, because the body of a
// message that was refused may stand before it.
std::optional<std::string_view> length_field(std::string_view line) {
    constexpr std::string_view name = "content-length:";
    const auto found = std::ranges::find_end(
        line, name, [](unsigned char given, char wanted) { return std::tolower(given) == wanted; });
    if (found.empty()) return std::nullopt;
    line = {found.end(), line.end()};
    return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

std::size_t length_value(std::string_view field) {
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), length);
    if (error == std::errc::invalid_argument || end != field.data() + field.size()) {
        throw Failure(Failure::parse_error,
                      compose("the Content-Length {} is no number", short_repr(field)));
    }
    if (error != std::errc() || length > max_message_size) {
        throw Failure(
            Failure::invalid_request,
            compose("the message is longer than the limit of {} MiB", max_message_size >> 20));
    }
    return length;
}

}  // namespace

std::optional<std::string> FrameReader::next() {
    std::optional<std::size_t> length;
    bool has_header = false;
    while (const auto line = read_line_end()) {
        if (const auto field = length_field(*line)) {
            is_lost_ = true;
            length = length_value(*field);
            is_lost_ = false;
        } else if (!line->empty()) {
            has_header = true;
        } else if (length) {
            return read_body(*length);
        } else if (has_header && !std::exchange(is_lost_, true)) {
            throw Failure(Failure::parse_error, "the header has no Content-Length");
        }
    }
    return std::nullopt;
}

// Reads a line, and trims the blanks at its end. A long line is a refused body with perhaps a
// header after it, so only its last bytes are kept.
std::optional<std::string> FrameReader::read_line_end() {
    constexpr std::size_t kept = 1024;
    std::string line;
    for (int byte = 0; (byte = input_.sbumpc()) != '\n';) {
        if (byte == std::streambuf::traits_type::eof()) return std::nullopt;
        if (line.size() == 2 * kept) line.erase(0, kept);
        line += static_cast<char>(byte);
    }
    line.erase(line.find_last_not_of(" \t\r") + 1);
    return line;
}

std::optional<std::string> FrameReader::read_body(std::size_t size) {
    std::string body(size, '\0');
    const auto wanted = static_cast<std::streamsize>(size);
    if (input_.sgetn(body.data(), wanted) != wanted) return std::nullopt;
    return body;
}

std::string framed(const std::string& body) {
    return compose("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

}  // namespace plyx::detail::lsp
