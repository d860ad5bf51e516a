// The errors of JSON-RPC and of the Language Server Protocol.
#pragma once

#include <stdexcept>
#include <string>

namespace plyx::detail::lsp {

// Throwing a Failure ends the handling of one message. The server goes on with the next.
struct Failure : std::runtime_error {
    enum Code {
        parse_error = -32700,
        invalid_request = -32600,
        method_not_found = -32601,
        invalid_params = -32602,
        internal_error = -32603,
        not_initialized = -32002,
        request_cancelled = -32800,
        request_failed = -32803,
    };

    Failure(Code of_code, const std::string& message) : runtime_error(message), code(of_code) {}

    Code code;
};

}  // namespace plyx::detail::lsp
