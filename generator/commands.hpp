// The subcommands of `plyx`. Each returns the exit status, or throws a plyx::Error.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "limits.hpp"
#include "plyx/spec.hpp"

namespace plyx::command {

constexpr int success = 0;
constexpr int bad_input = 1;
constexpr int bad_call = 2;

// A file, or standard input for "-".
Source read_input(const std::string& path, bool is_verbatim = false);
// Prints the warnings of the conversion.
std::string converted(const std::optional<Source>& scanner, const std::optional<Source>& parser);

struct Arguments {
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
    bool verbatim = false;
    bool examples = false;
    bool clear = false;
    bool update = false;
    std::string output;
    std::string name;
    std::string depfile;
    Limits limits;

    // A flex file comes converted.
    Source read_grammar() const;
    // The grammar, with the choices of the command line in place of its own.
    Spec load() const { return load(read_grammar()); }
    Spec load(const Source& source) const;
    // For a command that reads inputs.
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

void print_diagnostics(const std::vector<Diagnostic>& diagnostics);

}  // namespace plyx::command
