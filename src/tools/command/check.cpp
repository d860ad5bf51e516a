// `plyx check`: a grammar's counts, warnings and conflicts.
#include <fmt/format.h>

#include <iostream>

#include "api/compiled_grammar.hpp"
#include "compiler/counterexamples/inspection.hpp"
#include "frontend/warnings/conflict_wording.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"
#include "tools/command/check_json.hpp"
#include "tools/command/commands.hpp"
#include "tools/command/file_warnings.hpp"

namespace plyx::command {
namespace {

void print_summary(const ParserBase& parser) {
    using detail::counted;
    const detail::CompiledGrammar& compiled = *detail::CompiledGrammar::of(parser);
    const detail::ParserTables& tables = compiled.tables.parser;
    for (const auto& [id, reason] : compiled.tables.lexer.boost_rules) {
        const detail::TokenRule& rule = compiled.lexicon().rules[id];
        std::cout << detail::printable(fmt::format("{}: {} runs on Boost.Regex, because it has {}",
                                                   rule.place.file_and_line(), rule.name, reason))
                  << '\n';
    }
    std::cout << fmt::format("{}, {}, {} shift/reduce and {} reduce/reduce conflicts; tables {}\n",
                             counted(compiled.grammar().rules.size(), "rule"),
                             counted(tables.state_count(), "state"), tables.shift_reduce_count(),
                             tables.reduce_reduce_count(),
                             compiled.origin == Origin::cache ? "from the cache" : "built");
}

void check_as_text(const Arguments& arguments) {
    const Spec spec = arguments.load();
    const detail::Inspection found = detail::inspect(spec, arguments.build_options());
    if (found.errors.empty()) {
        std::vector<Diagnostic> warnings = all_warnings(found.parser, spec);
        // The examples say all that the warnings about conflicts do.
        if (arguments.examples) std::erase_if(warnings, detail::is_about_conflicts);
        print_diagnostics(warnings);
    }
    if (arguments.examples)
        std::cout << conflict_examples(found.parser, arguments.limits.examples) << std::flush;
    found.throw_errors();
    print_summary(found.parser);
}

// The grammar files that a program has loaded. They may be embedded in it, and so not on the disk.
std::vector<Source> files_in(const Spec& spec) {
    using Kind = detail::Registration::Kind;
    std::vector<Source> files;
    for (const detail::Registration& entry : detail::SpecData::of(spec).log) {
        if (entry.kind == Kind::file || entry.kind == Kind::included_file)
            files.emplace_back(entry.text.file(), std::string(entry.text.text()));
    }
    return files;
}

void check_as_json(const Arguments& arguments) {
    std::vector<Source> sources;
    try {
        const bool is_own = arguments.own_spec != nullptr;
        sources = is_own ? files_in(*arguments.own_spec) : std::vector{arguments.read_grammar()};
        const Spec spec = is_own ? arguments.load() : arguments.load(sources.front());
        const detail::Inspection found = detail::inspect(spec, arguments.build_options());
        found.throw_errors();
        print_check_json(
            std::cout, found.parser, all_warnings(found.parser, spec), sources,
            arguments.examples ? std::optional(arguments.limits.examples) : std::nullopt);
    } catch (const Error& error) {
        print_errors_json(std::cout, error.diagnostics(), sources);
        throw;
    }
}

}  // namespace

int check(const Arguments& arguments) {
    (arguments.json ? check_as_json : check_as_text)(arguments);
    return success;
}

}  // namespace plyx::command
