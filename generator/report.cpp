// `plyx report`: a grammar's report, in the form that the file's name asks for.
#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>

#include "commands.hpp"
#include "emit/output_file.hpp"
#include "report/subject.hpp"
#include "text/escape.hpp"

namespace plyx::command {
namespace {

ReportFormat format_of(const std::filesystem::path& file) {
    if (file.extension() == ".html") return ReportFormat::html;
    if (file.extension() == ".txt") return ReportFormat::text;
    if (file.extension() == ".dot") return ReportFormat::dot;
    throw std::runtime_error(fmt::format("the report's name must end in .html, .txt or .dot: {}",
                                         detail::printable(file.string())));
}

}  // namespace

int report(const Arguments& arguments) {
    const ReportFormat format = format_of(arguments.output);
    const Spec spec = arguments.load();
    const detail::ReportSubject subject(spec, arguments.build_options());
    detail::write_output(arguments.output, subject.report(format, arguments.limits.examples));
    subject.inspection.throw_errors();
    return success;
}

}  // namespace plyx::command
