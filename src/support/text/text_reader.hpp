// The one reader of files and `std::istream`s, whether their text is wanted whole or in pieces.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

namespace plyx::detail {

// What is removed from the bytes on their way in, so that a file gives the same text whichever
// system saved it.
struct TextCleaning {
    bool skips_bom = true;   // at the very start
    bool joins_crlf = true;  // into an LF; a CR with no LF after it stays
};

inline constexpr TextCleaning no_cleaning{.skips_bom = false, .joins_crlf = false};

// Throws FileError.
std::ifstream open_to_read(const std::string& path);

class TextReader {
public:
    // `in` must outlive the reader. This and `read` throw FileError, with `name` as the file.
    TextReader(std::istream& in, std::string name, TextCleaning cleaning);

    // Returns the text that has arrived, which is valid until the next call. It waits only while
    // there is none, so a pipe is read as it is written. It is empty at the end of the input.
    std::string_view read();

private:
    static constexpr std::size_t capacity = std::size_t{1} << 16;

    std::size_t read_bytes(char* into);
    std::string_view clean(std::size_t size);

    std::istream& in_;
    std::string name_;
    TextCleaning cleaning_;
    // The last bytes read, if only the next can tell whether they begin a BOM or a CRLF.
    std::string undecided_;
    bool has_ended_ = false;
    std::unique_ptr<char[]> bytes_;
};

}  // namespace plyx::detail
