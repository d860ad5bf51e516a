#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // No test may touch the cache of whoever runs it.
    setenv("PLYX_CACHE_DIR", "off", 1);
    return doctest::Context(argc, argv).run();
}
