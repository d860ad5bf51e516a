// Which of a grammar's alternatives some inputs reach.
#pragma once

#include <memory>
#include <vector>

#include "language/grammar.hpp"
#include "plyx/parser.hpp"

namespace plyx::detail {

class Coverage {
public:
    explicit Coverage(const ParserBase& parser);

    void add(const Source& input, const Options& options);

    // A rule of each written alternative that none has reached, in written order.
    std::vector<const Rule*> missed() const;
    std::size_t alternative_count() const;

private:
    struct Counter;
    std::shared_ptr<Counter> counter_;
};

}  // namespace plyx::detail
