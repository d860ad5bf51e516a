// The stubs that plyx::runtime links in place of the compiler of tables.
#include "api/builder.hpp"
#include "support/text/character_escape.hpp"

namespace plyx::detail {

const Builder* linked_builder() {
    return nullptr;
}

std::optional<char32_t> character_named(const std::string& /*name*/) {
    return std::nullopt;
}

}  // namespace plyx::detail
