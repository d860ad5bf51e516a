// Reads a std::istream in the pieces in which its bytes arrive.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

namespace plyx::detail {

// Throws FileError.
std::ifstream open_to_read(const std::string& path);

class ChunkReader {
public:
    // The stream must outlive it. Both throw FileError, which names the input as `name`.
    ChunkReader(std::istream& in, std::string name);
    // Waits for one byte, and for no more. Empty at the end. Valid until the next call.
    std::string_view read();

private:
    static constexpr std::size_t capacity = std::size_t{1} << 16;

    std::size_t read_ready();

    std::istream& in_;
    std::string name_;
    std::unique_ptr<char[]> bytes_ = std::make_unique_for_overwrite<char[]>(capacity);
};

}  // namespace plyx::detail
