// Fuzzes generated code against the tables. The first byte picks the language, and the rest is the
// input. The last argument is the corpus.
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "coded/languages.hpp"

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::filesystem::path corpus = (*argv)[*argc - 1];
    std::mt19937 random(1);
    for (std::size_t number = 0; number < coded_test::language_count; ++number) {
        std::ofstream(corpus / std::to_string(number), std::ios::binary)
            << static_cast<char>(number) << coded_test::random_text(random, 150, 3);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const std::string difference = coded_test::compare_paths(
        data[0] % coded_test::language_count, {reinterpret_cast<const char*>(data) + 1, size - 1});
    if (!difference.empty()) throw std::logic_error(difference);
    return 0;
}
