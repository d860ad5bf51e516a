// Lets the library call the private constructors of public classes, which take internal types.
#pragma once

#include <utility>

namespace plyx::detail {

struct Access {
    template <class T, class... Argument>
    static T make(Argument&&... arguments) {
        return T(std::forward<Argument>(arguments)...);
    }
};

}  // namespace plyx::detail
