#include "tools/authoring/grammar_check.hpp"

#include <algorithm>
#include <utility>

#include "api/front.hpp"
#include "compiler/counterexamples/explanations.hpp"
#include "compiler/counterexamples/inspection.hpp"
#include "frontend/warnings/conflict_wording.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail::lsp {
namespace {

// The search for examples cannot be cancelled, so it gets fewer steps than in `plyx check`.
constexpr ExampleOptions while_typing{.max_steps = 50'000};

void add_examples(const ParserBase& parser, std::vector<Diagnostic>& all) {
    for (const ExplainedGroup& group : explain_groups(parser, while_typing)) {
        std::string example =
            example_text(CompiledGrammar::of(parser)->grammar(), group, /*with_places=*/false);
        example.pop_back();
        all.emplace_back(group.warning).notes.push_back(std::move(example));
    }
}

std::vector<Diagnostic> problems_of(const FileIndex& file, GrammarFiles& files,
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

// Returns the span of the path in that `%include` of `file` which leads to `included`.
Span include_of(const FileIndex* included, const FileIndex& file, GrammarFiles& files) {
    for (const Part& part : file.parts) {
        if (part.role != Part::Role::path) continue;
        const FileIndex* next = files.at(included_path(file, part));
        if (next != nullptr && std::ranges::count(files.with_included(*next), included) != 0)
            return part.span;
    }
    return {};
}

}  // namespace

std::vector<Diagnostic> check_grammar(const FileIndex& file, GrammarFiles& files,
                                      const BuildOptions& options) {
    std::vector<Diagnostic> all = problems_of(file, files, options);
    if (std::ranges::any_of(all, needs_includer)) {
        Files includers = files.includers_of(file, GrammarFiles::Reach::near);
        if (includers.empty()) includers = files.includers_of(file, GrammarFiles::Reach::workspace);
        if (!includers.empty()) {
            const auto size = [&](const FileIndex* one) {
                return files.with_included(*one).size();
            };
            all = problems_of(*std::ranges::max(includers, {}, size), files, options);
            std::erase_if(all, [&](const Diagnostic& one) { return files.at(one.file) != &file; });
        }
    }
    for (Diagnostic& problem : all) {
        const FileIndex* home = files.at(problem.file);
        if (home == &file || home == nullptr) {
            problem.span = file.text->span_at(problem.line, problem.column, problem.span);
        } else {
            problem.span = include_of(home, file, files);
            problem.message = compose("{}:{}: {}", problem.file, problem.line, problem.message);
        }
        problem.file = file.text->source().name();
    }
    return all;
}

}  // namespace plyx::detail::lsp
