// What plyx says about a grammar or an input, and the exceptions that carry it.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <vector>

#include "plyx/span.hpp"

namespace plyx {

class Source;

enum class Severity { warning, error };

// A change to an input: `text` in place of what is at `span`.
struct Edit {
    Span span;
    std::string text;

    friend bool operator==(const Edit&, const Edit&) = default;
};

// Another place that bears on a diagnostic. The members mean what those of a Diagnostic do.
struct Note {
    std::string message;
    std::string file;
    std::size_t line = 0;
    std::size_t column = 0;
    Span span;
    std::string excerpt;
    Span highlight;
};

// One error or warning. It owns all its text, so it outlives the input.
struct Diagnostic {
    Severity severity = Severity::error;
    std::string code;  // the kind of problem, such as "syntax" or "shadowed"
    std::string message;

    std::string file;
    std::size_t line = 0;    // 0 where the problem has no place
    std::size_t column = 0;  // 0 where only the line is known, as for a rule written in C++
    Span span;

    std::string excerpt;  // the line at fault, cut around the place if it is long
    Span highlight;       // the place, within `excerpt`

    std::vector<std::string> notes;     // the cause, or what to do about it
    std::string found;                  // of a syntax error: the terminal that came
    std::vector<std::string> expected;  // of a syntax error: those that could have come
    std::vector<Edit> edits = {};    // under `repair`: what it assumed, in the order of the input
    std::vector<Note> related = {};  // the notes that have a place

    // Adds a note with a place, which may be in another file: "first used here".
    Diagnostic& note(const Source& source, Span place, std::string text) &;
    Diagnostic note(const Source& source, Span place, std::string text) &&;

    // `FILE:LINE:COLUMN: error: MESSAGE`, the excerpt, a caret and the notes, each ending its line.
    std::string render(bool colour = false) const;
};

// Writes `render()`, in colour if `out` is std::cerr on a terminal and NO_COLOR is not set.
std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic);

// The base of plyx's exceptions. `what()` is all the diagnostics, rendered.
class Error : public std::runtime_error {
public:
    explicit Error(std::vector<Diagnostic> diagnostics);
    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

// The language's definition is wrong: a pattern, a rule, an action's types or a callback.
class GrammarError : public Error {
public:
    using Error::Error;
};

// The input is wrong.
class ParseError : public Error {
public:
    using Error::Error;
};

// A file cannot be read or written.
class FileError : public Error {
public:
    using Error::Error;
};

// The option `cancel` has asked for it.
class Cancelled : public Error {
public:
    using Error::Error;
};

}  // namespace plyx
