// The semantic actions for the directives and token rules of plyx_syntax.hpp.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/directives.hpp"
#include "frontend/syntax/rule_reader.hpp"

namespace plyx::detail {

class PlyxReader : public RuleReader {
public:
    using RuleReader::RuleReader;

    void open_directive(std::string_view name) { directive = {.name = word(name)}; }
    void add_argument(std::string_view text) { directive.arguments.push_back(symbol_name(text)); }
    void set_outcome(std::string_view name) { directive.outcome = word(name); }
    void set_operand(std::string_view text) { directive.operand = symbol_name(text); }
    void close_directive(std::string_view all);

    void open_assignment(std::string_view name);
    void add_string(std::string_view literal);
    void add_piece(std::string_view name);
    [[noreturn]] void refuse_term(std::string_view at) const;
    void close_value(std::string_view value);
    void check_is_token(std::string_view arrow) const;

    void add_action(std::string_view name);
    void set_action_argument(std::string_view argument);
    void set_message(std::string_view literal);
    void open_keywords(std::string_view name);
    void add_keyword(std::string_view terminal);
    void set_keyword_text(std::string_view literal);

    // Forgets an entry that has a mistake. A broken piece counts as empty, so that its uses cause
    // no further errors.
    void abandon_entry() {
        abandon_groups();
        pieces_.try_emplace(assigned_.text);
    }

    // Pieces pass from an included file to those that are read after it.
    using PieceTexts = std::map<std::string, std::string>;
    void export_pieces(PieceTexts& shared) const;
    void import_pieces(const PieceTexts& shared);

    Directive directive;
    std::function<void(const Word& path)> include_file;

private:
    struct Piece {
        std::string text;
        std::optional<std::size_t> index;  // into `Definition::pieces`; none for a token rule
    };

    // Other tools write a label as `name=SYMBOL`, which here reads as the start of a piece.
    [[noreturn]] void refuse_value(std::string_view at, std::string message) const;
    bool assigns_token() const { return assigned_.text.starts_with("t_"); }
    TokenDefinition& token() { return definition.tokens.back(); }
    Word terminal_word(std::string_view name_or_string) const;

    Word assigned_;
    bool follows_symbols_ = false;
    std::string value_;
    std::string_view last_string_;
    std::map<std::string, Piece, std::less<>> pieces_;
    KeywordCase keyword_case_ = match_case;
};

}  // namespace plyx::detail
