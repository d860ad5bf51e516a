#include "lsp/parser_service.hpp"

#include "lsp/server.hpp"

namespace plyx::detail {

int serve(const ParserBase& parser, const Diagnose& diagnose, const Options& options,
          const std::string& name, std::istream* input, std::ostream* output) {
    lsp::ParserService service(options, diagnose);
    service.use(parser);
    return lsp::run_server(service, name, input, output);
}

namespace lsp {

void ParserService::use(const ParserBase& parser) {
    const Twin recognizer = Twin::recognizer_of(parser);
    parsers_ = {recognizer, Twin::for_editor(parser), Styles(recognizer.language())};
    parsed_ = nullptr;
}

std::vector<Diagnostic> ParserService::diagnose(const Query& query) {
    if (!parsers_) return {};
    const Source& source = query.text->source();
    if (diagnose_) return diagnose_(source, options_for(query, /*repairs=*/true));
    // Being ready to repair slows a parse, and most versions of a document need none.
    Options quick = options_for(query, /*repairs=*/false);
    quick.max_errors = 1;
    if (parsers_->recognizer.parse(source, quick).diagnostics.empty()) return {};
    return parsers_->recognizer.parse(source, options_for(query, /*repairs=*/true)).diagnostics;
}

Proposals ParserService::complete(const Query& query, std::size_t offset) {
    if (!parsers_) return {};
    const Completion found = parsers_->recognizer.complete(query.text->source(), offset,
                                                           options_for(query, /*repairs=*/true));
    Proposals proposals{.replaced = found.span};
    for (const std::string& terminal : found.terminals) {
        const auto [first, last] = parsers_->styles.keywords.equal_range(terminal);
        for (auto keyword = first; keyword != last; ++keyword)
            proposals.words.push_back({keyword->second});
    }
    return proposals;
}

std::vector<Colour> ParserService::colours(const Query& query) {
    return tree_of(query) ? colours_of(*tree_, parsers_->styles) : std::vector<Colour>();
}

std::vector<Fold> ParserService::folds(const Query& query) {
    return tree_of(query) ? folds_of(*tree_, parsers_->styles) : std::vector<Fold>();
}

std::vector<Heading> ParserService::outline(const Query& query) {
    return tree_of(query) ? outline_of(*tree_, parsers_->styles) : std::vector<Heading>();
}

std::vector<Span> ParserService::enclosing(const Query& query, std::size_t offset) {
    return tree_of(query) ? spans_around(*tree_, offset) : std::vector<Span>();
}

Options ParserService::options_for(const Query& query, bool repairs) const {
    Options options = options_;
    options.repair = repairs;
    options.cancel = query.cancel;
    return options;
}

const std::optional<Tree>& ParserService::tree_of(const Query& query) {
    if (parsers_ && parsed_ != query.text) {
        const Options options = options_for(query, /*repairs=*/true);
        tree_ = parsers_->for_trees.parse(query.text->source(), options).tree;
        parsed_ = query.text;
    }
    return tree_;
}

}  // namespace lsp
}  // namespace plyx::detail
