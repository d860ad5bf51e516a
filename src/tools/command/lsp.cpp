// `plyx lsp`: a language server, for the language of a grammar or for `.plyx` files.
#include <filesystem>
#include <stdexcept>

#include "plyx/lsp.hpp"
#include "tools/authoring/notation_service.hpp"
#include "tools/authoring/reloading_service.hpp"
#include "tools/command/commands.hpp"
#include "tools/lsp/server.hpp"

namespace plyx::command {

int lsp(const Arguments& arguments) {
    using namespace detail::lsp;
    if (arguments.own_server) return arguments.own_server();
    if (arguments.own_spec != nullptr) {
        return serve(arguments.load().build_tree(arguments.build_options()),
                     {.name = std::filesystem::path(arguments.program).filename().string(),
                      .parse = arguments.limits.parse});
    }
    if (arguments.grammar.empty()) {
        NotationService service(arguments.limits.build);
        return run_server(service, "plyx");
    }
    if (arguments.grammar == "-")
        throw std::runtime_error("standard input carries the protocol, so GRAMMAR must be a file");
    ReloadingService service(
        arguments.grammar,
        [&] { return arguments.load_with_lexer().build_tree(arguments.build_options()); },
        arguments.limits.parse);
    return run_server(service, "plyx");
}

}  // namespace plyx::command
