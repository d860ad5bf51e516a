#include <stdexcept>

#include "commands.hpp"

namespace plyx::command {

int report(const Arguments& /*arguments*/) {
    throw std::runtime_error("`report` is not available");
}

}  // namespace plyx::command
