#include "tools/lsp/parser_service.hpp"

#include <algorithm>
#include <iterator>

#include "api/fixed_texts.hpp"
#include "support/text/utf8.hpp"
#include "tools/lsp/failure.hpp"
#include "tools/lsp/server.hpp"

namespace plyx::detail {

int serve(const ParserBase& parser, const Hooks& hooks, const Options& options,
          const std::string& name, std::istream* input, std::ostream* output) {
    lsp::ParserService service(options, hooks);
    service.use(parser);
    return lsp::run_server(service, name, input, output);
}

namespace lsp {

void ParserService::use(const ParserBase& parser) {
    const DerivedParser recognizer = DerivedParser::recognizer_of(parser);
    parsers_ = {recognizer, DerivedParser::for_editor(parser), Styles(recognizer.language())};
    for (const FixedText& fixed : fixed_texts(recognizer.language().lexicon)) {
        const std::string& terminal = recognizer.language().grammar.name(fixed.terminal);
        if (fixed.is_keyword()) parsers_->keywords[terminal].insert(fixed.text);
    }
    names_.reset();
    if (!recognizer.language().names.empty()) names_.emplace(parser, options_);
    parsed_ = nullptr;
}

std::optional<DiskChange> ParserService::poll_disk() {
    return hooks_.take_disk_change() ? std::optional(DiskChange()) : std::nullopt;
}

bool ParserService::offers(Feature feature) const {
    return hooks_.offers(feature) || (names_ && feature != Feature::format);
}

// An editor asks for completions by itself only in a word, so it must be told of the `@` in '@all'.
std::string ParserService::trigger_characters() const {
    if (!parsers_) return "";
    std::set<char> firsts;
    for (const auto& [terminal, texts] : parsers_->keywords) {
        for (const std::string& text : texts) {
            if (!is_word_byte(text[0]) && text[0] > ' ') firsts.insert(text[0]);
        }
    }
    return {firsts.begin(), firsts.end()};
}

std::vector<Diagnostic> ParserService::diagnose(const Query& query) {
    if (!parsers_) return {};
    std::vector<Diagnostic> found =
        hooks_.diagnoses() ? parse_and_check(query) : syntax_errors(query);
    if (names_) std::ranges::move(names_->of(query).warnings(), std::back_inserter(found));
    return found;
}

// An action or a hook may throw on a token that a repair has invented. The syntax error behind that
// token is what the user must see, so it is kept, or found again by a parse that runs no action.
std::vector<Diagnostic> ParserService::parse_and_check(const Query& query) {
    std::optional<std::vector<Diagnostic>> found;
    try {
        found = hooks_.parse(query).diagnostics;
        const std::vector<Diagnostic> own = hooks_.check(query);
        found->insert(found->end(), own.begin(), own.end());
    } catch (const Cancelled&) {
        throw;
    } catch (const ParseError& error) {
        if (!found) found = syntax_errors(query);
        found->insert(found->end(), error.diagnostics().begin(), error.diagnostics().end());
    } catch (...) {
        if (!found) found = syntax_errors(query);
        if (found->empty()) throw;
    }
    return std::move(found).value_or(std::vector<Diagnostic>());
}

std::vector<Diagnostic> ParserService::syntax_errors(const Query& query) {
    // Resolving the names finds the same errors, except that it takes an ambiguity for one.
    if (names_ && parsers_->recognizer.language().grammar.algorithm != Algorithm::glr)
        return names_->of(query).errors();
    const Source& source = query.text->source();
    // Being ready to repair slows a parse, and most versions of a document need none.
    Options quick = query.repairing(options_);
    quick.repair = false;
    quick.max_errors = 1;
    if (parsers_->recognizer.parse(source, quick).diagnostics.empty()) return {};
    return parsers_->recognizer.parse(source, query.repairing(options_)).diagnostics;
}

std::vector<CompletionItem> ParserService::complete(const Query& query, std::size_t offset) {
    if (!parsers_) return {};
    std::vector<CompletionItem> items;
    const auto add_keywords = [&](const Completion& reading) {
        for (const std::string& terminal : reading.terminals) {
            const auto texts = parsers_->keywords.find(terminal);
            if (texts == parsers_->keywords.end()) continue;
            for (const std::string& text : texts->second) items.push_back({reading.span, text});
        }
    };
    const Completion found =
        parsers_->recognizer.complete(query.text->source(), offset, query.repairing(options_));
    add_keywords(found);
    for (const Completion& other : found.others) add_keywords(other);
    if (names_) std::ranges::move(names_->complete(query, found), std::back_inserter(items));
    if (!found.terminals.empty())
        std::ranges::move(hooks_.complete(query, found), std::back_inserter(items));
    return items;
}

std::vector<SemanticToken> ParserService::semantic_tokens(const Query& query) {
    return tree_of(query) ? semantic_tokens_of(*tree_, parsers_->styles)
                          : std::vector<SemanticToken>();
}

std::vector<Fold> ParserService::folds(const Query& query) {
    return tree_of(query) ? folds_of(*tree_, parsers_->styles) : std::vector<Fold>();
}

std::vector<DocumentSymbol> ParserService::outline(const Query& query) {
    return tree_of(query) ? outline_of(*tree_, parsers_->styles) : std::vector<DocumentSymbol>();
}

std::vector<Span> ParserService::enclosing(const Query& query, std::size_t offset) {
    return tree_of(query) ? spans_around(*tree_, offset) : std::vector<Span>();
}

std::vector<Location> ParserService::definitions(const Query& query, std::size_t offset) {
    const std::vector<Location> own = hooks_.definitions(query, offset);
    return own.empty() && names_ ? names_->definitions(query, offset) : own;
}

std::vector<Location> ParserService::references(const Query& query, std::size_t offset,
                                                bool with_definitions) {
    std::vector<Location> found = hooks_.references(query, offset);
    if (found.empty() && names_) found = names_->uses(query, offset);
    if (with_definitions) std::ranges::move(definitions(query, offset), std::back_inserter(found));
    return found;
}

std::optional<Span> ParserService::renamable(const Query& query, std::size_t offset) {
    return names_ ? names_->renamable(query, offset) : std::nullopt;
}

std::vector<Location> ParserService::rename(const Query& query, std::size_t offset,
                                            const std::string& name) {
    if (names_) return names_->rename(query, offset, name);
    throw Failure(Failure::request_failed, "the grammar has no `%define` or `%declare`");
}

std::string ParserService::hover(const Query& query, std::size_t offset) {
    const std::string own = hooks_.hover(query, offset);
    return own.empty() && names_ ? names_->hover(query, offset) : own;
}

const std::optional<Tree>& ParserService::tree_of(const Query& query) {
    if (parsers_ && parsed_ != query.text) {
        const Options options = query.repairing(options_);
        tree_ = parsers_->for_trees.parse(query.text->source(), options).tree;
        parsed_ = query.text;
    }
    return tree_;
}

}  // namespace lsp
}  // namespace plyx::detail
