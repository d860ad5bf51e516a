// Reads the declarations of a Bison file that name no symbols, such as `%define` and `%glr-parser`.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "frontend/resolve/definition.hpp"

namespace plyx::detail {

// Where Bison would refuse such a declaration, this warns and reads on.
class BisonSettingsReader {
public:
    explicit BisonSettingsReader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    // The values have no quotes or braces.
    void read(const Word& directive, const std::vector<Word>& values);
    // Bison obeys them in any order, so they are applied together.
    void apply(Definition& definition) const;

    const std::string& token_prefix() const { return token_prefix_; }

private:
    void define(const Word& variable, const Word& value);
    void check_is_known(const Word& directive);

    Diagnostics& diagnostics_;
    std::set<std::string> defined_;
    bool is_glr_ = false;
    bool splits_states_ = false;
    bool has_default_precedence_ = true;
    std::optional<ReduceExpectation> expect_rr_;
    std::string token_prefix_;
};

// Warns that Bison does not read a file with this in it.
Diagnostic& warn_that_bison_refuses(const Place& place, const std::string& what,
                                    Diagnostics& diagnostics);

}  // namespace plyx::detail
