// libFuzzer's way in. PLYX_FUZZ_TARGET names the target, and the last argument is its corpus.
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "fuzz/targets.hpp"

namespace {

const char* const target = std::getenv("PLYX_FUZZ_TARGET");

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::filesystem::path corpus = (*argv)[*argc - 1];
    int number = 0;
    for (const std::string& seed : plyx::fuzz::seeds(target))
        std::ofstream(corpus / std::to_string(++number), std::ios::binary) << seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    plyx::fuzz::run(target, {reinterpret_cast<const char*>(data), size});
    return 0;
}
