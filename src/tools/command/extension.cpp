// `plyx extension`: an extension for VS Code, for the language of a grammar or for `.plyx` files.
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iomanip>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"
#include "tools/command/commands.hpp"
#include "tools/extension/vscode.hpp"

namespace plyx::command {
namespace {

std::vector<std::string> with_dots(std::vector<std::string> suffixes) {
    for (std::string& suffix : suffixes) {
        if (!suffix.starts_with('.')) suffix.insert(0, 1, '.');
        if (suffix.size() == 1 || suffix.find_first_of("/\\*") != std::string::npos)
            throw std::runtime_error(detail::short_repr(suffix) +
                                     " is not a suffix, such as .jobs");
    }
    return suffixes;
}

// The name is part of the extension's own name and of its setting's, which allow few characters.
std::string language_name(const std::string& written) {
    std::string name = detail::in_lower_case(written);
    std::ranges::replace_if(
        name, [](unsigned char byte) { return byte >= 0x80 || std::isalnum(byte) == 0; }, '-');
    name.erase(0, name.find_first_not_of('-'));
    if (!name.empty()) return name;
    throw std::runtime_error(
        detail::compose("{} has no letter or digit of ASCII: give the language a name with --name",
                        detail::short_repr(written)));
}

// The editor starts the server in another folder than this one, so a relative path would be lost.
std::string from_anywhere(const std::string& program) {
    const std::filesystem::path path(program);
    return path.has_parent_path() ? std::filesystem::absolute(path).lexically_normal().string()
                                  : program;
}

// Blanks divide the words, except inside double quotes or in the path of a file that exists.
std::vector<std::string> words_of_command(const std::string& line) {
    if (std::error_code ignored; std::filesystem::is_regular_file(line, ignored))
        return {from_anywhere(line)};
    std::vector<std::string> words;
    std::istringstream rest(line);
    for (std::string word; rest >> std::ws && !rest.eof(); words.push_back(word)) {
        if (!(rest >> std::quoted(word))) throw std::runtime_error("--command has an open quote");
    }
    if (words.empty()) throw std::runtime_error("--command names no program");
    words.front() = from_anywhere(words.front());
    return words;
}

// The files of a grammar, with the one that the user has named first.
std::vector<std::filesystem::path> grammar_files_of(const Arguments& arguments, const Spec& spec) {
    std::vector<std::filesystem::path> files = detail::files_read_by(spec);
    if (arguments.grammar.empty()) return files;
    std::erase(files, arguments.grammar);
    files.insert(files.begin(), arguments.grammar);
    return files;
}

detail::Punctuation punctuation_of_notation() {
    return {.line_comment = "#",
            .brackets = {{"(", ")"}, {"[", "]"}},
            .quotes = {{"'", "'"}, {"\"", "\""}}};
}

}  // namespace

int extension(const Arguments& arguments) {
    const bool has_grammar = arguments.own_spec != nullptr || !arguments.grammar.empty();
    if (arguments.grammar == "-")
        throw std::runtime_error("the server reads the GRAMMAR again, so it must be a file");
    if (has_grammar && arguments.suffixes.empty())
        throw std::runtime_error("say with --suffix how the language's files end, such as .jobs");

    detail::Extension made;
    made.suffixes = with_dots(arguments.suffixes.empty() ? std::vector<std::string>{".plyx"}
                                                         : arguments.suffixes);
    made.language = language_name(arguments.name.empty() ? made.suffixes.front() : arguments.name);
    if (arguments.server) {
        made.command = words_of_command(*arguments.server);
    } else {
        made.command = {from_anywhere(arguments.program), "lsp"};
        made.command.insert(made.command.end(), arguments.table_options.begin(),
                            arguments.table_options.end());
    }

    std::vector<std::filesystem::path> inputs;
    if (has_grammar) {
        const Spec spec = arguments.load_with_lexer();
        made.punctuation = detail::punctuation_of(spec.build_tree(arguments.build_options()),
                                                  arguments.limits.parse);
        inputs = grammar_files_of(arguments, spec);
        if (!arguments.server && arguments.own_spec == nullptr) made.grammar_files = inputs;
    } else if (!arguments.server || arguments.suffixes.empty()) {
        made.punctuation = punctuation_of_notation();
    }

    const std::vector<detail::OutputFile> files = detail::vscode_files(made, arguments.output);
    for (const detail::OutputFile& file : files) {
        // If this fails, writing the file says why.
        std::error_code ignored;
        std::filesystem::create_directories(file.path.parent_path(), ignored);
    }
    detail::write_outputs(files, inputs);
    return success;
}

}  // namespace plyx::command
