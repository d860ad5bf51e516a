// A command's INPUT, read as it arrives.
#pragma once

#include <fstream>
#include <istream>
#include <string>

#include "text/chunk_reader.hpp"
#include "text/text_cleaner.hpp"

namespace plyx::command {

// It gives the text that `read_input` would. What has been printed goes out before each read.
class StreamedInput : private std::streambuf {
public:
    // A file, or standard input for "-". Throws FileError.
    StreamedInput(const std::string& path, bool is_verbatim);

    std::istream& text() { return is_verbatim_ ? bytes_ : cleaned_; }
    const std::string& name() const { return name_; }

private:
    int_type underflow() override;

    const bool is_verbatim_;
    const std::string name_;
    std::ifstream file_;
    std::istream& bytes_;

    detail::ChunkReader reader_{bytes_, name_};
    detail::TextCleaner cleaner_;
    std::string piece_;
    bool has_ended_ = false;
    std::istream cleaned_{this};
};

}  // namespace plyx::command
