// This program replaces `operator new`, to count allocations and to make them fail.
#include <cstdlib>
#include <new>

#include "common/language.hpp"
#include "jobs_tables.hpp"

namespace {

std::size_t allocations = 0;
std::size_t failing_allocation = 0;

void* allocate(std::size_t size, std::size_t alignment) {
    void* memory = ++allocations == failing_allocation
                       ? nullptr
                       : std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

}  // namespace

void* operator new(std::size_t size) {
    return allocate(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return std::malloc(size);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

namespace plyx::test {
namespace {

TEST_CASE("tokens and reductions allocate nothing") {
    Spec g;
    g.token<double>("N", R"(\d+(?:\.\d+)?)");
    g.token("NAME", R"([a-z]\w*)", [](Lexeme& t) { return static_cast<double>(t.text().size()); });
    g.ignore(" \n");
    g.rule("sum : sum '+' term", [](double a, double b) { return a + b; });
    g.rule("sum : term  term : N | NAME | '(' sum ')'");
    const Parser<double> parser = g.build<double>();
    std::string input = "1";
    for (const int terms : {2, 20'000}) {
        for (int i = 0; i < terms; ++i) input += " + (1.5 +\nab)";
        const std::size_t before = allocations;
        const double sum = parser.parse(input);
        CHECK(allocations - before == 0);
        CHECK(sum == (terms == 2 ? 8 : 70'008));
    }
}

TEST_CASE("reading a typed tree allocates nothing") {
    const jobs::Ast ast = jobs::parser().parse("# one\njob a { wait 1 + 2; job b { run c; } }");
    const std::size_t before = allocations;
    std::size_t seen = 0;
    ast.walk(
        [&](const jobs::Job& job) {
            seen += job.comments().size();
            for (const jobs::Step step : job.steps())
                seen += step.visit([](const auto& member) { return member.text().size(); });
        },
        [&](const jobs::Binary& sum) { seen += sum.left().text().size(); });
    CHECK(allocations - before == 0);
    CHECK(seen == 1 + 11 + 16 + 6 + 1);
}

TEST_CASE("whichever allocation of a parse fails, the parser stays usable") {
    Spec g;
    g.token<std::string>("W", "[a-z]+");
    g.rule("s : item* % ','",
           [](std::vector<std::string> items) { return items.empty() ? "" : items[0]; });
    g.rule("item : W | '(' s ')'");
    g.rule("item : '[' error ']'", [] { return std::string(); });
    const std::string word(40, 'w');
    const std::string input = std::string(80, '(') + word + ",[?,x]," + word + std::string(80, ')');
    const auto fail_each = [&](const auto& parser, const Options& options = {}) {
        std::size_t failures = 0;
        for (std::size_t errors = 0; errors == 0; ++failures) {
            failing_allocation = allocations + failures + 1;
            try {
                errors = parser.try_parse(input, options).diagnostics().size();
            } catch (const std::bad_alloc&) {
                errors = 0;
            }
            failing_allocation = 0;
        }
        CHECK(failures > 3);
        CHECK(places_of(parser.try_parse(input).diagnostics()) == "1:123 illegal, 1:124 syntax");
    };
    fail_each(g.build<std::string>());
    fail_each(g.build_tree());
    fail_each(g.build_tree(), {.repair = true});
    g.algorithm(Algorithm::glr);
    g.rule("item : word  word : W");
    fail_each(g.build_tree());
}

}  // namespace
}  // namespace plyx::test
