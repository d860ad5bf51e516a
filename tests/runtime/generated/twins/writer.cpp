// Writes the tables and the code of all the languages into a folder: `generated_writer FOLDER`. Its
// all.cpp includes the rest.
#include <fmt/format.h>

#include <fstream>

#include "compiler/codegen/table_source.hpp"
#include "runtime/generated/twins/languages.hpp"

int main(int /*argc*/, char** argv) {
    const std::filesystem::path folder = argv[1];
    std::filesystem::create_directories(folder);
    std::string includes;
    std::string list;
    std::size_t number = 0;
    for (const generated_test::Language& language : generated_test::languages()) {
        const std::string name = fmt::format("twin_{}", number++);
        plyx::detail::TableSource target{.path = folder / (name + ".cpp")};
        if (language.is_for_typed_tree) {
            target.ast = "twin_classes";
            target.function = "generated_test::typed_tree_spec";
        }
        plyx::detail::write_table_source(language.spec, {.cache = false}, target);
        includes += fmt::format("#include \"{}.cpp\"\n", name);
        list += fmt::format("&{}(), ", name);
    }
    std::ofstream(folder / "all.cpp") << fmt::format(R"(#include <span>
{}
namespace generated_test {{
std::span<const plyx::Tables* const> generated_tables() {{
    static const plyx::Tables* const all[] = {{{}}};
    return all;
}}
}}
)",
                                                     includes, list);
}
