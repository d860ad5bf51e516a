// Runs the grammar of plyx_syntax.hpp on files, docstrings and the arguments of directives.
#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "frontend/resolve/inclusion.hpp"
#include "frontend/syntax/notation.hpp"
#include "frontend/syntax/plyx_syntax.hpp"

namespace plyx::detail {
namespace {

template <class Syntax>
bool read_as(const Place& place, PlyxReader& reader, Diagnostics& diagnostics) {
    return require_utf8(place, diagnostics) &&
           peg::read<Syntax>(place, reader, "notation", diagnostics);
}

// The first line from `offset` on that opens a rule, an assignment or a directive.
std::size_t next_entry(std::string_view text, std::size_t offset) {
    using namespace plyx_syntax;
    using Directive = seq<one<'%'>,
                          not_at<Key<sor<TAO_PEGTL_STRING("prec"), TAO_PEGTL_STRING("empty"),
                                         TAO_PEGTL_STRING("priority"), TAO_PEGTL_STRING("lazy"),
                                         TAO_PEGTL_STRING("assoc")>>>,
                          alpha>;
    using Entry =
        sor<Directive,
            seq<Name, opt<one<'<'>, until<one<'>'>, not_one<'\n'>>>, Next<one<':', '='>>>>;
    for (; offset < text.size(); ++offset) {
        if (text[offset - 1] != '\n') continue;
        if (peg::parse<Entry>(peg::input_of(text.substr(offset)))) break;
    }
    return offset;
}

// After a mistake, the reading goes on at the next entry, so that one run reports several.
void read_past_mistakes(const Place& file, PlyxReader& reader, Diagnostics& diagnostics) {
    constexpr std::size_t most_mistakes = 100;
    const std::string_view text = file.text();
    for (std::size_t start = 0, count = 0; start < text.size() && count < most_mistakes; ++count) {
        const Place rest = file.part({start, text.size()});
        if (peg::read<plyx_syntax::File>(rest, reader, "notation", diagnostics)) return;
        const std::size_t mistake = diagnostics.all().back().span.begin;
        // All the rest lies in a long string that is never closed.
        if (text.substr(mistake, 3) == "'''" || text.substr(mistake, 3) == R"(""")") return;
        reader.abandon_entry();
        start = next_entry(text, std::max(mistake, start + 1));
    }
}

Definition read_with_includes(const Source& source, IncludedFiles& files,
                              PlyxReader::PieceTexts& pieces, Diagnostics& diagnostics) {
    const Place file = Place::of_file(source);
    PlyxReader reader(file);
    reader.include_file = [&](const Word& path) {
        if (path.text.ends_with(".g4") || path.text.ends_with(".y") || path.text.ends_with(".yy"))
            throw Unreadable{path.place.text(),
                             "only a .plyx file can be included: `plyx convert` makes one"};
        files.open(path, [&](const Source& included) {
            include(reader.definition, read_with_includes(included, files, pieces, diagnostics));
        });
        reader.import_pieces(pieces);
    };
    if (require_utf8(file, diagnostics)) read_past_mistakes(file, reader, diagnostics);
    reader.export_pieces(pieces);
    reader.definition.place = file.part({});
    return std::move(reader.definition);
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

Source with_line_feeds(const Source& source) {
    if (source.text().find('\r') == std::string_view::npos) return source;
    std::string text(source.text());
    std::vector<std::size_t> lone_returns;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] != '\n') lone_returns.push_back(i);
    }
    if (std::ssize(lone_returns) <= std::ranges::count(text, '\n')) return source;
    for (const std::size_t offset : lone_returns) text[offset] = '\n';
    return {source.name(), std::move(text)};
}

Definition read_plyx_file(const Source& source, IncludedFiles& files, Diagnostics& diagnostics) {
    PlyxReader::PieceTexts pieces;
    return read_with_includes(source, files, pieces, diagnostics);
}

}  // namespace plyx::detail
