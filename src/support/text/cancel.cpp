#include "support/text/cancel.hpp"

namespace plyx::detail {

void throw_cancelled() {
    throw Cancelled({{.code = "cancelled", .message = "cancelled", .file = "plyx"}});
}

}  // namespace plyx::detail
