// What the server asks about a language. A Service answers in byte offsets, and knows nothing of
// JSON or of the protocol's positions.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plyx/options.hpp"
#include "tools/lsp/workspace.hpp"

namespace plyx::detail::lsp {

// The document that a question is about.
struct Query {
    SharedText text;
    const Workspace& workspace;
    Cancel cancel;

    // Returns the options for a parse of the document that goes on after its errors.
    Options repairing(Options options) const {
        options.repair = true;
        options.cancel = cancel;
        return options;
    }
};

struct SemanticToken {
    Span span;
    std::string_view type;  // one of `token_types`
};

struct CompletionItem {
    // The numbers are the protocol's, which has more of them.
    enum class Kind : int { function = 3, variable = 6, module = 9, keyword = 14, constant = 21 };

    Span replaced;
    std::string text;
    Kind kind = Kind::keyword;
    std::string detail = {};
};

// Returns the kind of completion that is nearest to one of `symbol_kinds`. Any other word is taken
// for a variable.
CompletionItem::Kind completion_kind_of(std::string_view symbol_kind);

struct Fold {
    Span span;
    bool is_comment = false;
};

struct DocumentSymbol {
    std::string name;
    std::string_view kind;  // one of `symbol_kinds`
    Span span;
    Span name_span;
    std::size_t depth = 0;  // the number of symbols around it
};

struct Location {
    SharedText text;
    Span span;
};

// What only some services can answer.
enum class Feature { definition, references, rename, hover, format };

// Says that a file on disk has changed, after which any answer may differ.
struct DiskChange {
    std::string error = {};                    // shown to the user, unless it is empty
    std::vector<Diagnostic> diagnostics = {};  // shown in their files until the next change
};

class Service {
public:
    virtual ~Service() = default;

    // The server calls this before each message, and a few times a second between messages.
    virtual std::optional<DiskChange> poll_disk() { return std::nullopt; }
    // True if the diagnostics of `document` may differ once `edited` is opened, changed or closed.
    virtual bool depends_on(const Text& document, const Text& edited) const = 0;
    virtual bool offers(Feature feature) const = 0;
    // The characters, beside those of words, after which the editor should ask for completions.
    virtual std::string trigger_characters() const = 0;

    // A diagnostic that names another file is shown in that file.
    virtual std::vector<Diagnostic> diagnose(const Query& query) = 0;
    virtual std::vector<CompletionItem> complete(const Query& query, std::size_t offset) = 0;
    // The next three lists are in the order of the text, with an outer span before its inner ones.
    virtual std::vector<SemanticToken> semantic_tokens(const Query& query) = 0;
    virtual std::vector<Fold> folds(const Query& query) = 0;
    virtual std::vector<DocumentSymbol> outline(const Query& query) = 0;
    // Returns the spans around `offset`, innermost first.
    virtual std::vector<Span> enclosing(const Query& query, std::size_t offset) = 0;

    // The rest are asked only if the service offers their Feature.
    virtual std::vector<Location> definitions(const Query& query, std::size_t offset) = 0;
    virtual std::vector<Location> references(const Query& query, std::size_t offset,
                                             bool with_definitions) = 0;
    // Returns the span of the name, if it can be changed.
    virtual std::optional<Span> renamable(const Query& query, std::size_t offset) = 0;
    // Returns the places to write `name` in. Throws a Failure if that would change the meaning.
    virtual std::vector<Location> rename(const Query& query, std::size_t offset,
                                         const std::string& name) = 0;
    // Returns code to show, or nothing.
    virtual std::string hover(const Query& /*query*/, std::size_t /*offset*/) { return {}; }
    // Returns the document's whole new text.
    virtual std::string format(const Query& query) {
        return std::string(query.text->source().text());
    }
};

}  // namespace plyx::detail::lsp
