// `plyx test`: inputs, each against the tree or the errors that a file of cases expects.
#include <iostream>
#include <sstream>
#include <utility>

#include "api/built.hpp"
#include "cases/case_file.hpp"
#include "cases/coverage.hpp"
#include "cases/line_diff.hpp"
#include "commands.hpp"
#include "emit/output_file.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::command {
namespace {

using detail::Case;
using detail::compose;
using detail::counted;

struct CaseFile {
    explicit CaseFile(const std::string& path)
        : source(Source::read(path, verbatim)), cases(detail::read_cases(source)) {}

    Source source;
    std::vector<Case> cases;
};

class CaseRunner {
public:
    explicit CaseRunner(const Arguments& arguments)
        : arguments_(arguments),
          parser_(arguments.load_with_lexer().build_tree(arguments.build_options())),
          options_(arguments.limits.parse) {
        options_.repair = arguments.repair;
    }

    void run(const CaseFile& file) {
        std::string updated;
        std::size_t copied = 0;
        for (const Case& one : file.cases) {
            const std::vector<std::string> lines = outcome_of(Source("input", one.input));
            ++count_;
            if (lines == one.expected) continue;
            ++differing_;
            print_difference(file.source, one, lines);
            updated +=
                file.source.text({std::exchange(copied, one.outcome.end), one.outcome.begin});
            updated += detail::written_outcome(one, lines);
        }
        if (!arguments_.update || copied == 0) return;
        detail::write_output(file.source.name(), updated.append(file.source.text().substr(copied)));
    }

    int finish() const {
        const detail::Grammar& grammar = detail::Built::of(parser_)->grammar();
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

    // What `plyx parse` would print.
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
    // All are read first, so that a mistake in one updates none.
    const std::vector<CaseFile> files(arguments.inputs.begin(), arguments.inputs.end());
    for (const CaseFile& file : files) runner.run(file);
    return runner.finish();
}

}  // namespace plyx::command
