#include "frontend/syntax/antlr_file.hpp"

#include <utility>

#include "frontend/antlr/conversion.hpp"
#include "frontend/syntax/notation.hpp"

namespace plyx::detail {
namespace {

antlr::ReadBeside reading_through(IncludedFiles& files) {
    return [&files](const Word& name) {
        std::optional<Source> found;
        files.open(name, [&](const Source& source) { found = source; });
        return found.value();
    };
}

}  // namespace

std::string convert_antlr_file(const Source& source, const std::optional<Source>& other_half,
                               std::string_view start, IncludedFiles& files,
                               Diagnostics& warnings) {
    AntlrSources sources{
        .grammar = with_line_feeds(source), .read_beside = reading_through(files), .start = start};
    if (other_half) sources.other_half = with_line_feeds(*other_half);
    ConvertedAntlr converted = convert_antlr(sources);
    for (const auto& [place, message, may_change_parse] : converted.omissions) {
        Diagnostic& warning = warnings.warning(place, "untranslated", message);
        if (may_change_parse)
            warning.notes.emplace_back(
                "the grammar does not build until its `%todo` line is deleted");
    }
    return std::move(converted.text);
}

Definition read_antlr_file(const Source& source, IncludedFiles& files) {
    const ConvertedAntlr converted = convert_antlr({source, reading_through(files)});
    Diagnostics problems;
    for (const auto& [place, message, may_change_parse] : converted.omissions) {
        if (!may_change_parse) {
            problems.warning(place, "untranslated", message);
            continue;
        }
        problems.error(place, "todo", message)
            .notes.emplace_back(
                "to go without it, `plyx convert` the grammar and delete its `%todo` line");
    }
    problems.throw_errors();
    Definition definition =
        read_plyx_file({source.name() + " (converted)", converted.text}, files, problems);
    problems.throw_errors();
    definition.file_warnings = problems.all();
    return definition;
}

}  // namespace plyx::detail
