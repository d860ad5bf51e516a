#include <stdexcept>

#include "commands.hpp"

namespace plyx::command {

int cache(const Arguments& /*arguments*/) {
    throw std::runtime_error("`cache` is not available");
}

}  // namespace plyx::command
