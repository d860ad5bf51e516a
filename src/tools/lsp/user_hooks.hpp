// Calls the functions of a program's ServeOptions, and remembers which files its check has read.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "plyx/lsp.hpp"
#include "tools/lsp/file_watch.hpp"
#include "tools/lsp/service.hpp"

namespace plyx::detail::lsp {

// An answer is empty if the program has no such function, or if the document has no value.
class UserHooks {
public:
    UserHooks(Hooks hooks, Options options)
        : hooks_(std::move(hooks)), options_(std::move(options)) {}

    bool offers(Feature feature) const;
    // Whether the program's parser must run to find all of a document's diagnostics.
    bool diagnoses() const { return hooks_.has_actions || hooks_.check; }
    // Runs the program's parser, with its actions, unless it has just parsed this text.
    const Parsed& parse(const Query& query);

    std::vector<Diagnostic> check(const Query& query);
    // Whether the last check of `document` has asked for the file `other`.
    bool has_read(const Text& document, const Text& other) const;
    // True if a file that a check has asked for has changed on disk.
    bool take_disk_change() { return watch_.take_change(); }

    std::vector<Location> definitions(const Query& query, std::size_t offset);
    std::vector<Location> references(const Query& query, std::size_t offset);
    std::string hover(const Query& query, std::size_t offset);
    std::vector<CompletionItem> complete(const Query& query, const Completion& completion);
    // Throws a Failure if the document has errors.
    std::string format(const Query& query);

private:
    template <class Answer, class... Argument>
    Answer ask(const std::function<Answer(const DocumentData&, Argument...)>& hook,
               const Query& query, std::type_identity_t<Argument>... arguments);

    Hooks hooks_;
    Options options_;
    // Only the last value is kept, so that it agrees with what its actions have left in `env`.
    SharedText parsed_text_;
    Parsed parsed_;
    // The `identity_of` each file that a check has asked for, by the URI of its document.
    std::map<std::string, std::set<std::string>> files_read_;
    FileWatch watch_;
};

}  // namespace plyx::detail::lsp
