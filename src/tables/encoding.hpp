// Values as bytes that are the same on every machine. A number is written seven bits a byte, low
// bits first; a vector is its size and its elements; a struct is what its `fields` ties.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "language/ids.hpp"

namespace plyx::detail {

template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T>
concept HasFields = requires(T& value) { T::fields(value); };

class Encoder {
public:
    template <class... T>
    void operator()(const T&... values) {
        (write(values), ...);
    }

    std::string bytes;

private:
    void write(Scalar auto value) {
        auto rest = static_cast<std::uint32_t>(value);
        for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
        bytes += static_cast<char>(rest);
    }
    template <class Tag>
    void write(Id<Tag> id) {
        write(id.index);
    }
    void write(const std::string& text) {
        write(text.size());
        bytes += text;
    }
    template <class T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) write(*value);
    }
    template <class T>
    void write(const std::vector<T>& values) {
        write(values.size());
        for (const T& value : values) write(value);
    }
    template <HasFields T>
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
    bool at_end() const { return next_ == end_; }

private:
    std::uint32_t number() {
        std::uint32_t value = 0;
        for (unsigned shift = 0; shift < 32 && next_ != end_; shift += 7) {
            const auto byte = static_cast<unsigned char>(*next_++);
            value |= (byte & 0x7FU) << shift;
            if (byte < 0x80) return value;
        }
        throw Malformed();
    }
    // Each element takes a byte or more, so a wrong size cannot ask for much memory.
    std::size_t size() {
        const std::uint32_t count = number();
        if (count > static_cast<std::size_t>(end_ - next_)) throw Malformed();
        return count;
    }

    template <Scalar T>
    void read(T& value) {
        value = static_cast<T>(number());
    }
    template <class Tag>
    void read(Id<Tag>& id) {
        id.index = number();
    }
    void read(std::string& text) {
        const std::size_t count = size();
        text.assign(next_, count);
        next_ += count;
    }
    template <class T>
    void read(std::optional<T>& value) {
        if (number() != 0) read(value.emplace());
    }
    template <class T>
    void read(std::vector<T>& values) {
        values.resize(size());
        for (T& value : values) read(value);
    }
    template <HasFields T>
    void read(T& value) {
        std::apply(*this, T::fields(value));
    }

    const char* next_;
    const char* end_;
};

}  // namespace plyx::detail
