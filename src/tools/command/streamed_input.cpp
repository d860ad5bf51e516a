#include "tools/command/streamed_input.hpp"

#include <iostream>

namespace plyx::command {

StreamedInput::StreamedInput(const std::string& path, bool is_verbatim)
    : name_(path == "-" ? "<stdin>" : path),
      file_(path == "-" ? std::ifstream() : detail::open_to_read(path)),
      reader_(path == "-" ? std::cin : file_, name_,
              is_verbatim ? detail::no_cleaning : detail::TextCleaning()) {}

StreamedInput::int_type StreamedInput::underflow() {
    std::cout.flush();
    piece_ = reader_.read();
    setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
    return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_.front());
}

}  // namespace plyx::command
