// Writes ANTLR's lexer rules as patterns for the flags `longest` and `dotall`.
//
// A rule that others use becomes a piece, which they join with `+`. A piece is only text, so a rule
// that leads to a recursion is instead written out in each token that uses it, as a named group:
//
//     fragment DIGIT : [0-9] ;                 DIGIT = r'[0-9]'
//     TAG : '#' DIGIT BOX ;                    t_TAG = r'#' + DIGIT + r'(?P<BOX><(?&BOX)*>)'
//     fragment BOX : '<' BOX* '>' ;
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/antlr/g4_grammar.hpp"

namespace plyx::detail::antlr {

class PatternWriter {
public:
    // How a pattern joins with what stands around it, from the loosest to the tightest.
    enum class Binding { choice, sequence, atom };

    // A stretch of a pattern: its text, or else the piece of that name.
    struct Term {
        std::string text;
        bool is_piece = false;
    };

    struct Pattern {
        std::vector<Term> terms = {};
        Binding binding = Binding::atom;
        bool can_be_empty = false;

        // The operands of the `+` that joins it in a `.plyx` file, each but the first with its `+`.
        std::vector<std::string> words() const;
    };

    // This and `of_token` throw a GrammarError.
    explicit PatternWriter(const G4Grammar& grammar);

    // The arguments of `%flags`.
    std::string flags() const;
    bool ignores_case() const { return ignores_case_; }
    bool is_piece(const Rule& rule) const { return pieces_.contains(&rule); }
    // The pieces, each after those that it uses.
    const std::vector<const Rule*>& piece_order() const { return piece_order_; }

    const Pattern& of_piece(const Rule& rule) const { return pieces_.at(&rule); }
    Pattern of_token(const Rule& rule);

private:
    Pattern of_use(const Rule& rule);
    Pattern of_rule(const Rule& rule);
    Pattern of_choices(const std::vector<Choice>& choices);
    Pattern of_element(const Element& element);
    Pattern of_atom(const Element& element);
    Pattern of_set(const std::vector<SetMember>& members, bool is_negated) const;
    Pattern of_reference(const Element& element);
    void add_members(const Element& element, std::vector<SetMember>& members) const;
    bool ignores_case(const Rule& rule) const;

    const G4Grammar& grammar_;
    bool ignores_case_ = false;
    std::map<const Rule*, Pattern> pieces_;
    std::vector<const Rule*> piece_order_;
    std::set<const Rule*> recursive_;

    // The rest describe the pattern that is being written.
    std::vector<const Rule*> open_rules_;
    std::map<const Rule*, bool> groups_;  // whether each of its named groups can be empty
    std::size_t depth_ = 0;
    std::size_t element_count_ = 0;
};

}  // namespace plyx::detail::antlr
