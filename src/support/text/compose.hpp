// Fills the gaps of a message. The runtime needs no more of formatting than this.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace plyx::detail {

// What fills one gap: a text, a character or a whole number.
class Filling {
public:
    Filling(std::string_view text) : text_(text) {}
    Filling(const std::string& text) : text_(text) {}
    Filling(const char* text) : text_(text) {}
    Filling(const char& character) : text_(&character, 1) {}
    template <std::integral Number>
    Filling(Number number) : is_negative_(number < Number()), is_number_(true) {
        magnitude_ = static_cast<unsigned long long>(number);
        if (is_negative_) magnitude_ = 0 - magnitude_;
    }

    void append_to(std::string& text) const;

private:
    std::string_view text_;
    unsigned long long magnitude_ = 0;
    bool is_negative_ = false;
    bool is_number_ = false;
};

std::string compose_list(std::string_view pattern, std::initializer_list<Filling> fillings);

// Each `{}` takes the next argument. Any other brace is text.
template <class... Argument>
std::string compose(std::string_view pattern, const Argument&... arguments) {
    return compose_list(pattern, {Filling(arguments)...});
}

// Writes the number in lower case, padded with zeros to at least `digits` digits.
std::string hexadecimal(unsigned long number, std::size_t digits);

}  // namespace plyx::detail
