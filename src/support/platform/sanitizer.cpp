#include "support/platform/sanitizer.hpp"

#ifdef __ELF__
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's name
extern "C" [[gnu::weak]] int __asan_address_is_poisoned(const volatile void* address);
#endif

namespace plyx::detail {

bool has_address_sanitizer() {
#ifdef __ELF__
    return &__asan_address_is_poisoned != nullptr;
#else
    return false;
#endif
}

}  // namespace plyx::detail
