// A whole grammar of ANTLR 4: a lexer and a parser, with the rules that they import.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/antlr/g4_file.hpp"
#include "frontend/resolve/alternative.hpp"

namespace plyx::detail::antlr {

// Reads a file in the folder of the grammar, or throws Unreadable.
using ReadBeside = std::function<Source(const Word& name)>;

class G4Grammar {
public:
    // `other` is the second half of a grammar whose lexer and parser have a file each. Throws a
    // GrammarError.
    G4Grammar(const Source& source, const std::optional<Source>& other, ReadBeside read_beside);

    const Rule* find(std::string_view name) const;
    // The lexer rule that is just this literal, and so gives it a name.
    const Rule* alias_of(const Element& literal) const;

    // These take a part of any of the files.
    const File& file_of(std::string_view part) const;
    Place place_of(std::string_view part) const;
    [[noreturn]] void refuse(std::string_view part, std::string message) const;

    // The files whose options hold for the tokens and for the productions. They may be the same.
    const File* lexer = nullptr;
    const File* parser = nullptr;
    // These are in ANTLR's order: a file comes before those that it imports. An imported rule is
    // left out if an earlier one has its name.
    std::vector<const File*> files;
    std::vector<const Rule*> lexer_rules, parser_rules;

private:
    const File& read(const Source& source) { return read_.emplace_back(read_g4_file(source)); }
    const File& read_named(std::string_view name);
    void add_file(const File& file);
    void check_references() const;

    ReadBeside read_beside_;
    std::deque<File> read_;
    std::map<std::string_view, const Rule*> rules_;
    std::map<std::u32string, const Rule*> aliases_;
};

}  // namespace plyx::detail::antlr
