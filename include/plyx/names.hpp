// The names of an input, and the definition of each, by the grammar's `%scope`, `%define`,
// `%declare` and `%refer`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "plyx/comments.hpp"
#include "plyx/diagnostic.hpp"
#include "plyx/options.hpp"
#include "plyx/parser.hpp"
#include "plyx/span.hpp"
#include "plyx/tree.hpp"

namespace plyx {

namespace detail {
struct NamesData;
}

// Immutable, cheap to copy, and safe to use from many threads.
class Names {
public:
    class Name;

    // The outcome of a rename: either its edits, in the order of the input, or why it is refused.
    struct Renaming {
        std::vector<Edit> edits = {};
        std::optional<Diagnostic> refusal = {};
    };

    // Parses `input` with the parser's callbacks but without its actions, and resolves the names.
    // With the option `repair`, a broken input has the names of the repaired text.
    Names(const ParserBase& parser, const Input& input, const Options& options = {});

    // The errors of the parse. If it could not go on after one, there are no names.
    std::vector<Diagnostic> errors() const;
    // The names that are unknown or have two `%define`s, but for those that `%allow` lists.
    std::vector<Diagnostic> warnings() const;

    // Every definition and every use, in the order of the input.
    std::vector<Name> all() const;
    // The name that holds the byte at `offset`, or else the one that ends there.
    std::optional<Name> at(std::size_t offset) const;
    // The definitions that a name at `offset` could mean, the nearest first. If a use stands
    // there already, they are only those of its kinds.
    std::vector<Name> visible(std::size_t offset) const;

    // Gives the definition of `name` and all its uses the text `text`. It is refused unless the
    // input then parses as it did, and every name means what it did. To find that out, the edited
    // text is parsed with `options`. Throws std::invalid_argument for a name of another input.
    Renaming rename(const Name& name, std::string_view text, const Options& options = {}) const;

private:
    std::shared_ptr<const detail::NamesData> data_;
};

// One place where a name is defined or used. It keeps its text and its tree alive.
class Names::Name {
public:
    std::string_view text() const;
    Span span() const;
    Position position() const;
    // The kind in its directive. A use has that of its definition, or else the first one listed.
    std::string_view kind() const;

    // Whether `%define` or `%declare` names this place, and not `%refer`.
    bool is_definition() const;
    // A definition gives itself, but a repeated `%define` gives the first and counts among its
    // uses. A use gives nothing if the input does not define its name.
    std::optional<Name> definition() const;
    // The uses of its definition, in the order of the input; none if it has no definition.
    std::vector<Name> uses() const;

    // The NODE of its directive, in the typed tree. `plyx::as<T>` gives it its class.
    Tree::Node node() const;
    // The comments just above the line on which that node starts.
    Comments comments() const;

    friend bool operator==(const Name&, const Name&) = default;

private:
    friend class Names;
    Name(std::shared_ptr<const detail::NamesData> data, std::uint32_t index)
        : data_(std::move(data)), index_(index) {}

    std::shared_ptr<const detail::NamesData> data_;
    std::uint32_t index_;
};

}  // namespace plyx
