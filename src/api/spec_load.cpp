// Makes a Spec from grammar files.
#include <memory>
#include <utility>
#include <vector>

#include "api/front.hpp"
#include "api/spec_data.hpp"
#include "frontend/syntax/grammar_file.hpp"
#include "frontend/syntax/notation.hpp"
#include "frontend/syntax/registrations.hpp"
#include "plyx/spec.hpp"

namespace plyx {
namespace {

Spec load_with(const Source& written, detail::IncludedFiles files) {
    using namespace detail;
    const Source source = with_line_feeds(written);
    auto loaded = std::make_shared<const Definition>(read_grammar_file(source, files));
    Spec spec;
    SpecData& data = SpecData::of(spec);
    data.log.front() = {.kind = Registration::Kind::file,
                        .text = Place::of_file(source),
                        .loaded = std::move(loaded)};
    for (const Source& included : files.opened()) {
        data.add({Registration::Kind::included_file, Place::of_file(included)});
    }
    return spec;
}

}  // namespace

Spec Spec::load(const std::string& path) {
    return detail::load_file(Source::read(path));
}

Spec Spec::load(const Source& source) {
    return load_with(source, {});
}

namespace detail {

Spec load_file(const Source& file, IncludedFiles::ReadFile read_file) {
    return load_with(file, IncludedFiles::beside(file, std::move(read_file)));
}

Spec load_embedded(const Source& grammar, std::vector<Source> included) {
    return load_with(grammar, IncludedFiles::embedded(std::move(included)));
}

Definition definition_of(const Spec& spec) {
    Diagnostics left_to_build;
    return replay(SpecData::of(spec).log, left_to_build).definition;
}

Definition& loaded_definition(Spec& spec) {
    // Copy the definition first, since copies of the Spec share it.
    auto& loaded = SpecData::of(spec).log.front().loaded;
    const auto own = std::make_shared<Definition>(*loaded);
    loaded = own;
    return *own;
}

}  // namespace detail
}  // namespace plyx
