// `plyx report`: a grammar's report, in the form that the file's name asks for.
#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>
#include <string_view>

#include "compiler/codegen/output_file.hpp"
#include "compiler/report/subject.hpp"
#include "support/text/escape.hpp"
#include "tools/command/commands.hpp"

namespace plyx::command {
namespace {

ReportFormat format_of(const std::filesystem::path& file) {
    if (file.extension() == ".html") return ReportFormat::html;
    if (file.extension() == ".txt") return ReportFormat::text;
    if (file.extension() == ".dot") return ReportFormat::dot;
    throw std::runtime_error(fmt::format("the report's name must end in .html, .txt or .dot: {}",
                                         detail::printable(file.string())));
}

// Whether plyx wrote this text as a report, which shows in how each of the three forms begins.
bool is_report(std::string_view text) {
    const std::string_view head = text.substr(0, 2000);
    const std::string_view first_line = head.substr(0, head.find('\n'));
    return head.find(": grammar report</title>") != std::string_view::npos ||
           head.starts_with("digraph automaton {\n  rankdir=LR;\n") ||
           first_line.find(" shift/reduce and ") != std::string_view::npos;
}

}  // namespace

int report(const Arguments& arguments) {
    const ReportFormat format = format_of(arguments.output);
    const Spec spec = arguments.load();
    const detail::ReportSubject subject(spec, arguments.build_options());
    const detail::OutputFile output{arguments.output,
                                    subject.report(format, arguments.limits.examples), is_report};
    detail::write_outputs({&output, 1}, detail::files_read_by(spec));
    subject.inspection.throw_errors();
    return success;
}

}  // namespace plyx::command
