#include "tools/convert/convert.hpp"

#include <filesystem>
#include <utility>
#include <vector>

#include "frontend/resolve/resolve.hpp"
#include "frontend/syntax/grammar_file.hpp"
#include "frontend/syntax/notation.hpp"
#include "frontend/writing/layout.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "tools/convert/alias_rules.hpp"
#include "tools/convert/grammar_writer.hpp"
#include "tools/convert/lexer_writer.hpp"
#include "tools/convert/listing.hpp"
#include "tools/convert/quoting.hpp"

namespace plyx::detail {
namespace {

using namespace conversion;

BisonFile read_valid_grammar(const Source& written, Diagnostics& warnings) {
    const Source source = with_line_feeds(written);
    BisonFile bison = read_bison_file(source, warnings);
    throw_reading_errors(source, Notation::bison, warnings);
    if (bison.definition.alternatives.empty())
        throw_grammar_error(bison.definition.place, "empty", "there are no rules");
    Diagnostics problems;
    resolve(bison.definition, {}, problems);
    problems.throw_errors();
    return bison;
}

flex::Scanner read_valid_scanner(const Source& written, bool ignores_case) {
    const Source source = with_line_feeds(written);
    Diagnostics problems;
    flex::Scanner scanner = flex::read_flex_file(source, ignores_case, problems);
    throw_reading_errors(source, Notation::flex, problems);
    return scanner;
}

std::string heading(const std::optional<Source>& scanner, const std::optional<Source>& parser,
                    const PlyxNames& names) {
    const auto file = [](const Source& source) {
        return printable(std::filesystem::path(source.name()).filename().string());
    };
    std::string text =
        scanner ? compose("# Converted by plyx from {}{}.\n", file(*scanner),
                          parser ? " and " + file(*parser) : "")
                : compose(
                      "# Converted by plyx from {}, without its code. The terminals need token "
                      "rules.\n",
                      file(*parser));
    for (const auto& [old_name, name] : names.renamed())
        text += compose("# {} is renamed {}.\n", printable(old_name), name);
    return text;
}

}  // namespace

std::string convert_to_plyx(const std::optional<Source>& scanner_source,
                            const std::optional<Source>& parser_source, bool ignores_case,
                            Diagnostics& warnings) {
    std::optional<flex::Scanner> scanner;
    if (scanner_source) scanner = read_valid_scanner(*scanner_source, ignores_case);
    const BisonFile bison =
        parser_source ? read_valid_grammar(*parser_source, warnings) : BisonFile();
    Terminals terminals(bison);

    std::string lexer;
    if (scanner) {
        const flex::Helpers helpers(*scanner);
        LexerPlan plan = plan_lexer(*scanner, helpers, terminals);
        list_omissions(*scanner, plan, terminals, warnings);
        use_quoted_terminals(plan, terminals);
        lexer = write_lexer(*scanner, plan, terminals);
    } else {
        lexer = write_alias_rules(bison, terminals, warnings);
    }
    const std::string grammar =
        parser_source ? write_grammar(bison, terminals, scanner.has_value(), warnings) : "";
    warnings.throw_errors();
    return with_single_gaps(heading(scanner_source, parser_source, terminals.names) + lexer +
                            grammar);
}

}  // namespace plyx::detail
