#include "support/text/text_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <system_error>
#include <utility>

#include "plyx/diagnostic.hpp"
#include "support/platform/reading.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

[[noreturn]] void throw_read_error(std::string name, const std::string& cause) {
    throw FileError(
        {{.code = "file", .message = "cannot read the file: " + cause, .file = std::move(name)}});
}

[[noreturn]] void throw_unreadable(std::string name, int error) {
    throw_read_error(std::move(name), std::generic_category().message(error));
}

// Takes the bytes that have arrived, or else waits for one. This goes straight to the buffer,
// because a stream with exceptions turned on would take the end of the input for an error.
std::size_t read_what_is_ready(std::streambuf& buffer, char* into, std::size_t room) {
    std::size_t ready = ready_bytes(buffer);
    errno = 0;
    if (ready == 0) {
        if (buffer.sgetc() == std::streambuf::traits_type::eof()) return 0;
        ready = ready_bytes(buffer);
    }
    const auto wanted = static_cast<std::streamsize>(std::clamp<std::size_t>(ready, 1, room));
    return static_cast<std::size_t>(buffer.sgetn(into, wanted));
}

// Copies `text` to `out`, which may overlap it, with an LF for each CRLF.
std::string_view copy_joining_crlf(std::string_view text, char* out) {
    std::size_t size = 0;
    while (!text.empty()) {
        const std::size_t cr = std::min(text.find("\r\n"), text.size());
        std::memmove(out + size, text.data(), cr);
        size += cr;
        text.remove_prefix(std::min(cr + 1, text.size()));
    }
    return {out, size};
}

}  // namespace

std::ifstream open_to_read(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw_unreadable(path, errno);
    return file;
}

TextReader::TextReader(std::istream& in, std::string name, TextCleaning cleaning)
    : in_(in),
      name_(std::move(name)),
      cleaning_(cleaning),
      bytes_(std::make_unique_for_overwrite<char[]>(capacity + byte_order_mark.size())) {
    if (in.fail()) throw_unreadable(name_, EBADF);
}

std::string_view TextReader::read() {
    std::string_view text;
    while (text.empty() && !has_ended_) {
        const std::size_t held = undecided_.copy(bytes_.get(), undecided_.size());
        const std::size_t count = read_bytes(bytes_.get() + held);
        undecided_.clear();
        has_ended_ = count == 0;
        text = clean(held + count);
    }
    return text;
}

std::size_t TextReader::read_bytes(char* into) {
    if (in_.tie() != nullptr) in_.tie()->flush();
    std::size_t count = 0;
    try {
        count = read_what_is_ready(*in_.rdbuf(), into, capacity);
    } catch (const Error&) {
        throw;
    } catch (const std::exception& failure) {
        if (errno != 0) throw_unreadable(name_, errno);
        throw_read_error(name_, failure.what());
    }
    if (count == 0) {
        if (const std::error_code failure = read_failure(in_))
            throw_unreadable(name_, failure.value());
    }
    return count;
}

// Cleans the first `size` bytes of the buffer in place.
std::string_view TextReader::clean(std::size_t size) {
    std::string_view text(bytes_.get(), size);
    if (cleaning_.skips_bom) {
        if (!has_ended_ && size < byte_order_mark.size() && byte_order_mark.starts_with(text)) {
            undecided_ = text;
            return {};
        }
        cleaning_.skips_bom = false;
        if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    }
    if (!cleaning_.joins_crlf) return text;
    if (!has_ended_ && text.ends_with('\r')) {
        undecided_ = "\r";
        text.remove_suffix(1);
    }
    return copy_joining_crlf(text, bytes_.get());
}

}  // namespace plyx::detail
