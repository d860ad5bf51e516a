#include "api/tree_parts.hpp"

#include "glr/forks.hpp"

namespace plyx::detail {
namespace {

std::unique_ptr<Strategy> make_forks(Strategy& inner, Driver& driver, const Program& tree_program,
                                     TreeBuilder& tree) {
    return std::make_unique<Forks>(inner, driver, tree_program, tree);
}

}  // namespace

constinit const TreeParts all_tree_parts{TreeBuilder::bind, &TreeBuilder::finish, make_forks};

}  // namespace plyx::detail
