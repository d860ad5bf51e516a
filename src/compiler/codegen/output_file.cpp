#include "compiler/codegen/output_file.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "api/spec_data.hpp"
#include "plyx/diagnostic.hpp"
#include "support/platform/writing.hpp"

namespace plyx::detail {
namespace {

[[noreturn]] void refuse_output(const std::filesystem::path& path, std::string message) {
    throw FileError({{.code = "file", .message = std::move(message), .file = path.string()}});
}

// Two paths name one file if links join them. Outputs that do not exist yet are compared by name.
bool are_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code error;
    if (std::filesystem::equivalent(a, b, error)) return true;
    const auto resolved = [&](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
    };
    const std::filesystem::path first = resolved(a);
    return !error && first == resolved(b);
}

// Writing to a pipe or a device loses nothing, so they count as empty, as a missing file does.
std::string old_text_of(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return "";
    return std::string(Source::read(path.string()).text());
}

}  // namespace

std::vector<std::filesystem::path> files_read_by(const Spec& spec) {
    std::vector<std::filesystem::path> files;
    for (const Registration& entry : SpecData::of(spec).log) {
        const bool is_file = entry.kind == Registration::Kind::file ||
                             entry.kind == Registration::Kind::included_file;
        // The name of a Source need not be that of a file.
        std::error_code ignored;
        if (is_file && std::filesystem::is_regular_file(entry.text.file(), ignored))
            files.emplace_back(entry.text.file());
    }
    return files;
}

void write_outputs(std::span<const OutputFile> outputs,
                   std::span<const std::filesystem::path> inputs) {
    std::vector<const OutputFile*> changed;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const OutputFile& output = outputs[i];
        const auto is_this_file = [&](const std::filesystem::path& other) {
            return are_same_file(output.path, other);
        };
        if (std::ranges::any_of(inputs, is_this_file))
            refuse_output(output.path, "this file is an input too: choose another output");
        if (std::ranges::any_of(outputs.first(i), is_this_file, &OutputFile::path))
            refuse_output(output.path, "two outputs would be written to this one file");
        const std::string old_text = old_text_of(output.path);
        if (!old_text.empty() && !output.is_generated(old_text)) {
            refuse_output(output.path,
                          "plyx did not generate this file, and will not replace it: remove it, "
                          "or choose another output");
        }
        if (!output.keeps_its_time || old_text != output.text) changed.push_back(&output);
    }
    for (const OutputFile* output : changed) replace_output(output->path, output->text);
}

void replace_output(const std::filesystem::path& path, std::string_view text) {
    if (const std::error_code error = write_named_file(path, text))
        refuse_output(path, "cannot write the file: " + error.message());
}

}  // namespace plyx::detail
