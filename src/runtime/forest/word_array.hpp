// The memory of a forest.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <utility>

namespace plyx::detail {

// An array that grows by `realloc`. A vector would copy itself, and for that moment need twice the
// memory. A deque would not, but makes each access several times as dear.
class WordArray {
public:
    WordArray() = default;
    WordArray(const WordArray&) = delete;
    WordArray& operator=(const WordArray&) = delete;
    ~WordArray() { std::free(words_); }

    std::size_t size() const { return size_; }
    std::uint32_t& operator[](std::size_t index) { return words_[index]; }
    std::uint32_t operator[](std::size_t index) const { return words_[index]; }

    void clear() { size_ = 0; }
    // Adds `count` words for the caller to fill.
    std::uint32_t* extend(std::size_t count) {
        if (size_ + count > capacity_) grow(size_ + count);
        return words_ + std::exchange(size_, size_ + count);
    }

private:
    [[gnu::noinline]] void grow(std::size_t needed) {
        // A word can hold the index of any other, and has one value left for "none".
        constexpr std::size_t most = ~std::uint32_t{0};
        if (needed > most) throw std::length_error("plyx: a forest has at most 16 GiB");
        const std::size_t capacity = std::clamp<std::size_t>(2 * needed, 256, most);
        void* larger = std::realloc(words_, capacity * sizeof(std::uint32_t));
        if (larger == nullptr) throw std::bad_alloc();
        words_ = static_cast<std::uint32_t*>(larger);
        capacity_ = capacity;
    }

    std::uint32_t* words_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace plyx::detail
