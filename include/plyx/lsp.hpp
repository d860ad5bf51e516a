// A language server for a parser's language. It is in the library plyx::lsp.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <type_traits>
#include <vector>

#include "plyx/parser.hpp"

namespace plyx {

namespace detail {

template <class T>
struct CheckOf {
    using Type = std::function<std::vector<Diagnostic>(const T& value, const Source& source)>;
};
template <>
struct CheckOf<void> {
    using Type = std::function<std::vector<Diagnostic>(const Source& source)>;
};

// Parses a document, and returns all that is wrong with it.
using Diagnose = std::function<std::vector<Diagnostic>(const Source&, const Options&)>;

// Without `diagnose`, the diagnostics are those of the syntax alone.
int serve(const ParserBase& parser, const Diagnose& diagnose, const Options& options,
          const std::string& name, std::istream* input, std::ostream* output);

}  // namespace detail

template <class T>
struct ServeOptions {
    // What the editor shows as the source of a diagnostic.
    std::string name = "plyx";
    // Your own diagnostics. It takes a document's value, unless that is `void`, and its Source.
    // Where the document has errors, the value is that of the repaired text.
    typename detail::CheckOf<T>::Type check = {};
    // For each parse. The server sets `repair` and `cancel` itself.
    Options parse = {};
    // In place of standard input and output.
    std::istream* input = nullptr;
    std::ostream* output = nullptr;
};

// Speaks the Language Server Protocol until the editor ends it, and returns the status for `main`.
// The parser's actions and `check` run at each edit, on this thread. Meanwhile, what the program
// prints to standard output goes to standard error, unless `output` is set.
template <class T>
int serve(const Parser<T>& parser, const ServeOptions<std::type_identity_t<T>>& options = {}) {
    detail::Diagnose diagnose = [&](const Source& source, const Options& choices) {
        std::vector<Diagnostic> all, own;
        try {
            const Result<T> result = parser.try_parse(source, choices);
            all = result.diagnostics();
            if (!options.check || !result.has_value()) return all;
            if constexpr (std::is_void_v<T>) {
                own = options.check(source);
            } else {
                own = options.check(result.value(), source);
            }
        } catch (const ParseError& error) {
            own = error.diagnostics();
        }
        all.insert(all.end(), own.begin(), own.end());
        return all;
    };
    if (std::is_same_v<T, Tree> && !options.check) diagnose = nullptr;
    return detail::serve(parser, diagnose, options.parse, options.name, options.input,
                         options.output);
}

}  // namespace plyx
