#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>
#include <iostream>

namespace {

// CTest reports a test that exits with this status as skipped.
constexpr int skipped_status = 77;
bool has_skipped = false;

// Prints each test that is declared with `doctest::skip(true)`, on a line that `.ci/run` collects.
struct SkipListener : doctest::IReporter {
    explicit SkipListener(const doctest::ContextOptions&) {}

    void test_case_skipped(const doctest::TestCaseData& test) override {
        if (!test.m_skip) return;  // A filter left this test out.
        std::cout << "skipped: " << test.m_name << " (" << test.m_file << ")\n";
        has_skipped = true;
    }

    void report_query(const doctest::QueryData&) override {}
    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats&) override {}
    void test_case_start(const doctest::TestCaseData&) override {}
    void test_case_reenter(const doctest::TestCaseData&) override {}
    void test_case_end(const doctest::CurrentTestCaseStats&) override {}
    void test_case_exception(const doctest::TestCaseException&) override {}
    void subcase_start(const doctest::SubcaseSignature&) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData&) override {}
    void log_message(const doctest::MessageData&) override {}
};

}  // namespace

int run_tests(int argc, char** argv) {
    // No test may touch the cache of whoever runs it.
    setenv("PLYX_CACHE_DIR", "off", 1);
    doctest::registerReporter<SkipListener>("skips", 0, /*isReporter=*/false);
    const int status = doctest::Context(argc, argv).run();
    return status == 0 && has_skipped ? skipped_status : status;
}
