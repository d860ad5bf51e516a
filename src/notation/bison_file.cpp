#include "notation/bison_file.hpp"

#include "notation/bison_syntax.hpp"

namespace plyx::detail {

// Its comments and code may be in any encoding.
BisonFile read_bison_file(const Source& source, Diagnostics& diagnostics) {
    const Place file = Place::of_file(source);
    BisonReader reader(file, diagnostics);
    peg::read<bison_syntax::File>(file, reader, "notation", diagnostics);
    return std::move(reader).finish();
}

}  // namespace plyx::detail
