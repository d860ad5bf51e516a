// Which of a grammar's alternatives some inputs reach.
#pragma once

#include <memory>
#include <vector>

#include "model/language/grammar.hpp"
#include "plyx/parser.hpp"

namespace plyx::detail {

class Coverage {
public:
    explicit Coverage(const ParserBase& parser);

    void add(const Source& input, const Options& options);

    // One rule for each alternative that no input has reached, in the order of the grammar file.
    std::vector<const Rule*> missed() const;
    std::size_t alternative_count() const;

private:
    struct Counter;
    std::shared_ptr<Counter> counter_;
};

}  // namespace plyx::detail
