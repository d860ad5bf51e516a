// A language server for a parser's language. It is in the library plyx::lsp.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "plyx/parser.hpp"

namespace plyx {

// A place in a document or in another file.
struct Location {
    Source source;
    Span span;
};

// A text that completion offers.
struct Suggestion {
    std::string text;
    std::string kind = "variable";  // one of the kinds of `%outline`, which chooses its icon
    std::string detail = {};        // shown beside it
    std::optional<Span> span = {};  // what it replaces; by default the word that has been begun
};

namespace detail {

// A Document, whatever the type of its value.
struct DocumentData {
    const void* value;
    Source source;
    std::function<std::optional<Source>(const std::string& path)> read;
};

}  // namespace detail

// A document as the editor has it now. It is valid during the call that gets it.
template <class T>
class Document {
public:
    Document(const detail::DocumentData& data) : data_(data) {}

    // Where the document has errors, this is the value of the repaired text.
    const auto& value() const
        requires(!std::is_void_v<T>)
    {
        return *static_cast<const T*>(data_.value);
    }
    // Its name is the document's path.
    const Source& source() const { return data_.source; }
    // Another file: the editor's text if that has it open, and else the disk's. Returns nothing if
    // the file cannot be read. When a file that `check` has asked for changes, it is called again.
    std::optional<Source> read(const std::string& path) const { return data_.read(path); }

private:
    const detail::DocumentData& data_;
};

namespace detail {

// Holds a function that takes a Document, or only its value and its Source.
template <class T>
struct CheckOf {
    CheckOf() = default;
    template <class Check>
        requires(!std::same_as<Check, CheckOf>)
    CheckOf(Check check) {
        if constexpr (std::is_void_v<T>) {
            if constexpr (std::invocable<Check&, const Source&>) {
                call = [check](const plyx::Document<T>& one) mutable {
                    return check(one.source());
                };
            } else {
                call = std::move(check);
            }
        } else if constexpr (std::invocable<Check&, const T&, const Source&>) {
            const std::function<std::vector<Diagnostic>(const T&, const Source&)> some = check;
            if (some)
                call = [some](const plyx::Document<T>& one) {
                    return some(one.value(), one.source());
                };
        } else {
            call = std::move(check);
        }
    }

    std::function<std::vector<Diagnostic>(const plyx::Document<T>&)> call;
};

// What the user's parser has made of a text.
struct Parsed {
    std::vector<Diagnostic> diagnostics;
    std::shared_ptr<const void> value;  // null if the parse gave none
};

// The user's code, without the type of the value. Each member may be empty.
struct Hooks {
    std::function<Parsed(const Source&, const Options&)> parse = {};
    bool has_actions = false;  // then `parse` can find errors that the syntax alone does not show
    std::function<std::vector<Diagnostic>(const DocumentData&)> check = {};
    std::function<std::vector<Location>(const DocumentData&, std::size_t)> definition = {};
    std::function<std::vector<Location>(const DocumentData&, std::size_t)> references = {};
    std::function<std::string(const DocumentData&, std::size_t)> hover = {};
    std::function<std::vector<Suggestion>(const DocumentData&, const Completion&)> complete = {};
    std::function<std::string(const DocumentData&)> format = {};
};

int serve(const ParserBase& parser, const Hooks& hooks, const Options& options,
          const std::string& name, std::istream* input, std::ostream* output);

}  // namespace detail

template <class T>
struct ServeOptions {
    // What the editor shows as the source of a diagnostic.
    std::string name = "plyx";
    // Your own diagnostics. It takes a `const Document<T>&`; or the document's value, unless that
    // is `void`, and its Source. A diagnostic that was made from the Source of another file is
    // shown in that file.
    detail::CheckOf<T> check = {};

    // These three are about what stands at an offset. Where one has no answer, the grammar's
    // `%define`, `%declare` and `%refer` give theirs.
    std::function<std::vector<Location>(const Document<T>&, std::size_t offset)> definition = {};
    // The uses, and not the definition.
    std::function<std::vector<Location>(const Document<T>&, std::size_t offset)> references = {};
    // The editor shows the text as code.
    std::function<std::string(const Document<T>&, std::size_t offset)> hover = {};
    // What to offer beside the keywords and the visible names.
    std::function<std::vector<Suggestion>(const Document<T>&, const Completion&)> complete = {};
    // The document's whole new text. It is never asked for a document with errors.
    std::function<std::string(const Document<T>&)> format = {};

    // The options of each parse. The server sets `repair` and `cancel` itself.
    Options parse = {};
    // Streams to use in place of standard input and output.
    std::istream* input = nullptr;
    std::ostream* output = nullptr;
};

// Speaks the Language Server Protocol until the editor ends it, and returns the status for `main`.
// The parser's actions and `check` run at each edit, on this thread. Meanwhile, what the program
// prints to standard output goes to standard error, unless `output` is set.
template <class T>
int serve(const Parser<T>& parser, const ServeOptions<std::type_identity_t<T>>& options = {}) {
    const auto parse = [&](const Source& source, const Options& choices) {
        // The value may point into the text, which the Result keeps alive.
        const auto result = std::make_shared<const Result<T>>(parser.try_parse(source, choices));
        detail::Parsed parsed{result->diagnostics(), nullptr};
        if (result->has_value()) parsed.value = {result, std::addressof(result->value())};
        return parsed;
    };
    return detail::serve(parser,
                         {parse, !std::is_same_v<T, Tree>, options.check.call, options.definition,
                          options.references, options.hover, options.complete, options.format},
                         options.parse, options.name, options.input, options.output);
}

}  // namespace plyx
