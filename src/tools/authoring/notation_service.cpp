#include "tools/authoring/notation_service.hpp"

#include <set>

#include "tools/authoring/grammar_check.hpp"
#include "tools/authoring/notation_completion.hpp"
#include "tools/authoring/occurrences.hpp"

namespace plyx::detail::lsp {
namespace {

std::string_view type_of(Part::Role role) {
    using enum Part::Role;
    switch (role) {
        case comment:
            return "comment";
        case string:
        case path:
        case quoted:
            return "string";
        case number:
            return "number";
        case directive:
            return "macro";
        case word:
            return "keyword";
        case label:
            return "property";
        case piece:
            return "variable";
        case state:
            return "namespace";
        case parameter:
            return "typeParameter";
        case symbol:
        case token_rule:
            break;
    }
    return "type";
}

}  // namespace

std::optional<DiskChange> NotationService::poll_disk() {
    return watch_.take_change() ? std::optional(DiskChange()) : std::nullopt;
}

std::vector<Diagnostic> NotationService::diagnose(const Query& query) {
    GrammarFiles files(query.workspace, &watch_);
    const FileIndex& file = files.of(query.text);
    // The cache is off: each edit makes another grammar, whose tables nobody will ask for again.
    return check_grammar(file, files, {.cache = false, .limits = limits_, .cancel = query.cancel});
}

std::vector<CompletionItem> NotationService::complete(const Query& query, std::size_t offset) {
    GrammarFiles files(query.workspace);
    return complete_notation(files.of(query.text), offset, files);
}

std::vector<SemanticToken> NotationService::semantic_tokens(const Query& query) {
    GrammarFiles files(query.workspace);
    const FileIndex& file = files.of(query.text);
    std::set<std::string, std::less<>> rules;
    for (const Occurrence& one : occurrences_in(files.with_included(file))) {
        if (one.role == Part::Role::symbol && one.use != Part::Use::plain && one.is_rule())
            rules.insert(one.name);
    }
    std::vector<SemanticToken> all;
    for (const Part& part : file.parts) {
        const bool is_rule = part.role == Part::Role::symbol && rules.contains(file.at(part.span));
        all.push_back({part.span, is_rule ? "function" : type_of(part.role)});
    }
    return all;
}

std::vector<Fold> NotationService::folds(const Query& query) {
    const FileIndex file(query.text);
    std::vector<Fold> all;
    for (const Entry& entry : file.entries) all.push_back({entry.span});
    for (const Part& part : file.parts) {
        if (part.role == Part::Role::comment) all.push_back({part.span, true});
    }
    return all;
}

std::vector<DocumentSymbol> NotationService::outline(const Query& query) {
    const FileIndex file(query.text);
    std::vector<DocumentSymbol> all;
    for (const auto& [kind, span, name] : file.entries) {
        if (kind == Entry::Kind::directive) continue;
        all.push_back({std::string(file.at(name)),
                       kind == Entry::Kind::production   ? "function"
                       : kind == Entry::Kind::token_rule ? "constant"
                                                         : "variable",
                       span, name});
    }
    return all;
}

std::vector<Span> NotationService::enclosing(const Query& query, std::size_t offset) {
    const FileIndex file(query.text);
    std::vector<Span> spans;
    const auto add_if_around = [&](Span span) {
        if (span.begin <= offset && offset < span.end) spans.push_back(span);
    };
    for (const Part& part : file.parts) add_if_around(part.span);
    for (const Entry& entry : file.entries) add_if_around(entry.span);
    spans.push_back({0, query.text->source().text().size()});
    return spans;
}

}  // namespace plyx::detail::lsp
