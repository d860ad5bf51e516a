#include <fmt/core.h>

#include "notation/notation.hpp"
#include "notation/plyx_syntax.hpp"

namespace plyx::detail {
namespace {

template <class Syntax>
bool read_as(const Place& place, PlyxReader& reader, Diagnostics& diagnostics) {
    return require_utf8(place, diagnostics) &&
           peg::read<Syntax>(place, reader, "notation", diagnostics);
}

}  // namespace

std::vector<Alternative> read_docstring(const Place& docstring, Diagnostics& diagnostics) {
    PlyxReader reader(docstring);
    if (!read_as<plyx_syntax::Docstring>(docstring, reader, diagnostics)) return {};
    return std::move(reader.definition.alternatives);
}

void read_directive(std::string_view name, const Place& arguments, Definition& definition,
                    Diagnostics& diagnostics) {
    PlyxReader reader(arguments);
    reader.directive.name = {std::string(name), arguments};
    if (!read_as<plyx_syntax::ArgumentList>(arguments, reader, diagnostics)) return;
    try {
        apply_directive(reader.directive, definition);
    } catch (const Unreadable& error) {
        diagnostics.error(place_of(error.at, arguments), "notation", error.message);
    }
}

std::vector<Word> read_names(const Place& names, Diagnostics& diagnostics) {
    PlyxReader reader(names);
    if (!read_as<plyx_syntax::ArgumentList>(names, reader, diagnostics)) return {};
    std::vector<Word> words;
    for (const SymbolName& name : reader.directive.arguments)
        words.push_back({name.spelling(), name.place});
    if (words.empty()) diagnostics.error(names, "notation", "expected a name");
    return words;
}

Definition read_plyx_file(const Source& source, Diagnostics& diagnostics) {
    const Place file = Place::of_file(source);
    PlyxReader reader(file);
    read_as<plyx_syntax::File>(file, reader, diagnostics);
    reader.definition.place = file.part({});
    return std::move(reader.definition);
}

}  // namespace plyx::detail
