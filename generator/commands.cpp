#include "commands.hpp"

#include <iostream>

#include "api/spec_data.hpp"
#include "grammar/definition.hpp"

namespace plyx::command {

Spec Arguments::load(const Source& source) const {
    Spec spec = Spec::load(source);
    if (algorithm) spec.algorithm(*algorithm);
    if (!start.empty())
        detail::loaded_definition(spec).starts = {
            {start, detail::Place::of_string(start, "--start", 1)}};
    return spec;
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) std::cerr << diagnostic;
}

}  // namespace plyx::command
