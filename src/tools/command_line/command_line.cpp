#include "tools/command_line/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <iostream>
#include <span>
#include <utility>

#include "plyx/command.hpp"
#include "support/text/wording.hpp"
#include "tools/command/commands.hpp"

namespace plyx::command {
namespace {

using Run = int (*)(const Arguments&);

// CLI11 reads `[a,b]` and `{}` as lists and `++` as a command's end, and after `--` takes no second
// INPUT. But any of these may name a file, so they pass through it behind this character.
constexpr char guard = '\x01';

// Last first, as CLI11 takes them.
std::vector<std::string> guarded(std::span<char*> words) {
    std::vector<std::string> all;
    bool options_ended = false;
    for (const std::string_view word : words) {
        if (word == "--" && !std::exchange(options_ended, true)) continue;
        const bool needs_guard = options_ended || word == "++" || word.starts_with('[') ||
                                 word.starts_with('{') || word.starts_with(guard);
        all.push_back(std::string(needs_guard ? 1 : 0, guard).append(word));
    }
    std::ranges::reverse(all);
    return all;
}

std::string unguarded(std::string word) {
    return word.starts_with(guard) ? word.substr(1) : std::move(word);
}

std::string name_of_program(const Arguments& arguments) {
    return std::filesystem::path(arguments.program).filename().string();
}

class CommandLine {
public:
    explicit CommandLine(Arguments given) : arguments_(std::move(given)) {
        app_.name(name_of_program(arguments_));
        app_.set_version_flag("--version", "plyx " PLYX_VERSION);
        if (!takes_grammar()) app_.description("Tools for the language of " + app_.get_name());
        app_.require_subcommand(1);
        app_.footer(
            "The exit status is 0 for success, 1 for errors in an INPUT, and 2 for a wrong call,\n"
            "an unreadable file or an invalid GRAMMAR.");

        CLI::App& lexing = with_tables(add("lex", "Print the tokens of an input", lex));
        lexing.add_option_function<std::string>(
            "INPUT", [this](const std::string& path) { arguments_.inputs = {path}; },
            "A file; - or none is standard input");
        lexing.add_flag("--json", arguments_.json, "Print JSON Lines");
        lexing.add_flag("--verbatim", arguments_.verbatim, "Keep a BOM and CRLF in the input");

        CLI::App& parsing = with_tables(add("parse", "Print the tree of each input", parse));
        parsing.add_option("INPUT", arguments_.inputs, "Files; - or none is standard input");
        CLI::Option* json =
            parsing.add_flag("--json", arguments_.json, "Print a line of JSON for each input");
        CLI::Option* dot =
            parsing.add_flag("--dot", arguments_.dot, "Print DOT, for Graphviz")->excludes(json);
        parsing.add_flag("--quiet", arguments_.quiet, "Print only errors")
            ->excludes(json)
            ->excludes(dot);
        parsing.add_flag("--verbatim", arguments_.verbatim, "Keep a BOM and CRLF in the input");
        parsing.add_flag("--raw", arguments_.raw, "Make a node of every reduction");
        parsing.add_flag("--trivia", arguments_.trivia,
                         "Keep dropped text, so that the leaves spell the input");
        parsing.add_flag("--repair", arguments_.repair,
                         "Mend errors by inserting and deleting tokens");
        parsing.add_flag("--names", arguments_.names, "Print where each used name is defined")
            ->excludes(json)
            ->excludes(dot);

        CLI::App& checking =
            with_tables(add("check", "Print a grammar's counts, warnings and conflicts", check));
        checking.add_flag("--json", arguments_.json, "Print one JSON object");
        checking.add_flag("--examples", arguments_.examples, "Show an example of each conflict");

        CLI::App& testing = with_tables(add("test", "Run files of test cases", test));
        testing.add_option("FILE", arguments_.inputs, "Inputs, each with its tree or its errors")
            ->required();
        testing.add_flag("--update", arguments_.update, "Make each case expect what it gives now");
        testing.add_flag("--raw", arguments_.raw, "Make a node of every reduction");
        testing.add_flag("--repair", arguments_.repair,
                         "Mend errors by inserting and deleting tokens");

        CLI::App& serving = add("lsp", "Be a language server, on standard input and output", lsp);
        with_server_tables(serving);
        // The protocol recommends these two, and VS Code's client passes them. Neither has to do
        // anything: the server's input ends when its client does.
        serving.add_flag("--stdio")->description("Use standard input and output, as by default");
        serving.add_option("--clientProcessId")->description("Ignored")->type_name("N");

        CLI::App& extending = add("extension", "Write an extension for VS Code", extension);
        with_server_tables(extending);
        extending.add_option("--suffix", arguments_.suffixes, "How the language's files end")
            ->allow_extra_args(false);
        extending.add_option("-o,--output", arguments_.output, "The folder to write")->required();
        extending.add_option("--name", arguments_.name,
                             "The language's name; by default its first suffix");
        extending.add_option_function<std::string>(
            "--command", [this](const std::string& line) { arguments_.server = line; },
            "A server of your own, with its arguments");

        CLI::App& generating =
            with_tables(add("generate", "Write a grammar's tables as C++", generate));
        generating
            .add_option("-o,--output", arguments_.output, "FILE.cpp; FILE.hpp is written beside it")
            ->required();
        generating.add_option("--name", arguments_.name,
                              "The function that returns the tables; by default FILE");
        generating.add_option("--ast", arguments_.ast,
                              "Also write the classes of a typed tree, in this namespace");
        generating.add_option("--depfile", arguments_.depfile,
                              "Also write a rule for Make that names the files read");

        CLI::App& reporting = with_tables(add("report", "Write a report on a grammar", report));
        reporting.add_option("-o,--output", arguments_.output, "FILE.html, FILE.txt or FILE.dot")
            ->required();

        CLI::App& converting =
            add("convert", "Print a grammar of flex, Bison or ANTLR as a .plyx file", convert);
        converting
            .add_option("FILE", arguments_.grammar, "A flex .l, a Bison .y or an ANTLR .g4 file")
            ->required();
        converting.add_option_function<std::string>(
            "PARSER", [this](const std::string& path) { arguments_.inputs = {path}; },
            "The scanner's Bison file, or the parser of an ANTLR lexer");
        converting.add_option("--start", arguments_.start, "The start rule of an ANTLR grammar");
        converting.add_flag("-i,--case-insensitive", arguments_.ignores_case,
                            "Read the scanner as `flex -i` does");

        add("cache", "Show the cache's directory and size", cache)
            .add_flag("--clear", arguments_.clear, "Remove the cached tables");

        for (CLI::App* command : app_.get_subcommands({})) {
            if (!takes_grammar() && !is_command(command->get_name())) {
                app_.remove_subcommand(command);
                continue;
            }
            for (CLI::Option* option : command->get_options()) option->transform(unguarded);
        }
        app_.failure_message([](const CLI::App* app, const CLI::Error& error) {
            std::string message = CLI::FailureMessage::simple(app, error);
            std::erase(message, guard);
            return message;
        });
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(guarded(std::span(argv, argv + argc).subspan(std::min(argc, 1))));
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? success : bad_call;
        }
        return chosen_(arguments_);
    }

private:
    bool takes_grammar() const { return arguments_.own_spec == nullptr; }

