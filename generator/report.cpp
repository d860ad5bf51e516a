// `plyx report`: a grammar's report, in the form that the file's name asks for.
#include "plyx/report.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>

#include "commands.hpp"
#include "text/escape.hpp"
#include "text/file.hpp"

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
    const std::string text = plyx::report(arguments.load(), format, arguments.build_options());
    detail::write_output(arguments.output, text);
    return success;
}

}  // namespace plyx::command
