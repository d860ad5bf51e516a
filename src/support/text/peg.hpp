// The pieces that all of plyx's PEGTL grammars are made of.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <tao/pegtl.hpp>
#include <tao/pegtl/version.hpp>

#include "support/text/place.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {

// How deep the groups in a pattern or a production may nest. Later stages walk them by recursion.
constexpr std::size_t max_nesting = 200;

// Thrown to end the reading with an error. `at` lies in the text that is being read.
struct Unreadable {
    std::string_view at;
    std::string message;
};

// The place of `part`, which lies in the text of `whole`.
inline Place place_of(std::string_view part, const Place& whole) {
    const auto begin = static_cast<std::size_t>(part.data() - whole.text().data());
    return whole.part({begin, begin + part.size()});
}

inline std::string_view from_to(std::string_view first, std::string_view last) {
    return {first.data(), last.data() + last.size()};
}

namespace peg {

using namespace tao::pegtl;

inline auto input_of(std::string_view text) {
#if TAO_PEGTL_VERSION_MAJOR < 4
    return memory_input<tracking_mode::lazy, eol::lf_crlf, const char*>(text.data(), text.size(),
                                                                        "");
#else
    return view_input<ascii::scan::lf_crlf>(text.data(), text.size());
#endif
}

template <std::size_t Size>
struct Text {
    constexpr Text(const char (&literal)[Size]) { std::copy_n(literal, Size, bytes); }
    char bytes[Size]{};
};

// Calls a member of the reader with what `Rule` matched. If that returns false, it did not match.
template <class Rule, auto Member>
struct Do : seq<Rule> {};

template <Text Message>
struct Complaint {
    static constexpr const char* message = Message.bytes;
};

template <Text Message>
using Fail = tao::pegtl::raise<Complaint<Message>>;

template <class Rule, Text Message>
using Must = sor<Rule, Fail<Message>>;

constexpr bool is_anything(char32_t /*character*/) {
    return true;
}

// One character of UTF-8 for which the function holds.
template <bool (*Holds)(char32_t)>
struct Utf8 : any {
    template <class Input>
    static bool match(Input& input) {
        if (input.empty()) return false;
        std::size_t size = 0;
        const auto character = next_code_point({input.current(), input.end()}, size);
        if (!character || !Holds(*character)) return false;
        while (size > 0 && any::match(input)) --size;
        return true;
    }
};

// The text from `Open` to its `Close`, with `Skipped` for all that lies between the brackets. It
// counts them instead of recursing, so that no depth can overflow the stack. It runs no actions.
template <char Open, char Close, class Skipped, std::size_t MaxDepth = SIZE_MAX>
struct Balanced {
    using rule_t = Balanced;
    using subs_t = empty_list;

    template <class Input>
    static bool match(Input& input) {
        auto rest = input_of({input.current(), input.end()});
        std::size_t depth = 0;
        do {
            if (parse<one<Open>>(rest)) {
                if (++depth > MaxDepth) return false;
            } else if (depth > 0 && parse<one<Close>>(rest)) {
                --depth;
            } else if (depth == 0 || !parse<Skipped>(rest)) {
                return false;
            }
        } while (depth > 0);
        while (input.current() != rest.current() && any::match(input)) continue;
        return true;
    }
};

template <class Rule>
struct CallReader : nothing<Rule> {};

template <class Rule, auto Member>
struct CallReader<Do<Rule, Member>> {
    template <class Input, class Reader>
    static auto apply(const Input& input, Reader& reader) {
        return std::invoke(Member, reader, std::string_view(input.begin(), input.size()));
    }
};

template <class Rule>
struct ThrowUnreadable : normal<Rule> {
    template <class Input, class Reader>
    [[noreturn]] static void raise(const Input& input, Reader& /*reader*/) {
        throw Unreadable{{input.current(), input.current()}, Rule::message};
    }
};

// Reads the whole text of `place`. Reports what stops it as an error with `code`, and returns
// false.
template <class Grammar, class Reader>
bool read(const Place& place, Reader& reader, const char* code, Diagnostics& diagnostics) {
    const std::string_view text = place.text();
    try {
        auto input = input_of(text);
        return parse<Grammar, CallReader, ThrowUnreadable>(input, reader);
    } catch (const Unreadable& error) {
        diagnostics.error(place_of(error.at, place), code, error.message);
        return false;
    }
}

}  // namespace peg

inline bool require_utf8(const Place& place, Diagnostics& diagnostics) {
    const auto offset = find_invalid_utf8(place.text());
    if (!offset) return true;
    diagnostics.error(place.part({*offset, *offset + 1}), "invalid-utf8", "invalid UTF-8")
        .notes.emplace_back("save the text as UTF-8");
    return false;
}

}  // namespace plyx::detail
