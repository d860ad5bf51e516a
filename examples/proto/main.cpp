// proto check [-I FOLDER]... FILE...
// proto format FILE...
// proto lsp [-I FOLDER]...
//
// A checker, a formatter and a language server for Protocol Buffers, on the typed tree of
// proto.plyx. The exit status is 1 if a file has errors, and 2 after a wrong call or if a file
// cannot be read.
#include <algorithm>
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include "checker.hpp"
#include "formatter.hpp"
#include "server.hpp"

namespace {

std::optional<plyx::Source> read_if_present(const std::string& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return {};
    return plyx::Source::read(path);
}

int run(const std::string& command, const std::string& path,
        const std::vector<std::filesystem::path>& folders) {
    try {
        // With `repair`, one run finds all the errors of syntax.
        const proto::Ast ast = proto::parser().parse(plyx::Source::read(path), {.repair = true});
        if (command == "format") {
            std::cout << format(ast);
            return std::cout.flush() ? 0 : 2;
        }
        const std::vector<plyx::Diagnostic> errors = analyze(ast, folders, read_if_present).errors;
        for (const plyx::Diagnostic& error : errors) std::cerr << error;
        return errors.empty() ? 0 : 1;
    } catch (const plyx::ParseError& error) {
        std::cerr << error.what() << '\n';
        return 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::string command = argc > 1 ? argv[1] : "";
    std::vector<std::filesystem::path> folders;
    std::vector<std::string> paths;
    for (int i = 2; i < argc; ++i) {
        const std::string argument = argv[i];
        if (!argument.starts_with("-I")) {
            paths.push_back(argument);
        } else if (argument.size() > 2 || i + 1 < argc) {
            folders.emplace_back(argument.size() > 2 ? argument.substr(2) : argv[++i]);
        }
    }
    if (folders.empty()) folders.emplace_back(".");
    if (command == "lsp") return serve(folders);
    if ((command != "check" && command != "format") || paths.empty()) {
        std::cerr << "usage: proto check [-I FOLDER]... FILE...\n"
                     "       proto format FILE...\n"
                     "       proto lsp [-I FOLDER]...\n";
        return 2;
    }

    int status = 0;
    for (const std::string& path : paths) status = std::max(status, run(command, path, folders));
    return status;
}
