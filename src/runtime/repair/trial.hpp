// Trial parses: the futures of a parse that has stopped at an error, under different edits. They
// run on the simulator's states, with no actions, and report no errors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/parser/simulator.hpp"
#include "runtime/repair/token_cursor.hpp"

namespace plyx::detail {

// Thrown if a trial needs a token that the caller of a PushParser has not fed yet.
struct NeedsMoreTokens {};

struct RepairStep {
    enum class Kind {
        read,
        remove,
        insert,
        finish,  // Gives the parser `$end`, whatever the lexer would say.
    };

    Kind kind = Kind::read;
    TokenMatch token = {};  // the next token of the input before this step
    const Insertion* insertion = nullptr;
};

// One point of one trial parse. Equal points have equal futures.
struct Trial {
    using Place = Id<struct TrialPlaceTag>;

    Simulator::Stack stack;
    Place place;  // in the input

    std::uint64_t key() const { return std::uint64_t{stack.index} << 32 | place.index; }
};

// Runs the trial parses for one error. While this object exists, the lexer records no errors or
// trivia. Its destructor puts the cursor back where it was.
class Trials final : public TokenReader {
public:
    // What the lexer gives at one place. Under `%contextual` that also depends on the parser, so a
    // place can have several.
    struct Next {
        TokenMatch token;
        LexerStateId state;
        bool can_read;
        bool can_remove;
        const InsertionTable* table;
        std::span<const Insertion> insertions;

        bool is_illegal() const { return token.outcome == error_terminal.index; }
        bool is_end() const { return token.outcome == end_terminal.index; }

    private:
        friend class Trials;
        // Where inserted text stands: after any dropped matches that switch the lexer's state.
        std::size_t insertion_offset_;
        // What the lexer asked the parser, with the answers.
        std::vector<std::pair<Lookahead, bool>> answers_;
        // The places after each step that has been tried, or nothing where it is not possible.
        std::optional<Trial::Place> after_read_, after_remove_;
        std::map<const Insertion*, std::optional<Trial::Place>> after_insert_;
    };

    // `shifted_until` is the end of the last token that the parser has taken.
    Trials(ParseContext& context, TokenCursor& cursor, Simulator& simulator,
           std::size_t shifted_until);
    ~Trials();

    Trial start(Simulator::Stack stack) { return {stack, Trial::Place(0)}; }
    const Next& next(Trial at) { return find_next(at); }
    std::size_t offset(Trial at) const { return places_[at.place.index].position.lexer.offset; }

    // Each of the three steps returns nothing if it is a syntax error, or if no edit of the text
    // could make it.
    std::optional<Trial> read(Trial at);
    std::optional<Trial> remove(Trial at);
    std::optional<Trial> insert(Trial at, const Insertion& insertion);
    // The stack after an inserted terminal, whether or not an edit of the text could make it.
    std::optional<Simulator::Stack> shift_inserted(Trial at, TerminalId terminal);
    // Whether the input ends here, and the parser would accept it.
    bool accepts(Trial at);
    // Deletes the next token even if `remove` would not.
    Trial force_remove(Trial at);

    // The work so far, in units of about one shift.
    std::size_t steps() const { return steps_; }
    ParseContext& context() const { return context_; }
    Simulator& simulator() const { return simulator_; }

    // Answers the lexer for the trial that is reading.
    bool can_take(TerminalId terminal, std::size_t offset) override;

private:
    struct PlaceData {
        TokenCursor::Position position;
        bool follows_line_break;  // whether one lies between the last token and this place
        std::vector<std::size_t> readings = {};
    };

    Next& find_next(Trial at);
    void peek(Trial at);
    bool has_line_break(Trial::Place from, std::size_t offset) const;
    // Returns the id of the cursor's position. `has_break` tells whether a line break lies between
    // that and the last token that the parser was given.
    Trial::Place current_place(bool has_break);

    ParseContext& context_;
    TokenCursor& cursor_;
    Simulator& simulator_;
    std::size_t steps_ = 0;

    std::deque<PlaceData> places_;
    std::unordered_multimap<std::uint64_t, Trial::Place> places_by_key_;
    std::deque<Next> readings_;
    TokenCursor::Position scratch_;

    // The trial for which the cursor has peeked, if it has done nothing since.
    std::optional<std::uint64_t> peeked_for_;
    Simulator::Stack reading_stack_;
    Trial::Place reading_place_;
    std::vector<std::pair<Lookahead, bool>> answers_;
};

}  // namespace plyx::detail
