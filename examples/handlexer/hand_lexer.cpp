#include "hand_lexer.hpp"

#include <algorithm>

namespace {

constexpr std::string_view name_characters =
    "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view digits = name_characters.substr(0, 10);

bool is_one_of(char character, std::string_view set) {
    return set.find(character) != std::string_view::npos;
}

}  // namespace

HandLexer::HandLexer(std::string_view text)
    : text_(text), thread_([this] {
          for (State state{&HandLexer::between_tokens}; state.run != nullptr;)
              state = (this->*state.run)();
          items_.close();
      }) {}

HandLexer::State HandLexer::between_tokens() {
    skip(" \t\r\n");
    if (offset_ == text_.size()) return {};
    start_ = offset_++;
    if (is_one_of(text_[start_], digits)) return {&HandLexer::number};
    if (is_one_of(text_[start_], name_characters)) return {&HandLexer::name};
    if (text_[start_] == '"') return {&HandLexer::string};
    while (offset_ < text_.size() && (text_[offset_] & 0xC0) == 0x80) ++offset_;
    return emit(nullptr, "unknown character");
}

HandLexer::State HandLexer::name() {
    skip(name_characters);
    return emit("NAME");
}

HandLexer::State HandLexer::number() {
    skip(digits);
    if (offset_ + 1 >= text_.size() || text_[offset_] != '.' ||
        !is_one_of(text_[offset_ + 1], digits))
        return emit("NUMBER");
    ++offset_;
    skip(digits);
    return emit("FLOAT");
}

HandLexer::State HandLexer::string() {
    for (bool is_escaped = false; offset_ < text_.size() && text_[offset_] != '\n';) {
        const char character = text_[offset_++];
        if (character == '"' && !is_escaped) return emit("STRING");
        is_escaped = character == '\\' && !is_escaped;
    }
    return emit(nullptr, "unclosed string");
}

void HandLexer::skip(std::string_view characters) {
    offset_ = std::min(text_.find_first_not_of(characters, offset_), text_.size());
}

HandLexer::State HandLexer::emit(const char* terminal, const char* error) {
    if (!items_.put({terminal, {start_, offset_}, error})) return {};
    return {&HandLexer::between_tokens};
}
