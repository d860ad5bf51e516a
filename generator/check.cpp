// `plyx check`: a grammar's counts, warnings and conflicts.
#include <fmt/format.h>

#include <iostream>

#include "api/built.hpp"
#include "check_json.hpp"
#include "commands.hpp"
#include "crlf.hpp"
#include "explain/inspection.hpp"
#include "findings/conflict_wording.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::command {
namespace {

void print_summary(const ParserBase& parser) {
    using detail::counted;
    const detail::Built& built = *detail::Built::of(parser);
    const detail::ParserTables& tables = built.tables.parser;
    for (const auto& [id, reason] : built.tables.lexer.backtracking) {
        const detail::TokenRule& rule = built.lexicon().rules[id];
        std::cout << detail::printable(fmt::format("{}: {} runs on Boost.Regex, because it has {}",
                                                   rule.place.file_and_line(), rule.name, reason))
                  << '\n';
    }
    std::cout << fmt::format("{}, {}, {} shift/reduce and {} reduce/reduce conflicts; tables {}\n",
                             counted(built.grammar().rules.size(), "rule"),
                             counted(tables.state_count(), "state"), tables.shift_reduce_count(),
                             tables.reduce_reduce_count(),
                             built.origin == Origin::cache ? "from the cache" : "built");
}

void check_as_text(const Arguments& arguments) {
    const Spec spec = arguments.load();
    const detail::Inspection found = detail::inspect(spec, arguments.build_options());
    if (found.errors.empty()) {
        std::vector<Diagnostic> warnings = warnings_with_crlf(found.parser, spec);
        // The examples repeat these.
        if (arguments.examples) std::erase_if(warnings, detail::is_about_conflicts);
        print_diagnostics(warnings);
    }
    if (arguments.examples)
        std::cout << conflict_examples(found.parser, arguments.limits.examples) << std::flush;
    found.throw_errors();
    print_summary(found.parser);
}

void check_as_json(const Arguments& arguments) {
    std::optional<Source> source;
    try {
        source = arguments.read_grammar();
        const Spec spec = arguments.load(*source);
        const detail::Inspection found = detail::inspect(spec, arguments.build_options());
        found.throw_errors();
        std::cout << check_json(
            found.parser, warnings_with_crlf(found.parser, spec), *source,
            arguments.examples ? std::optional(arguments.limits.examples) : std::nullopt);
    } catch (const Error& error) {
        std::cout << errors_json(error.diagnostics(), source);
        throw;
    }
}

}  // namespace

int check(const Arguments& arguments) {
    (arguments.json ? check_as_json : check_as_text)(arguments);
    return success;
}

}  // namespace plyx::command
