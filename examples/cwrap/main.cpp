// Fills a text template for each function of a preprocessed C header.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "common/inputs.hpp"
#include "fields.hpp"
#include "grammar.hpp"
#include "header.hpp"
#include "logging_template.hpp"
#include "template.hpp"

namespace cwrap {
namespace {

constexpr const char* usage =
    "usage: cwrap [--list | --typedefs | --template FILE] [FILE.i...]\n"
    "       cwrap --show-template\n";

constexpr const char* list_template = "{{#functions}}{{name}}\n{{/functions}}";
constexpr const char* typedefs_template = "{{#typedefs}}{{name}}: {{type}}\n{{/typedefs}}";

// Each way to call cwrap is a template.
plyx::Source take_template(std::vector<std::string>& arguments) {
    if (example::take_flag(arguments, "--list")) return {"<list>", list_template};
    if (example::take_flag(arguments, "--typedefs")) return {"<typedefs>", typedefs_template};
    const auto option = std::ranges::find(arguments, "--template");
    if (arguments.end() - option < 2) return {"<logging>", logging_template};
    const std::string path = option[1];
    arguments.erase(option, option + 2);
    return plyx::Source::read(path);
}

int run(std::vector<std::string> arguments) {
    if (example::take_flag(arguments, "--help")) return (std::cout << usage) ? 0 : 2;
    if (example::take_flag(arguments, "--show-template"))
        return (std::cout << logging_template) ? 0 : 2;

    const Header sample{.functions = {{.parameters = {Parameter()}}}, .typedefs = {Typedef()}};
    const Template text(take_template(arguments), fields_of(sample));
    if (example::has_option(arguments)) {
        std::cerr << usage;
        return 2;
    }
    const plyx::Parser<plyx::Tree> parser = make_c_parser();
    return example::for_each_input(arguments, [&](const plyx::Source& source) {
        std::cout << text.fill(fields_of(read_header(parser, source)));
    });
}

}  // namespace
}  // namespace cwrap

int main(int argc, char** argv) {
    try {
        return cwrap::run({argv + 1, argv + argc});
    } catch (const plyx::Error& error) {  // in the template
        for (const plyx::Diagnostic& diagnostic : error.diagnostics()) std::cerr << diagnostic;
        return 2;
    }
}
