#include "plyx/detail/generator.hpp"

#include <exception>
#include <functional>
#include <ostream>
#include <string>

#include "api/front.hpp"
#include "compiler/codegen/table_source.hpp"

namespace plyx::detail {
namespace {

// `make_spec` may add to what is to be written.
int run_job(const std::function<Spec(TableSource&)>& make_spec, const GeneratorJob& job,
            std::ostream& messages) {
    TableSource target{.path = job.output,
                       .depfile = std::string(job.output) + ".d",
                       .origin = job.program,
                       .checks_types = job.checks_types,
                       .ast = job.ast,
                       .function = job.function};
    try {
        const Spec spec = make_spec(target);
        const WrittenSource written = write_table_source(spec, {.cache = false}, target);
        for (const Diagnostic& warning : written.warnings) messages << warning;
        messages << written.note;
        return 0;
    } catch (const Error& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) messages << diagnostic;
    } catch (const std::exception& error) {
        messages << "plyx_generate: error: " << error.what() << '\n';
    }
    return 2;
}

}  // namespace

int run_generator(Spec (*make_spec)(), const GeneratorJob& job, std::ostream& messages) {
    return run_job([&](TableSource& /*target*/) { return make_spec(); }, job, messages);
}

int run_generator(void (*add_actions)(Spec&), const GeneratorJob& job, std::ostream& messages) {
    const auto load_with_actions = [&](TableSource& target) {
        // The file is read once, so that the tables and the embedded text cannot differ.
        const Source grammar = Source::read(job.grammar);
        target.grammar = EmbeddedGrammar{grammar};
        target.checks_types = true;
        Spec spec = load_file(grammar);
        add_actions(spec);
        return spec;
    };
    return run_job(load_with_actions, job, messages);
}

}  // namespace plyx::detail
