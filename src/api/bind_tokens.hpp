// Binds a Spec's callbacks and token types to a language, and checks that they agree.
#pragma once

#include "api/spec_data.hpp"
#include "model/language/language.hpp"
#include "runtime/types/user_code.hpp"

namespace plyx::detail {

TokenSemantics bind_tokens(const SpecCode& spec, const Language& language,
                           Diagnostics& diagnostics);

// The one type of all `Context` parameters.
EnvUse find_env(const SpecCode& spec, bool runs_actions, Diagnostics& diagnostics);

}  // namespace plyx::detail
