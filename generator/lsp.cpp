// `plyx lsp`: a language server, for the language of a grammar or for `.plyx` files.
#include <stdexcept>

#include "authoring/notation_service.hpp"
#include "authoring/reloading_service.hpp"
#include "commands.hpp"
#include "lsp/server.hpp"

namespace plyx::command {

int lsp(const Arguments& arguments) {
    using namespace detail::lsp;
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
