#include <stdexcept>

#include "commands.hpp"

namespace plyx::command {

int generate(const Arguments& /*arguments*/) {
    throw std::runtime_error("`generate` is not available");
}

}  // namespace plyx::command
