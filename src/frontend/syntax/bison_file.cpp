#include "frontend/syntax/bison_file.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "frontend/syntax/bison_syntax.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t most_bison_mistakes = 100;

// The start of the first line after `offset` that opens a rule, if there is one.
std::optional<std::size_t> next_bison_rule(std::string_view text, std::size_t offset) {
    const std::size_t first = text.starts_with("%%") ? 0 : text.find("\n%%");
    if (first == std::string_view::npos) return std::nullopt;
    const std::size_t end = text.find("\n%%", first + 1);
    for (offset = text.find('\n', std::max(offset, first)); offset < end;
         offset = text.find('\n', offset)) {
        ++offset;
        if (peg::parse<bison_syntax::RuleStart>(peg::input_of(text.substr(offset)))) {
            return offset;
        }
    }
    return std::nullopt;
}

}  // namespace

// The file need not be UTF-8, since its comments and code are skipped. After a mistake, the reading
// goes on at the next rule.
BisonFile read_bison_file(const Source& source, Diagnostics& diagnostics) {
    const Place file = Place::of_file(source);
    BisonReader reader(file, diagnostics);
    bool is_read = peg::read<bison_syntax::File>(file, reader, "notation", diagnostics);
    for (std::size_t count = 1; !is_read && count < most_bison_mistakes; ++count) {
        const auto rule = next_bison_rule(source.text(), diagnostics.all().back().span.begin);
        is_read = !rule || peg::read<bison_syntax::Rules>(file.part({*rule, source.text().size()}),
                                                          reader, "notation", diagnostics);
    }
    return std::move(reader).finish();
}

}  // namespace plyx::detail
