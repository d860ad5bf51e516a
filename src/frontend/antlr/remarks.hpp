// What a converted file says beside its rules: the old comments, and the target code that it lacks.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/antlr/g4_grammar.hpp"
#include "frontend/writing/layout.hpp"

namespace plyx::detail::antlr {

// Something of the old grammar that the new one does not have.
struct Omission {
    Place place;
    std::string message;
    bool may_change_parse = false;  // if so, the new file has a `%todo` line for it
};

// Each function that returns a string gives whole lines. Comments are handed out in order, so the
// parts of a file must be asked for in order too.
class Remarks {
public:
    explicit Remarks(const G4Grammar& grammar);

    // The comments and the code before a file's first rule, and the comments after its last.
    std::string head_of(const File& file);
    std::string end_of(const File& file) { return comments_.at(&file).rest(); }
    // The comments before a rule, and the empty line if it has one.
    std::string before(const Rule& rule);
    // Drops the comments of a rule that is not written.
    void skip(const Rule& rule);
    conversion::CommentQueue& comments_of(const Rule& rule);

    // Writes the rule's target code as comments.
    std::string code_of(const Rule& rule);
    // A line that keeps the grammar from building until its user has deleted it.
    std::string todo(std::string_view part, const std::string& problem);

    std::vector<Omission> omissions() && { return std::move(omissions_); }

private:
    std::string of_code(std::string_view code, std::string_view owner, bool may_change_parse);
    bool can_change_parse(std::string_view parser_code) const;

    const G4Grammar& grammar_;
    std::map<const File*, conversion::CommentQueue> comments_;
    std::vector<Omission> omissions_;
};

}  // namespace plyx::detail::antlr
