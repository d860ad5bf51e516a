#include "support/text/character_escape.hpp"

#include <charconv>
#include <cstdint>
#include <map>
#include <mutex>

#include "plyx/detail/character_names.hpp"
#include "support/text/compose.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail {
namespace {

class LearnedNames {
public:
    static LearnedNames& all() {
        static LearnedNames names;
        return names;
    }

    void add(const char* name, char32_t character) {
        const std::lock_guard lock(mutex_);
        characters_.emplace(name, character);
    }

    std::optional<char32_t> find(const std::string& name) {
        const std::lock_guard lock(mutex_);
        const auto found = characters_.find(name);
        return found != characters_.end() ? found->second : character_named(name);
    }

private:
    std::mutex mutex_;
    std::map<std::string, char32_t> characters_;
};

char32_t take_hex_escape(std::string_view& text, std::size_t digits) {
    const std::string_view escape = text.substr(0, 2 + digits);
    std::uint32_t value = 0;
    const char* end =
        std::from_chars(escape.data() + 2, escape.data() + escape.size(), value, 16).ptr;
    if (end != escape.data() + 2 + digits) {
        throw Unreadable{{escape.data(), end},
                         compose("{} needs {} hex digits", escape.substr(0, 2), digits)};
    }
    if (value > 0x10FFFF) throw Unreadable{escape, "Unicode ends at \\U0010ffff"};
    text.remove_prefix(escape.size());
    return value;
}

char32_t take_named_escape(std::string_view& text) {
    const std::size_t close = text.find('}');
    if (!text.starts_with("\\N{") || close == std::string_view::npos) {
        throw Unreadable{text.substr(0, 2), "\\N needs a character's name in braces"};
    }
    const std::string name(text.substr(3, close - 3));
    if (const auto found = LearnedNames::all().find(name)) {
        text.remove_prefix(close + 1);
        return *found;
    }
    throw Unreadable{text.substr(0, close + 1), "no character has this name"};
}

}  // namespace

void learn_character(const char* name, char32_t character) {
    LearnedNames::all().add(name, character);
}

std::optional<char32_t> take_character_escape(std::string_view& text) {
    constexpr std::string_view letters = "abfnrtv";
    constexpr std::string_view controls = "\a\b\f\n\r\t\v";
    const char kind = text.size() > 1 ? text[1] : '\0';
    if (const std::size_t index = letters.find(kind); index != std::string_view::npos) {
        text.remove_prefix(2);
        return controls[index];
    }
    if (kind == 'x') return take_hex_escape(text, 2);
    if (kind == 'u') return take_hex_escape(text, 4);
    if (kind == 'U') return take_hex_escape(text, 8);
    if (kind == 'N') return take_named_escape(text);
    if (kind < '0' || kind > '7') return std::nullopt;
    const std::string_view digits = text.substr(1, 3);
    std::uint32_t value = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), value, 8).ptr;
    if (value > 0377) throw Unreadable{text.substr(0, 4), "an octal escape ends at \\377"};
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

bool has_escape_for(char32_t character, std::string_view pattern) {
    for (std::size_t at = 0; (at = pattern.find('\\', at)) != std::string_view::npos; at += 2) {
        std::string_view escape = pattern.substr(at);
        try {
            if (take_character_escape(escape) == character) return true;
        } catch (const Unreadable&) {
            continue;  // a comment in the pattern may hold any text
        }
    }
    return false;
}

}  // namespace plyx::detail
