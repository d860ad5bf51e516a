// The members of Spec that need the readers of the notations.
#include <memory>
#include <utility>

#include "api/spec_data.hpp"
#include "front/front.hpp"
#include "notation/grammar_file.hpp"
#include "notation/notation.hpp"
#include "notation/registrations.hpp"
#include "plyx/spec.hpp"

namespace plyx {

Spec Spec::load(const std::string& path) {
    return load(Source::read(path));
}

Spec Spec::load(const Source& written) {
    using namespace detail;
    const Source source = with_line_feeds(written);
    auto loaded = std::make_shared<const Definition>(read_grammar_file(source));
    Spec spec;
    spec.data_->log.front() = {.kind = Registration::Kind::file,
                               .text = Place::of_file(source),
                               .loaded = std::move(loaded)};
    spec.use_notation();
    return spec;
}

void Spec::use_notation() {
    data_->build_from_log = detail::build_from_log;
}

namespace detail {

Definition definition_of(const Spec& spec) {
    Diagnostics left_to_build;
    return replay(SpecData::of(spec).log, left_to_build).definition;
}

Definition& loaded_definition(Spec& spec) {
    // Copies of the Spec share the old one.
    auto& loaded = SpecData::of(spec).log.front().loaded;
    const auto own = std::make_shared<Definition>(*loaded);
    loaded = own;
    return *own;
}

}  // namespace detail
}  // namespace plyx
