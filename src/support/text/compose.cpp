#include "support/text/compose.hpp"

#include <cassert>

namespace plyx::detail {

void Filling::append_to(std::string& text) const {
    if (is_negative_) text += '-';
    if (is_number_) text += std::to_string(magnitude_);
    text += text_;
}

std::string compose_list(std::string_view pattern, std::initializer_list<Filling> fillings) {
    std::string text;
    for (const Filling& filling : fillings) {
        const std::size_t gap = pattern.find("{}");
        assert(gap != std::string_view::npos);
        text += pattern.substr(0, gap);
        filling.append_to(text);
        pattern.remove_prefix(gap + 2);
    }
    return text.append(pattern);
}

std::string hexadecimal(unsigned long number, std::size_t digits) {
    std::string text;
    for (; number != 0 || text.size() < digits; number /= 16) {
        text.insert(text.begin(), "0123456789abcdef"[number % 16]);
    }
    return text;
}

}  // namespace plyx::detail
