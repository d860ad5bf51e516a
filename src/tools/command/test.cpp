// `plyx test`: inputs, each against the tree or the errors that a file of cases expects.
#include <iostream>
#include <sstream>
#include <utility>

#include "api/compiled_grammar.hpp"
#include "compiler/codegen/output_file.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"
#include "tools/command/commands.hpp"
#include "tools/corpus/case_file.hpp"
#include "tools/corpus/coverage.hpp"
#include "tools/corpus/line_diff.hpp"
#include "tools/corpus/printed_outcome.hpp"

namespace plyx::command {
namespace {

using detail::Case;
using detail::compose;
using detail::counted;

// A case that gives other lines than it expects.
struct Difference {
    std::size_t index;  // of the case in its file
    std::vector<std::string> lines;
};

struct CaseFile {
    explicit CaseFile(const std::string& path)
        : source(Source::read(path, verbatim)), cases(detail::read_cases(source)) {}

    // The file's text, with each case expecting what it gives now.
    std::string updated_text() const {
        std::string text;
        std::size_t copied = 0;
        for (const auto& [index, lines] : differences) {
            const Span old = cases[index].outcome;
            text += source.text({std::exchange(copied, old.end), old.begin});
            text += detail::written_outcome(cases[index], lines);
        }
        return text.append(source.text().substr(copied));
    }

    Source source;
    std::vector<Case> cases;
    std::vector<Difference> differences;
};

class CaseRunner {
public:
    explicit CaseRunner(const Arguments& arguments)
        : arguments_(arguments),
          parser_(arguments.load_with_lexer().build_tree(arguments.build_options())),
          options_(arguments.limits.parse) {
        options_.repair = arguments.repair;
    }

    // Finds the file's differences.
    void run(CaseFile& file) {
        for (std::size_t i = 0; i < file.cases.size(); ++i) {
            const Case& one = file.cases[i];
            std::vector<std::string> lines = outcome_of(Source(detail::case_input_name, one.input));
            if (lines == one.expected) continue;
            if (arguments_.update) refuse_to_lose_text(file.source, one);
            file.differences.push_back({i, std::move(lines)});
        }
        count_ += file.cases.size();
        differing_ += file.differences.size();
    }

    // Prints the file's differences and, under `--update`, writes them into it.
    void settle(const CaseFile& file) const {
        if (arguments_.update && !file.differences.empty())
            detail::replace_output(file.source.name(), file.updated_text());
        for (const auto& [index, lines] : file.differences)
            print_difference(file.source, file.cases[index], lines);
    }

    int finish() const {
        const detail::Grammar& grammar = detail::CompiledGrammar::of(parser_)->grammar();
        const std::vector<const detail::Rule*> missed = coverage_.missed();
        for (const detail::Rule* rule : missed) {
            print_line(compose("{}: no case reaches `{}`", rule->place.file_and_line(),
                               written_rule(grammar, *rule)));
        }
        const std::size_t alternatives = coverage_.alternative_count();
        print_line(compose("{}, {} {}; {} of {} reached", counted(count_, "case"), differing_,
                           arguments_.update ? "updated" : "failed", alternatives - missed.size(),
                           counted(alternatives, "alternative")));
        return differing_ == 0 || arguments_.update ? success : bad_input;
    }

private:
    static void print_line(std::string_view line) { std::cout << detail::printable(line) << '\n'; }

    void refuse_to_lose_text(const Source& file, const Case& one) const {
        const auto line = first_handwritten_line(one, detail::CompiledGrammar::of(parser_)->names);
        if (!line) return;
        const std::string_view text = (*one.expected)[*line];
        std::string advice =
            text.starts_with('=') ? "a case begins with three or more `=`, a blank and its title"
            : text[text.find_first_not_of(' ')] == '#'
                ? "a comment can stand before the first case, or be part of a title"
                : compose(
                      "if the line `{}` belongs to the input, open the case with more `=`, "
                      "and divide it with as many `-`",
                      one.divider);
        detail::refuse_cases(
            file, one.expected_spans[*line],
            "--update would delete this line, which plyx did not write, so no file is changed",
            {std::move(advice), "if the line is not needed, delete it yourself"});
    }

    // Returns the lines that `plyx parse` would print.
    std::vector<std::string> outcome_of(const Source& input) {
        std::ostringstream text;
        const Result<Tree> result = parser_.try_parse(input, options_);
        for (const Diagnostic& error : result.diagnostics()) text << error;
        try {
            if (result.has_value())
                result.value().print(text, Tree::Format::text, arguments_.limits.max_repeats);
        } catch (const ParseError& too_large) {
            text << too_large.what();
        }
        coverage_.add(input, options_);
        return detail::lines_to_compare(text.str());
    }

    void print_difference(const Source& file, const Case& one,
                          const std::vector<std::string>& lines) const {
        const char* const verdict = arguments_.update ? "updated"
                                    : one.expected    ? "failed"
                                                      : "expects nothing yet, so use --update";
        print_line(compose("{}:{}: {}: {}", file.name(), one.line, verdict, one.title));
        const auto expected = one.expected.value_or(std::vector<std::string>());
        for (const std::string& line : detail::line_diff(expected, lines)) print_line("  " + line);
    }

    const Arguments& arguments_;
    Parser<Tree> parser_;
    Options options_;
    detail::Coverage coverage_{parser_};
    std::size_t count_ = 0;
    std::size_t differing_ = 0;
};

}  // namespace

int test(const Arguments& arguments) {
    CaseRunner runner(arguments);
    // No file is written until all have been run, so that a mistake in one updates none.
    std::vector<CaseFile> files(arguments.inputs.begin(), arguments.inputs.end());
    for (CaseFile& file : files) runner.run(file);
    for (const CaseFile& file : files) runner.settle(file);
    return runner.finish();
}

}  // namespace plyx::command
