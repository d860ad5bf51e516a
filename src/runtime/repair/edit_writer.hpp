// Turns the inserted and deleted tokens of repairs into `Diagnostic::edits`: changes to the text
// after which the lexer gives those same tokens.
//
// That takes more than the tokens' own texts. Two words need a blank between them. A line whose
// first token is deleted must keep its indentation. And under `%indent`, a line that a repair has
// moved into or out of a block must be indented anew.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/repair/token_cursor.hpp"

namespace plyx::detail {

class EditWriter {
public:
    EditWriter(ParseContext& context, TokenCursor& cursor) : context_(context), cursor_(cursor) {}

    // Starts the edits for an error. They go to the diagnostic with that index, if there is one.
    // `last_token` is the token before the error.
    void start(std::optional<std::size_t> diagnostic, Span last_token);

    // Call one of the next three functions for each token of the repaired input, while the cursor
    // is at that token. `keep` may be skipped in the middle of a line, except right after an edit.
    void keep(const TokenMatch& token);
    void remove(const TokenMatch& token);
    void insert(const Insertion& insertion, std::size_t offset, LexerStateId state_after);
    // Deletes the text of a symbol that has been parsed already.
    void remove_parsed(Span symbol);
    // Writes the edit that is still growing.
    void flush();

private:
    void open_at(std::size_t offset);
    void append(std::string_view word, LexerStateId state);
    // Returns false for the tokens that `%indent` makes from the lines' margins.
    bool follow_layout(TerminalId terminal, std::size_t offset);
    // Whether the open edit starts a line, and `offset` lies in that line.
    bool follows_new_break(std::size_t offset) const;
    void indent_line(std::size_t offset);
    void write(Edit edit);
    LexerStateId state() const { return cursor_.position().lexer.states.current; }

    ParseContext& context_;
    TokenCursor& cursor_;
    std::optional<std::size_t> diagnostic_;

    std::optional<Edit> open_;  // Adjacent edits grow into one.
    LexerStateId open_state_;   // The lexer is in this state at the end of the open edit.
    bool open_switches_state_ = false;
    // The last token before the open edit's end, and the offset at which it ends.
    std::string_view last_word_;
    std::size_t last_end_ = 0;

    // Under `%indent`: the margin of each open block in the edited text.
    std::vector<std::string> margins_;
    bool at_line_start_ = true;
    bool opens_block_ = false;
    // The first offset at which text was deleted before the first token of a line.
    std::optional<std::size_t> first_removal_;
    std::size_t blanks_removed_until_ = 0;  // Such a deletion takes the blanks after it along.
};

}  // namespace plyx::detail
