// A way to drive a parse. The plain one leaves all to the driver. Each of the others stands on an
// inner one, and takes over where that stops: at a fork, or at an error.
#pragma once

#include "input/token_source.hpp"
#include "plyx/detail/mover.hpp"

namespace plyx::detail {

class Strategy : public TokenReader {
public:
    virtual ~Strategy() = default;

    // Parses as far as it can. After `needs_token`, it can be called again.
    virtual Stop advance() = 0;
    // Where the parse has several stacks, keeps one of them. False if it has to give up.
    virtual bool keep_one_stack() { return true; }
};

}  // namespace plyx::detail
