// Generated scanners and drivers read a stream as they read a whole text.
#include "coded/grammars.hpp"
#include "streams/support.hpp"

TEST_CASE("a generated driver stops and goes on wherever a stream is cut") {
    const std::vector<coded_test::TestGrammar> all = coded_test::grammars();
    for (std::size_t i = 0; i < all.size(); ++i) {
        CAPTURE(all[i].rules);
        const plyx::BuildOptions generated{.tables = coded_test::generated_tables()[i]};
        const bool is_glr = all[i].algorithm == plyx::Algorithm::glr;
        const auto check = [&](const auto& parser) {
            REQUIRE(parser.origin() == plyx::Origin::linked);
            for (const char* piece : {"a", "b  ", "a b", "b a ", "a a b é"}) {
                for (const std::size_t count : {1, 2, 3}) {
                    // The readings of an ambiguous text multiply with its length.
                    const std::size_t copies = is_glr ? 2 : count * count;
                    plyx::test::check_cuts(
                        parser,
                        plyx::test::repeated(piece + std::string(count * 30 - 29, ' '), copies),
                        plyx::test::cramped(80));
                }
            }
        };
        check(all[i].spec().build_tree(generated));
        if (!is_glr) check(all[i].spec().build<void>(generated));
    }
}
