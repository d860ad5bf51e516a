#include "text/chunk_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "platform/read_failure.hpp"
#include "platform/ready_bytes.hpp"
#include "plyx/diagnostic.hpp"

namespace plyx::detail {
namespace {

[[noreturn]] void throw_read_error(std::string name, const std::string& cause) {
    throw FileError(
        {{.code = "file", .message = "cannot read the file: " + cause, .file = std::move(name)}});
}

[[noreturn]] void throw_unreadable(std::string name, int error) {
    throw_read_error(std::move(name), std::generic_category().message(error));
}

}  // namespace

std::ifstream open_to_read(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw_unreadable(path, errno);
    return file;
}

ChunkReader::ChunkReader(std::istream& in, std::string name) : in_(in), name_(std::move(name)) {
    if (in.fail()) throw_unreadable(name_, EBADF);
}

// It goes straight to the buffer, since the stream's exceptions could take the end for an error.
std::string_view ChunkReader::read() {
    if (in_.tie() != nullptr) in_.tie()->flush();
    std::size_t count = 0;
    try {
        count = read_ready();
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
    return {bytes_.get(), count};
}

std::size_t ChunkReader::read_ready() {
    std::streambuf& buffer = *in_.rdbuf();
    std::size_t ready = ready_bytes(buffer);
    errno = 0;
    if (ready == 0) {
        if (buffer.sgetc() == std::streambuf::traits_type::eof()) return 0;
        ready = ready_bytes(buffer);
    }
    const auto wanted = static_cast<std::streamsize>(std::clamp<std::size_t>(ready, 1, capacity));
    return static_cast<std::size_t>(buffer.sgetn(bytes_.get(), wanted));
}

}  // namespace plyx::detail