    CLI::App& add(const char* name, const char* description, Run command) {
        return *app_.add_subcommand(name, description)->callback([this, command] {
            chosen_ = command;
        });
    }

    // For the commands that build a grammar's tables.
    CLI::App& with_tables(CLI::App& command) {
        if (takes_grammar()) {
            command
                .add_option("GRAMMAR", arguments_.grammar,
                            "A .plyx, ANTLR .g4, Bison .y or flex .l file; - is standard input")
                ->required();
        }
        const auto set_algorithm = [this](const std::string& name) {
            arguments_.algorithm = name == "lalr"   ? Algorithm::lalr
                                   : name == "ielr" ? Algorithm::ielr
                                                    : Algorithm::glr;
            arguments_.table_options.push_back("--algorithm=" + name);
        };
        command
            .add_option_function<std::string>("--algorithm", set_algorithm,
                                              "In place of the grammar's own")
            ->check(CLI::IsMember({"lalr", "ielr", "glr"}));
        const auto set_start = [this](const std::string& name) {
            arguments_.start = name;
            arguments_.table_options.push_back("--start=" + name);
        };
        command.add_option_function<std::string>("--start", set_start, "The start symbol");
        command.add_flag("--no-cache", arguments_.no_cache, "Neither read nor write cached tables");
        const auto set_limits = [this](const std::vector<std::string>& assignments) {
            for (const std::string& assignment : assignments) {
                arguments_.limits.set(assignment);
                arguments_.table_options.push_back("--limit=" + assignment);
            }
        };
        command
            .add_option_function<std::vector<std::string>>(
                "--limit", set_limits, "Set " + detail::join_words(limit_names(), "or"))
            ->type_name("NAME=N")
            ->allow_extra_args(false);
        return command;
    }

    // A program's own server builds its own tables, so no option could change them.
    void with_server_tables(CLI::App& command) {
        if (!arguments_.own_server) with_tables(command);
        if (!takes_grammar()) return;
        command.get_option("GRAMMAR")->required(false)->description(
            "The language to serve; with none, that of .plyx files");
    }

    CLI::App app_{"A lexer and parser generator in the style of PLY", "plyx"};
    Arguments arguments_;
    Run chosen_ = nullptr;
};

int run_reporting_errors(const Arguments& given, int argc, char** argv) {
    const std::string prefix = name_of_program(given) + ": error: ";
    try {
        const int status = CommandLine(given).run(argc, argv);
        if (std::cout.flush()) return status;
        std::cerr << prefix << "cannot write to standard output\n";
    } catch (const Error& error) {
        print_diagnostics(error.diagnostics());
    } catch (const std::bad_alloc&) {
        std::cerr << prefix << "out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << prefix << error.what() << '\n';
    }
    return bad_call;
}

}  // namespace

int run_plyx(int argc, char** argv) {
    return run_reporting_errors({}, argc, argv);
}

}  // namespace plyx::command

namespace plyx {

int run_command(const Spec& spec, int argc, char** argv, const CommandOptions& options) {
    command::Arguments given;
    if (argc > 0) given.program = argv[0];
    given.own_spec = &spec;
    given.own_server = options.lsp;
    given.limits.parse.env = options.env;
    return command::run_reporting_errors(given, argc, argv);
}

bool is_command(std::string_view word) {
    constexpr std::string_view names[] = {"lex",    "parse", "check",    "test",
                                          "report", "lsp",   "extension"};
    return std::ranges::count(names, word) != 0;
}

}  // namespace plyx
