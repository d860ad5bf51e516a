#include "plyx/source.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <system_error>

#include "platform/read_failure.hpp"
#include "text/excerpt.hpp"
#include "text/line_index.hpp"

namespace plyx {
namespace {

[[noreturn]] void throw_unreadable(std::string name, int error) {
    const std::string cause = std::generic_category().message(error);
    throw FileError(
        {{.code = "file", .message = "cannot read the file: " + cause, .file = std::move(name)}});
}

std::string without_bom_and_crlf(std::string text) {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    if (text.starts_with(bom)) text.erase(0, bom.size());
    std::size_t kept = std::min(text.find("\r\n"), text.size());
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i];
    }
    text.resize(kept);
    return text;
}

std::string rest_of_stream(std::istream& in, const std::string& name) {
    if (in.fail()) throw_unreadable(name, EBADF);
    // This stream shares the buffer but not the exceptions, which would take the end for an error.
    std::istream quiet(in.rdbuf());
    std::string text;
    const auto known_size =
        static_cast<std::size_t>(std::max<std::streamsize>(in.rdbuf()->in_avail(), 0));
    if (known_size <= detail::max_text_size) text.reserve(known_size);
    std::array<char, 1 << 14> block{};
    while (quiet.good()) {
        errno = 0;
        if (!quiet.read(block.data(), block.size())) {
            const std::error_code failure = detail::read_failure(quiet);
            if (failure) throw_unreadable(name, failure.value());
        }
        const auto count = static_cast<std::size_t>(quiet.gcount());
        if (text.size() + count > detail::max_text_size) {
            throw FileError({detail::text_too_long(name)});
        }
        text.append(block.data(), count);
    }
    return text;
}

std::string bytes_of_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw_unreadable(path, errno);
    return rest_of_stream(file, path);
}

}  // namespace

struct Source::Data {
    Data(std::string given_name, std::string given_text)
        : name(std::move(given_name)), text(std::move(given_text)) {}

    std::string name;
    std::string text;
    mutable std::mutex lines_mutex;
    mutable detail::LineIndex lines{text};
};

Source::Source(std::string name, std::string text)
    : data_(std::make_shared<Data>(std::move(name), std::move(text))) {}

Source Source::read(const std::string& path) {
    return {path, without_bom_and_crlf(bytes_of_file(path))};
}

Source Source::read(std::istream& in, std::string name) {
    std::string text = without_bom_and_crlf(rest_of_stream(in, name));
    return {std::move(name), std::move(text)};
}

Source Source::read(const std::string& path, Verbatim /*tag*/) {
    return {path, bytes_of_file(path)};
}

Source Source::read(std::istream& in, std::string name, Verbatim /*tag*/) {
    std::string text = rest_of_stream(in, name);
    return {std::move(name), std::move(text)};
}

const std::string& Source::name() const {
    return data_->name;
}

std::string_view Source::text() const {
    return data_->text;
}

std::string_view Source::text(Span span) const {
    return text().substr(span.begin, span.size());
}

Position Source::position(std::size_t offset) const {
    const std::lock_guard lock(data_->lines_mutex);
    return data_->lines.position(offset);
}

Diagnostic Source::error(Span span, std::string message) const {
    Diagnostic result = detail::pointing_at(name(), text(), span, position(span.begin));
    result.code = "user";
    result.message = std::move(message);
    return result;
}

}  // namespace plyx
