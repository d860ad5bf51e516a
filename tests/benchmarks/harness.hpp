// What every benchmark program does around its work. Each is run as `PROGRAM TASK INPUT`, and
// prints its result, its best time in seconds, and its peak memory beyond the input in KiB.
#pragma once

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>

namespace bench {

constexpr int small_parses = 200'000;

// There is room for the two NULs that flex wants after it.
inline std::string read_file(const char* path) {
    std::string text(std::filesystem::file_size(path) + 2, '\0');
    text.resize(text.size() - 2);
    std::ifstream(path, std::ios::binary)
        .read(text.data(), static_cast<std::streamsize>(text.size()));
    return text;
}

template <class T>
T number(std::string_view text) {
    T value{};
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

// Kinds count from 0, in the order in which they are declared.
inline std::uint64_t token_sum(std::uint64_t sum, std::size_t kind, std::size_t size) {
    return sum + (kind + 1) * size;
}

// Over the nodes in preorder; `size` is that of a token, or else the number of children.
inline std::uint64_t tree_hash(std::uint64_t hash, std::size_t size) {
    return hash * 31 + size;
}

// The peak that `getrusage` gives starts at that of the parent process.
inline long peak_kib() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    long kib = 0;
    status >> kib;
    return kib;
}

// `summarize` turns what `work` returns into the result, and is not timed.
template <class Work, class Summarize>
int measure(Work work, Summarize summarize) {
    const long memory_before = peak_kib();
    std::chrono::duration<double> best = std::chrono::hours(1);
    std::cout.precision(12);
    for (int run = 0; run < 3; ++run) {
        const auto start = std::chrono::steady_clock::now();
        const auto made = work();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
        if (run == 0) std::cout << summarize(made);
    }
    std::cout << ' ' << best.count() << ' ' << peak_kib() - memory_before << '\n';
    return 0;
}

template <class Work>
int measure(Work work) {
    return measure(work, [](auto result) { return result; });
}

// The task `small` parses a short input many times; `parse` parses a long one once.
template <class Parse>
int measure_parsing(std::string_view task, Parse parse) {
    return measure([&, count = task == "small" ? small_parses : 1] {
        decltype(parse()) sum = 0;
        for (int i = 0; i < count; ++i) sum += parse();
        return sum;
    });
}

}  // namespace bench
