// Writes the tables and code of the test's grammars and languages, as one source:
// `coded_writer OUTPUT`.
#include <fmt/format.h>

#include "coded/contextual.hpp"
#include "coded/grammars.hpp"
#include "coded/languages.hpp"
#include "emit/output_file.hpp"
#include "emit/table_source.hpp"

namespace {

// Includes the source of each, and defines the function that lists their tables.
std::string write_all(const std::filesystem::path& folder, std::string_view function,
                      const std::vector<plyx::Spec>& specs) {
    std::string includes;
    std::string list;
    for (std::size_t i = 0; i < specs.size(); ++i) {
        const std::string name = fmt::format("{}_{}", function, i);
        plyx::detail::write_table_source(specs[i], {.cache = false},
                                         {folder / (name + ".cpp"), name, {}});
        includes += fmt::format("#include \"{}.cpp\"\n", name);
        list += fmt::format("&{}(), ", name);
    }
    return fmt::format(R"({}#include <span>
namespace coded_test {{
std::span<const plyx::Tables* const> {}() {{
    static const plyx::Tables* const all[] = {{{}}};
    return all;
}}
}}
)",
                       includes, function, list);
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const std::filesystem::path output = argv[1];
    std::vector<plyx::Spec> grammars;
    for (const coded_test::TestGrammar& grammar : coded_test::grammars()) {
        grammars.push_back(grammar.spec());
    }
    std::vector<plyx::Spec> languages;
    for (std::size_t number = 0; number < coded_test::language_count; ++number) {
        languages.push_back(coded_test::language_spec(number));
    }
    std::vector<plyx::Spec> contextual;
    for (const auto& language : contextual_test::languages(coded_test::contextual_count)) {
        contextual.push_back(language.spec());
    }
    plyx::detail::write_output(
        output, write_all(output.parent_path(), "generated_tables", grammars) +
                    write_all(output.parent_path(), "language_tables", languages) +
                    write_all(output.parent_path(), "contextual_tables", contextual));
}
