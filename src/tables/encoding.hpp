// Values as bytes that are the same on every machine. A number is written seven bits a byte, low
// bits first; a vector is its size and its elements; a struct is its members, or what its `fields`
// ties; a place is the number of its document and a span.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "language/ids.hpp"
#include "language/registration.hpp"
#include "tables/members.hpp"
#include "text/place.hpp"

namespace plyx::detail {

template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T>
concept HasFields = requires(T& value) { T::fields(value); };

template <class T>
concept Record = HasFields<T> || std::is_aggregate_v<T>;

template <class T>
auto fields_of(T& value) {
    if constexpr (HasFields<std::remove_const_t<T>>) {
        return T::fields(value);
    } else {
        return members_of(value);
    }
}

using Documents = std::vector<std::shared_ptr<const Document>>;

class Encoder {
public:
    template <class... T>
    void operator()(const T&... values) {
        (write(values), ...);
    }

    // Its index in `documents`, to which a new one is added.
    std::size_t number_of(const std::shared_ptr<const Document>& document) {
        const auto [found, is_new] = numbers_.try_emplace(document.get(), documents.size());
        if (is_new) documents.push_back(document);
        return found->second;
    }

    std::string bytes;
    Documents documents;

private:
    template <Scalar T>
    void write(T value) {
        using Bits = std::conditional_t<(sizeof(T) > 4), std::uint64_t, std::uint32_t>;
        auto rest = static_cast<Bits>(value);
        for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
        bytes += static_cast<char>(rest);
    }
    template <class Tag>
    void write(Id<Tag> id) {
        write(id.index);
    }
    void write(SymbolId symbol) {
        write(symbol.is_terminal());
        write(symbol.is_terminal() ? symbol.terminal().index : symbol.nonterminal().index);
    }
    void write(std::string_view text) {
        write(text.size());
        bytes += text;
    }
    void write(const Place& place) {
        (*this)(number_of(place.document), place.span.begin, place.span.size());
    }
    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) write(*value);
    }
    template <class First, class Second>
    void write(const std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class T>
    void write(const std::vector<T>& values) {
        write(values.size());
        for (const T& value : values) write(value);
    }
    template <Record T>
    void write(const T& value) {
        std::apply(*this, fields_of(value));
    }

    std::map<const Document*, std::size_t> numbers_;
};

class Decoder {
public:
    struct Malformed {};

    explicit Decoder(std::string_view bytes) : next_(bytes.data()), end_(next_ + bytes.size()) {}

    // Throws Malformed.
    template <class... T>
    void operator()(T&... values) {
        (read(values), ...);
    }
    std::string_view rest() const { return {next_, end_}; }
    // Whether each id of this type that was read is below `count`.
    template <class IdType>
    bool ids_are_below(std::size_t count) const {
        return std::get<IdType>(id_ends_).index <= count;
    }

    Documents documents;

private:
    static constexpr unsigned max_depth = 2000;

    std::uint64_t number() {
        if (next_ != end_ && static_cast<unsigned char>(*next_) < 0x80) {
            return static_cast<unsigned char>(*next_++);
        }
        return long_number();
    }
    std::uint64_t long_number();
    // Each element takes a byte or more, so a wrong size cannot ask for much memory.
    std::size_t size();
    std::uint32_t index_and_end(std::uint32_t& end);

    template <Scalar T>
    void read(T& value) {
        const std::uint64_t bits = number();
        // An enum that is no class can hold only what its names need, and ours have two.
        if (std::is_enum_v<T> && std::is_convertible_v<T, int> && bits > 1) throw Malformed();
        value = static_cast<T>(bits);
    }
    template <class Tag>
    void read(Id<Tag>& id) {
        id.index = index_and_end(std::get<Id<Tag>>(id_ends_).index);
    }
    void read(SymbolId& symbol);
    void read(std::string_view& text);
    void read(std::string& text);
    void read(Place& place);
    template <class T>
    void read(std::optional<T>& value) {
        value.reset();
        if (number() != 0) read(value.emplace());
    }
    template <class First, class Second>
    void read(std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }
    void read(std::vector<bool>& values);
    template <class T>
    void read(std::vector<T>& values) {
        if (++depth_ > max_depth) throw Malformed();
        values = std::vector<T>(size());
        for (T& value : values) read(value);
        --depth_;
    }
    template <Record T>
    void read(T& value) {
        std::apply(*this, fields_of(value));
    }

    const char* next_;
    const char* end_;
    unsigned depth_ = 0;
    // One past the greatest id of each type.
    std::tuple<TerminalId, NonterminalId, AlternativeId, RuleId, StateId, TokenRuleId, LexerStateId,
               EntryId>
        id_ends_;
};

}  // namespace plyx::detail
