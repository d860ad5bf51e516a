// The embedder's way to stop a long build or parse.
#pragma once

#include "plyx/diagnostic.hpp"
#include "plyx/settings.hpp"

namespace plyx::detail {

inline void stop_if_cancelled(const Cancel& cancel) {
    if (cancel && cancel()) [[unlikely]] {
        throw Cancelled({{.code = "cancelled", .message = "cancelled", .file = "plyx"}});
    }
}

}  // namespace plyx::detail
