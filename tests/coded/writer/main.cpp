// Writes the tables and drivers of the test's grammars, as one source: `coded_writer OUTPUT`.
#include <fmt/format.h>

#include "coded/grammars.hpp"
#include "emit/output_file.hpp"
#include "emit/table_source.hpp"

int main(int /*argc*/, char** argv) {
    const std::filesystem::path output = argv[1];
    std::string includes;
    std::string list;
    int count = 0;
    for (const coded_test::TestGrammar& grammar : coded_test::grammars()) {
        const std::string name = fmt::format("tables_{}", count++);
        plyx::detail::write_table_source(grammar.spec(), {.cache = false},
                                         {output.parent_path() / (name + ".cpp"), name, {}});
        includes += fmt::format("#include \"{}.cpp\"\n", name);
        list += fmt::format("&{}(), ", name);
    }
    plyx::detail::write_output(output, fmt::format(R"({}#include <span>
namespace coded_test {{
std::span<const plyx::Tables* const> generated_tables() {{
    static const plyx::Tables* const all[] = {{{}}};
    return all;
}}
}}
)",
                                                   includes, list));
}
