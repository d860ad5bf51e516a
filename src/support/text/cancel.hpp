// The embedder's way to stop a long build or parse.
#pragma once

#include "plyx/diagnostic.hpp"
#include "plyx/settings.hpp"

namespace plyx::detail {

[[noreturn]] void throw_cancelled();

inline void stop_if_cancelled(const Cancel& cancel) {
    if (cancel && cancel()) [[unlikely]] {
        throw_cancelled();
    }
}

}  // namespace plyx::detail
