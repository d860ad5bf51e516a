// Where something in a language's definition was written, and diagnostics that point there.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plyx/diagnostic.hpp"
#include "plyx/source.hpp"

namespace plyx::detail {

// A text that a user wrote: a whole file, or a string in one (a docstring or a pattern).
struct Document {
    Source source;  // named after the file
    // Where a string stands in its file, or 0 for a whole file. A diagnostic about a string names
    // this position, and quotes the string.
    std::size_t line = 0;
    std::size_t column = 0;
};

struct Place {
    std::shared_ptr<const Document> document;  // null for what nobody wrote, such as `$end`
    Span span;

    static Place of_file(Source source);
    static Place of_string(std::string text, std::string file, std::size_t line,
                           std::size_t column = 0);

    std::string_view text() const;
    // `inner` counts from the start of this place.
    Place part(Span inner) const;
    // A place whose text is `text`, reported at this place's line. It serves for text that the file
    // does not hold as it is, such as a pattern that was joined from several strings.
    Place quoting(std::string text) const;

    std::string file() const;
    std::size_t line() const;
    std::size_t column() const;
    std::string file_and_line() const;  // "calc.cpp:14"
};

// Collects the problems of one build, so that all are reported at once.
class Diagnostics {
public:
    // Returns the diagnostic, so that notes can be added. It is valid until the next call.
    Diagnostic& error(const Place& place, std::string code, std::string message);
    // `subjects` names the symbols and token rules that the warning is about, for `%allow`.
    Diagnostic& warning(const Place& place, std::string code, std::string message,
                        const std::vector<std::string>& subjects = {});
    // Adds a warning that was found earlier.
    void repeat(const Diagnostic& warning) {
        if (!allowed_.contains({warning.code, ""})) all_.push_back(warning);
    }
    // Drops the later warnings with this code that are about `subject`, or all if that is empty.
    void allow(std::string code, std::string subject);

    std::size_t error_count() const { return error_count_; }
    const std::vector<Diagnostic>& all() const { return all_; }
    // Throws a GrammarError with the errors, if there are any.
    void throw_errors() const;

private:
    std::vector<Diagnostic> all_;
    std::size_t error_count_ = 0;
    std::set<std::pair<std::string, std::string>> allowed_;
    Diagnostic dropped_;  // takes the notes of a warning that is allowed
};

[[noreturn]] void throw_grammar_error(const Place& place, std::string code, std::string message);

}  // namespace plyx::detail
