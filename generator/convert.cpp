#include <stdexcept>

#include "commands.hpp"

namespace plyx::command {

int convert(const Arguments& /*arguments*/) {
    throw std::runtime_error("`convert` is not available");
}

}  // namespace plyx::command
