// What the server asks about a language. It is all in offsets, and knows nothing of JSON.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/text.hpp"
#include "plyx/settings.hpp"

namespace plyx::detail::lsp {

using SharedText = std::shared_ptr<const Text>;

// What the editor has told.
struct Workspace {
    Encoding encoding = Encoding::utf16;
    std::vector<std::string> folders;
    std::map<std::string, SharedText> open;  // by URI
};

struct Query {
    SharedText text;
    const Workspace& workspace;
    Cancel cancel;
};

struct Colour {
    Span span;
    std::string_view type;  // one of `token_types`
};

struct Proposals {
    enum class Kind { function = 3, variable = 6, module = 9, keyword = 14, constant = 21 };
    struct Word {
        std::string text;
        Kind kind = Kind::keyword;
    };

    Span replaced;
    std::vector<Word> words;
};

struct Fold {
    Span span;
    bool is_comment = false;
};

struct Heading {
    std::string name;
    std::string_view kind;  // one of `symbol_kinds`
    Span span;
    Span name_span;
    std::size_t depth = 0;
};

struct Location {
    SharedText text;
    Span span;
};

// Questions about the name at an offset.
class Names {
public:
    virtual ~Names() = default;

    virtual std::vector<Location> definitions(const Query& query, std::size_t offset) = 0;
    virtual std::vector<Location> references(const Query& query, std::size_t offset,
                                             bool with_definitions) = 0;
    // The name at `offset`, if it can be changed.
    virtual std::optional<Span> renamable(const Query& query, std::size_t offset) = 0;
    // Where to write `name`. Throws a Failure if that would not keep the meaning.
    virtual std::vector<Location> rename(const Query& query, std::size_t offset,
                                         const std::string& name) = 0;
};

// A change outside the open documents, after which all answers may differ.
struct News {
    struct File {
        SharedText text;
        std::vector<Diagnostic> diagnostics;
    };

    std::string error = {};  // for the user to see
    std::vector<File> files = {};
};

class Service {
public:
    virtual ~Service() = default;

    // Asked before each message, and a few times a second between them.
    virtual std::optional<News> news(const Workspace& /*workspace*/) { return std::nullopt; }
    // Whether a change of one document can change the diagnostics of another.
    virtual bool links_documents() const { return false; }
    // Null if it does not know what names mean.
    virtual Names* names() { return nullptr; }

    virtual std::vector<Diagnostic> diagnose(const Query& query) = 0;
    virtual Proposals complete(const Query& query, std::size_t offset) = 0;
    // These three are in the order of the text, with the outer before the inner.
    virtual std::vector<Colour> colours(const Query& query) = 0;
    virtual std::vector<Fold> folds(const Query& query) = 0;
    virtual std::vector<Heading> outline(const Query& query) = 0;
    // The spans around `offset`, each within the next.
    virtual std::vector<Span> enclosing(const Query& query, std::size_t offset) = 0;
};

}  // namespace plyx::detail::lsp
