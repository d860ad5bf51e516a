// Messages on a stream of bytes: each is a header with its length, a blank line and a body.
#pragma once

#include <cstddef>
#include <optional>
#include <streambuf>
#include <string>

namespace plyx::detail::lsp {

constexpr std::size_t max_message_size = std::size_t{64} << 20;

class FrameReader {
public:
    explicit FrameReader(std::streambuf& input) : input_(input) {}

    // Returns the next body, or none at the end of the input. Throws a Failure for a bad header;
    // the next call then skips to the next good one.
    std::optional<std::string> next();

private:
    std::optional<std::string> read_line_end();
    std::optional<std::string> read_body(std::size_t size);

    std::streambuf& input_;
    bool is_lost_ = false;  // no good header has come since the last bad one
};

std::string framed(const std::string& body);

}  // namespace plyx::detail::lsp
