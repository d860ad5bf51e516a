// The subcommands of `plyx`. Each returns the exit status, or throws a plyx::Error.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "plyx/spec.hpp"
#include "tools/command/limits.hpp"

namespace plyx::command {

constexpr int success = 0;
constexpr int bad_input = 1;
constexpr int bad_call = 2;

// Reads a file, or standard input for "-".
Source read_input(const std::string& path, bool is_verbatim = false);
// Returns the text of the `.plyx` file, and prints the warnings of the conversion.
std::string converted(const std::optional<Source>& scanner, const std::optional<Source>& parser,
                      bool ignores_case = false);

struct Arguments {
    std::string program = "plyx";
    // `plyx::run_command` gives a Spec in place of the GRAMMAR, and may give a server too.
    const Spec* own_spec = nullptr;
    std::function<int()> own_server;

    std::string grammar;
    std::vector<std::string> inputs;
    std::optional<Algorithm> algorithm;
    std::string start;
    bool no_cache = false;
    bool json = false;
    bool dot = false;
    bool quiet = false;
    bool raw = false;
    bool trivia = false;
    bool repair = false;
    bool names = false;
    bool verbatim = false;
    bool examples = false;
    bool clear = false;
    bool update = false;
    bool ignores_case = false;
    std::string output;
    std::string name;
    std::string ast;
    std::string depfile;
    std::vector<std::string> suffixes;
    std::optional<std::string> server;
    Limits limits;
    std::vector<std::string> table_options;  // `--algorithm`, `--start` and `--limit`, as written

    // Reads GRAMMAR. A flex file is converted to the notation of plyx first.
    Source read_grammar() const;
    // Loads the grammar, with `--algorithm` and `--start` in place of its own choices.
    Spec load() const;
    Spec load(const Source& source) const;
    // Also refuses a Bison file, which has no lexer to read an input with.
    Spec load_with_lexer() const;
    BuildOptions build_options() const {
        return {.cache = !no_cache, .raw_tree = raw, .limits = limits.build, .trivia = trivia};
    }
};

int lex(const Arguments& arguments);
int parse(const Arguments& arguments);
int check(const Arguments& arguments);
int generate(const Arguments& arguments);
int report(const Arguments& arguments);
int convert(const Arguments& arguments);
int cache(const Arguments& arguments);
int test(const Arguments& arguments);
int lsp(const Arguments& arguments);
int extension(const Arguments& arguments);

void print_diagnostics(const std::vector<Diagnostic>& diagnostics);

}  // namespace plyx::command
