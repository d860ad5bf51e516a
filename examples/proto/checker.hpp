// Checks the names, numbers and imports of a .proto file, as protoc does. It does not check what
// options mean.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "proto_tables.hpp"

// A message or an enum.
struct DefinedType {
    std::string name;  // as any scope of the analyzed file can write it
    proto::Ast file;
    plyx::AstView node;
    plyx::Span span;  // of its name
};

struct Analysis {
    // The type that is meant by the name at `offset`.
    std::optional<DefinedType> type_at(std::size_t offset) const;

    std::vector<plyx::Diagnostic> errors;  // in the file, and in all that it imports
    std::vector<DefinedType> types;        // those that the file can use
    std::vector<std::pair<plyx::Span, DefinedType>> uses;
};

// Returns nothing if there is no such file.
using ReadFile = std::function<std::optional<plyx::Source>(const std::string& path)>;

// The imports are looked for in `folders`.
Analysis analyze(const proto::Ast& ast, const std::vector<std::filesystem::path>& folders,
                 const ReadFile& read);
