#include "emit/code_source.hpp"

#include <fmt/format.h>

#include "emit/parser_source.hpp"
#include "emit/scanner_source.hpp"
#include "plyx/tables.hpp"

namespace plyx::detail {

std::string code_source(const Machine& machine, const std::string& space) {
    const auto scanner = scanner_source(machine.matcher);
    const auto parser =
        parser_source(machine.grammar(), machine.sure_tables(), scanner ? &*scanner : nullptr);
    return fmt::format(R"(
#if PLYX_CODED_DRIVER == {1}
#include <plyx/detail/generated_code.hpp>

namespace {{ namespace {0} {{
using namespace plyx::detail;

{2}{3}constexpr GeneratedCode parts{{{4}{5}}};
constexpr const GeneratedCode* code = &parts;
}} }}
#else
namespace {{ namespace {0} {{ constexpr std::nullptr_t code = nullptr; }} }}
#endif
)",
                       space, PLYX_ENGINE, scanner ? scanner->definitions : "", parser.value_or(""),
                       parser ? "parse" : "nullptr", scanner ? ", scans, assumptions" : "");
}

}  // namespace plyx::detail
