#include "plyx/detail/generator.hpp"

#include <ostream>
#include <string>

#include "emit/table_source.hpp"

namespace plyx::detail {

int run_generator(Spec (*make_spec)(), const char* output, std::ostream& messages,
                  bool checks_types, const char* program) {
    const TableSource target{.path = output,
                             .depfile = std::string(output) + ".d",
                             .origin = program,
                             .checks_types = checks_types};
    try {
        for (const Diagnostic& warning :
             write_table_source(make_spec(), {.cache = false}, target)) {
            messages << warning;
        }
        return 0;
    } catch (const Error& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) messages << diagnostic;
    } catch (const std::exception& error) {
        messages << "plyx_generate: error: " << error.what() << '\n';
    }
    return 2;
}

}  // namespace plyx::detail
