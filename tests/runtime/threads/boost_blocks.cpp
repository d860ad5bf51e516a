// Before 1.76, Boost.Regex passes blocks of memory between threads through atomics in its compiled
// library, where ThreadSanitizer does not see them. These stand in for that pool.
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#include <boost/regex/config.hpp>
#include <boost/version.hpp>
#include <new>

#if BOOST_VERSION < 107600
void* boost::BOOST_REGEX_DETAIL_NS::get_mem_block() {
    return ::operator new(BOOST_REGEX_BLOCKSIZE);
}

void boost::BOOST_REGEX_DETAIL_NS::put_mem_block(void* block) {
    ::operator delete(block);
}
#endif
#endif
#endif
