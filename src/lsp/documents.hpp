// The documents that the editor has open, and their diagnostics.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lsp/wire.hpp"

namespace plyx::detail::lsp {

class OpenDocuments {
public:
    struct State {
        std::optional<std::int64_t> version = {};
        std::optional<std::vector<Diagnostic>> diagnostics = {};  // once they are known
        bool is_published = false;
    };

    // These take the parameters of their notifications. One that throws has changed nothing.
    void open(const Json& params);
    void change(const Json& params);
    SharedText close(const Json& params);

    // The one that the parameters name. Throws a Failure if it is not open.
    const SharedText& named_by(const Json& params) const;
    void forget_diagnostics();

    Workspace workspace;
    std::map<std::string, State> states;  // by URI

private:
    void set(const Json& document, std::string written);
};

}  // namespace plyx::detail::lsp
