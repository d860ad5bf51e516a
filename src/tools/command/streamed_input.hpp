// A command's INPUT, read as it arrives.
#pragma once

#include <fstream>
#include <istream>
#include <string>

#include "support/text/text_reader.hpp"

namespace plyx::command {

// A stream of the text that `read_input` would give, so its reader must take it verbatim. Standard
// output is flushed before each read, so that results appear while the input is still being typed.
class StreamedInput : private std::streambuf {
public:
    // Opens a file, or standard input for "-". Throws FileError.
    StreamedInput(const std::string& path, bool is_verbatim);

    std::istream& text() { return text_; }
    const std::string& name() const { return name_; }

private:
    int_type underflow() override;

    const std::string name_;
    std::ifstream file_;
    detail::TextReader reader_;
    std::string piece_;
    std::istream text_{this};
};

}  // namespace plyx::command
