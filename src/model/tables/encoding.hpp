// Values as bytes that are the same on every machine. A number is written seven bits a byte, low
// bits first; a vector is its size and its elements; a struct is what its `fields` ties.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "model/language/ids.hpp"

namespace plyx::detail {

template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T>
concept Record = requires(T& value) { T::fields(value); };

class Encoder {
public:
    template <class... T>
    void operator()(const T&... values) {
        (write(values), ...);
    }

    std::string bytes;

private:
    // Whether `char` has a sign depends on the machine, and the bytes must not.
    void write(char value) { write(static_cast<unsigned char>(value)); }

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
        std::apply(*this, T::fields(value));
    }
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
    std::uint32_t index();

    template <Scalar T>
    void read(T& value) {
        const std::uint64_t bits = number();
        // An enum that is no class can hold only what its names need, and ours have two.
        if (std::is_enum_v<T> && std::is_convertible_v<T, int> && bits > 1) throw Malformed();
        value = static_cast<T>(bits);
    }
    template <class Tag>
    void read(Id<Tag>& id) {
        id.index = index();
    }
    void read(SymbolId& symbol);
    void read(std::string_view& text);
    void read(std::string& text);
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
        std::apply(*this, T::fields(value));
    }

    const char* next_;
    const char* end_;
    unsigned depth_ = 0;
};

}  // namespace plyx::detail
