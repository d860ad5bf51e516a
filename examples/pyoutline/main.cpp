// Prints the classes and functions of Python files.
#include <algorithm>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/inputs.hpp"
#include "graphs.hpp"
#include "outline.hpp"
#include "python.hpp"

namespace pyoutline {
namespace {

constexpr const char* usage = "usage: pyoutline [--json | --calls | --classes] [FILE...]\n";

void print_text(const std::vector<Definition>& definitions) {
    for (const Definition& definition : definitions) {
        std::cout << (definition.is_class ? ">> CLASS: " + definition.name
                                          : ">> FUNC: " + definition.full_name())
                  << '(';
        const char* comma = "";
        for (const std::string& item : definition.items)
            std::cout << std::exchange(comma, ", ") << item;
        std::cout << ")\n";
    }
}

// A Python name holds nothing that JSON must escape.
void print_json(const std::vector<Definition>& definitions) {
    std::cout << '[';
    const char* comma = "";
    for (const Definition& definition : definitions) {
        std::cout << std::exchange(comma, ",") << R"({"kind":")"
                  << (definition.is_class ? "class" : "func") << R"(","name":")"
                  << definition.full_name() << R"(","line":)" << definition.line << '}';
    }
    std::cout << "]\n";
}

// Python ends a line at a lone CR too. Reading has already made each CRLF an LF.
plyx::Source with_line_feeds(const plyx::Source& source) {
    if (source.text().find('\r') == std::string_view::npos) return source;
    std::string text(source.text());
    std::ranges::replace(text, '\r', '\n');
    return {source.name(), std::move(text)};
}

int run(std::vector<std::string> arguments) {
    const bool help = example::take_flag(arguments, "--help");
    const bool json = example::take_flag(arguments, "--json");
    const bool calls = example::take_flag(arguments, "--calls");
    const bool classes = example::take_flag(arguments, "--classes");
    if (help || json + calls + classes > 1 || example::has_option(arguments)) {
        (help ? std::cout : std::cerr) << usage;
        return help ? 0 : 2;
    }

    const plyx::Parser<void> parser = make_parser();
    const auto parse = [&](const plyx::Source& source) {
        try {
            return read_outline(parser, with_line_feeds(source), calls);
        } catch (const plyx::ParseError&) {
            if (json) std::cout << "null\n";  // so that the lines still pair with the files
            throw;
        }
    };
    return example::for_each_input(arguments, [&](const plyx::Source& source) {
        const Outline outline = parse(source);
        if (json) {
            print_json(outline.definitions);
        } else if (calls) {
            print_call_graph(std::cout, outline.definitions, outline.calls);
        } else if (classes) {
            print_class_graph(std::cout, outline.definitions);
        } else {
            print_text(outline.definitions);
        }
    });
}

}  // namespace
}  // namespace pyoutline

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    return pyoutline::run({argv + 1, argv + argc});
}
