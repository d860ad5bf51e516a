// Each of the lexer's directives that shapes the tables is in their key.
#include <set>

#include "api/compiled_grammar.hpp"
#include "common/language.hpp"

namespace plyx::test {
namespace {

TEST_CASE("the directives that shape a lexer's tables each give another key") {
    const std::string rules = "\nt_NAME = '[a-z]+'\ns : 'go' 'to' NAME";
    std::set<detail::TableKey> keys;
    for (const char* directive : {"", "%nocase", "%nocase 'go'", "%flags longest", "%contextual",
                                  "%contextual\n%reserved 'go'", "%contextual\n%reserved 'to'"}) {
        const auto built = detail::CompiledGrammar::of(spec_of(directive + rules).build_tree());
        CHECK(keys.insert(built->key).second);
        const std::string bytes = detail::serialize(built->tables, built->key);
        const auto loaded = detail::deserialize(bytes, built->key, built->language);
        CHECK(detail::serialize(loaded.value(), built->key) == bytes);
    }
}

}  // namespace
}  // namespace plyx::test
