// Tells the user of a repair: in words, and as changes to the text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "foresight/syntax_error.hpp"
#include "repair/edits.hpp"
#include "repair/terminal_texts.hpp"

namespace plyx::detail {

// Tells of a repair under the earlier error that has caused it. One note holds them all.
void note_repair(Diagnostic& cause, const std::string& description);

class RepairReport {
public:
    RepairReport(Run& run, const Matcher& matcher, SyntaxErrors& errors, Upcoming& tokens)
        : run_(run), matcher_(matcher), errors_(errors), tokens_(tokens) {}

    // "inserted ')' ';' and deleted 'x'". An edit that is not at the token `error` says where it
    // is. Empty if it changes nothing that was written.
    std::string describe(const Edits& repair, std::size_t error, bool skips);
    // Adds one for each run of edits. `before` is the token before the first that is upcoming.
    void add_text_edits(const Edits& repair, Span before, std::vector<Edit>& to);
    // Takes back the deletions of illegal text in a stretch that is deleted whole, or lexed again.
    void drop_edits_within(Span span);

private:
    std::string name_of(const TokenEdit& edit);
    std::vector<std::string_view> unwritten_before(std::size_t token);

    Run& run_;
    const Matcher& matcher_;
    SyntaxErrors& errors_;
    Upcoming& tokens_;
    std::optional<TerminalTexts> texts_;

    // Of the newest edit: where it ends, and the last word that it writes.
    struct {
        std::size_t token;
        std::size_t offset;
    } edited_until_{};
    std::string_view last_word_;
};

}  // namespace plyx::detail
