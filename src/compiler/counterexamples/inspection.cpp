#include "compiler/counterexamples/inspection.hpp"

#include "api/compiled_grammar.hpp"
#include "api/spec_data.hpp"

namespace plyx::detail {

Inspection inspect(const Spec& spec, const BuildOptions& options) {
    const auto tables_of = [&](bool heeds_expect) {
        const Goal goal{.kind = Goal::Kind::tables, .heeds_expect = heeds_expect};
        return Access::make<ParserBase>(build(SpecData::of(spec), goal, options));
    };
    try {
        return {tables_of(true), {}};
    } catch (const GrammarError& error) {
        const std::vector<Diagnostic>& errors = error.diagnostics();
        if (errors.size() != 1 || errors[0].code != "expect") throw;
        return {tables_of(false), errors};
    }
}

}  // namespace plyx::detail
