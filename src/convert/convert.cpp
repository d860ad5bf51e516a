#include "convert/convert.hpp"

#include <filesystem>
#include <utility>
#include <vector>

#include "convert/alias_rules.hpp"
#include "convert/grammar_writer.hpp"
#include "convert/layout.hpp"
#include "convert/lexer_writer.hpp"
#include "convert/quoting.hpp"
#include "grammar/resolve.hpp"
#include "notation/grammar_file.hpp"
#include "notation/notation.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"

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

flex::Scanner read_valid_scanner(const Source& written) {
    const Source source = with_line_feeds(written);
    Diagnostics problems;
    flex::Scanner scanner = flex::read_flex_file(source, problems);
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
                            const std::optional<Source>& parser_source, Diagnostics& warnings) {
    std::optional<flex::Scanner> scanner;
    if (scanner_source) scanner = read_valid_scanner(*scanner_source);
    const BisonFile bison =
        parser_source ? read_valid_grammar(*parser_source, warnings) : BisonFile();
    Terminals terminals(bison);

    std::string lexer;
    if (scanner) {
        LexerPlan plan = plan_lexer(*scanner, terminals, warnings);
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
