#include "text/text_cleaner.hpp"

#include <utility>

namespace plyx::detail {

void TextCleaner::add(std::string_view piece, std::string& out) {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    const bool is_end = piece.empty();
    if (!has_started_) {
        start_ += piece;
        if (!is_end && bom.starts_with(start_)) return;
        has_started_ = true;
        piece = std::string_view(start_).substr(start_.starts_with(bom) ? bom.size() : 0);
    }
    if (std::exchange(holds_cr_, false) && !piece.starts_with('\n')) out += '\r';
    add_lines(piece, out);
}

void TextCleaner::add_lines(std::string_view piece, std::string& out) {
    holds_cr_ = piece.ends_with('\r');
    piece.remove_suffix(holds_cr_ ? 1 : 0);
    for (std::size_t cr = 0; (cr = piece.find("\r\n")) != std::string_view::npos;) {
        out += piece.substr(0, cr);
        piece.remove_prefix(cr + 1);
    }
    out += piece;
}

}  // namespace plyx::detail
