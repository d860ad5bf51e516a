#include "frontend/antlr/conversion.hpp"

#include <utility>

#include "frontend/antlr/productions.hpp"
#include "frontend/antlr/token_rules.hpp"
#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {

// The rules stay in their order, each with its comments. Only the pieces move, since a piece must
// stand above its uses: they all go before the first lexer rule.
ConvertedAntlr convert_antlr(const AntlrSources& sources) {
    using conversion::paragraph;
    const antlr::G4Grammar grammar(sources.grammar, sources.other_half, sources.read_beside);
    antlr::Remarks remarks(grammar);
    antlr::TokenRuleWriter tokens(grammar, remarks);
    antlr::ProductionWriter productions(grammar, remarks);

    std::vector<std::string> file_names;
    std::string heading;
    std::string rules;
    std::optional<std::size_t> first_lexer_rule;
    for (const antlr::File* file : grammar.files) {
        file_names.push_back(compose("{}.g4", file->name));
        (file == grammar.files.front() ? heading : rules) +=
            paragraph(remarks.head_of(*file)) + '\n';
        for (const antlr::Rule& rule : file->rules) {
            if (grammar.find(rule.name) != &rule) {
                remarks.skip(rule);
            } else if (antlr::is_token_name(rule.name)) {
                first_lexer_rule = first_lexer_rule.value_or(rules.size());
                rules += tokens.write(rule);
            } else {
                rules += productions.write(rule);
            }
        }
        rules += remarks.end_of(*file);
    }
    rules.insert(first_lexer_rule.value_or(0), paragraph(tokens.pieces()) + '\n');

    const std::string text = conversion::as_comment(compose("Converted by plyx from {}.",
                                                            join_words(file_names, "and"))) +
                             heading + tokens.directives() +
                             productions.directives(sources.start, tokens.terminals()) +
                             paragraph(rules);
    return {conversion::with_single_gaps(text), std::move(remarks).omissions()};
}

}  // namespace plyx::detail
