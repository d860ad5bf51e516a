#include <algorithm>
#include <latch>
#include <thread>

#include "common/language.hpp"

using namespace plyx;
using namespace plyx::test;

namespace {

constexpr std::size_t thread_count = 4;

// The threads start together, so that they meet in whatever is filled on first use.
template <class Work>
void check_each_thread_gets(const std::string& expected, Work work) {
    std::vector<std::string> results(thread_count);
    std::latch start(thread_count);
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (std::string& result : results) {
        threads.emplace_back([&] {
            start.arrive_and_wait();
            for (int i = 0; i < 20; ++i) result = work();
        });
    }
    for (std::thread& thread : threads) thread.join();
    for (const std::string& result : results) CHECK(result == expected);
}

}  // namespace

TEST_CASE("threads share a parser with groups, both backtrackers and a Context") {
    Spec g;
    g.ignore(" ");
    g.token("WORD", "<([a-z]+)>", [](Lexeme& t) { return std::string(t.group(1)); });
    g.token("QUOTED", R"((['"]).*?\1)");
    g.token("ignore_TWICE", R"(([-+])\1)");
    g.rule("pair : WORD QUOTED", [](const std::string& a, std::string_view b, Context<int> count) {
        return a + std::string(b) + std::to_string(++*count);
    });
    const auto parser = g.build<std::string>();
    check_each_thread_gets("a'b'1", [&] { return parser.parse("<a> -- 'b'"); });
}

TEST_CASE("threads share a parser that forks and repairs") {
    const auto parser = spec_of("%algorithm glr  e : e '+' e | 'n'").build_tree();
    check_each_thread_gets("1:7 syntax", [&] {
        return places_of(parser.try_parse("n+n+n+", {.repair = true}).diagnostics());
    });
}

TEST_CASE("threads share a tree, whose lines are counted on first use") {
    const Tree tree = spec_of("t_ignore = '\\n'  s : 'a'+").build_tree().parse("a\na\na");
    check_each_thread_gets("3", [&] { return std::to_string(tree.root()[2].position().line); });
}

TEST_CASE("threads build from one Spec at once") {
    const Spec g = spec_of(R"(t_W = r'(?i)\w+é'  s : W)");
    check_each_thread_gets("W:aÉ", [&] { return tokens_of(g.build_lexer(), "aÉ"); });
}
