#include "streamed_input.hpp"

#include <iostream>
#include <string_view>

namespace plyx::command {

StreamedInput::StreamedInput(const std::string& path, bool is_verbatim)
    : is_verbatim_(is_verbatim),
      name_(path == "-" ? "<stdin>" : path),
      file_(path == "-" ? std::ifstream() : detail::open_to_read(path)),
      bytes_(path == "-" ? std::cin : file_) {
    bytes_.tie(&std::cout);
}

StreamedInput::int_type StreamedInput::underflow() {
    for (piece_.clear(); piece_.empty() && !has_ended_;) {
        const std::string_view bytes = reader_.read();
        has_ended_ = bytes.empty();
        cleaner_.add(bytes, piece_);
    }
    setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
    return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_.front());
}

}  // namespace plyx::command
