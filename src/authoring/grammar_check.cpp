#include "authoring/grammar_check.hpp"

#include <algorithm>
#include <utility>

#include "explain/explanations.hpp"
#include "explain/inspection.hpp"
#include "findings/conflict_wording.hpp"
#include "front/front.hpp"
#include "text/compose.hpp"
#include "text/utf8.hpp"

namespace plyx::detail::lsp {
namespace {

// The search for examples cannot be cancelled, so it gets less time than in `plyx check`.
constexpr ExampleOptions while_typing{.max_steps = 50'000};

void add_examples(const ParserBase& parser, std::vector<Diagnostic>& all) {
    for (const ExplainedGroup& group : explain_groups(parser, while_typing)) {
        std::string example =
            example_text(Built::of(parser)->grammar(), group, /*with_places=*/false);
        example.pop_back();
        all.emplace_back(group.warning).notes.push_back(std::move(example));
    }
}

std::vector<Diagnostic> problems_of(const MarkedFile& file, GrammarFiles& files,
                                    const BuildOptions& options) {
    const auto read_file = [&](const std::string& path) {
        return Source(path, std::string(files.text_at(path)->source().text()));
    };
    try {
        const Inspection found = inspect(load_file(file.text->source(), read_file), options);
        std::vector<Diagnostic> all = found.errors;
        all.insert(all.end(), found.parser.warnings().begin(), found.parser.warnings().end());
        // With `%expect` met, or the warnings allowed, the author wants to see no conflict.
        if (std::erase_if(all, is_about_conflicts) != 0 || !found.errors.empty())
            add_examples(found.parser, all);
        return all;
    } catch (const GrammarError& error) {
        return error.diagnostics();
    }
}

bool needs_includer(const Diagnostic& problem) {
    return problem.code == "undefined" || problem.code == "no-rules" ||
           problem.code == "unknown-state";
}

// The path in the `%include` that leads to `included`.
Span include_of(const MarkedFile* included, const MarkedFile& file, GrammarFiles& files) {
    for (const Part& part : file.parts) {
        if (part.role != Part::Role::path) continue;
        const MarkedFile* next = files.at(included_path(file, part));
        if (next != nullptr && std::ranges::count(files.with_included(*next), included) != 0)
            return part.span;
    }
    return {};
}

}  // namespace

std::vector<Diagnostic> check_grammar(const MarkedFile& file, GrammarFiles& files,
                                      const BuildOptions& options) {
    std::vector<Diagnostic> all = problems_of(file, files, options);
    if (std::ranges::any_of(all, needs_includer)) {
        const Files includers = files.includers_of(file, GrammarFiles::Reach::near);
        if (!includers.empty()) {
            const auto size = [&](const MarkedFile* one) {
                return files.with_included(*one).size();
            };
            all = problems_of(*std::ranges::max(includers, {}, size), files, options);
            std::erase_if(all, [&](const Diagnostic& one) { return files.at(one.file) != &file; });
        }
    }
    for (Diagnostic& problem : all) {
        const MarkedFile* home = files.at(problem.file);
        if (home == &file || home == nullptr) {
            problem = placed_in(*file.text, std::move(problem));
        } else {
            problem.span = include_of(home, file, files);
            problem.message = compose("{}:{}: {}", problem.file, problem.line, problem.message);
        }
    }
    return all;
}

Diagnostic placed_in(const Text& text, Diagnostic diagnostic) {
    const std::string_view all = text.source().text();
    if (diagnostic.line == 0 || diagnostic.line > text.line_of(all.size()) + 1) {
        diagnostic.span = {};
        return diagnostic;
    }
    Span rest = text.line(diagnostic.line - 1);
    for (std::size_t column = 1; column < diagnostic.column && rest.size() > 0; ++column)
        next_code_point(all, rest.begin);
    if (diagnostic.span.begin != rest.begin) diagnostic.span = rest;
    return diagnostic;
}

}  // namespace plyx::detail::lsp
