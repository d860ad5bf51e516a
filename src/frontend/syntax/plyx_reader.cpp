#include "frontend/syntax/plyx_reader.hpp"

#include "frontend/syntax/string_literal.hpp"
#include "support/text/compose.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail {
namespace {

// Pieces that are joined to themselves double at each line.
constexpr std::size_t max_joined_size = std::size_t{1} << 20;

}  // namespace

void PlyxReader::close_directive(std::string_view /*all*/) {
    if (directive.name.text != "include") return apply_directive(directive, definition);
    for (const Word& path : included_paths(directive)) include_file(path);
}

void PlyxReader::export_pieces(PieceTexts& shared) const {
    for (const auto& [name, piece] : pieces_) shared[name] = piece.text;
}

void PlyxReader::import_pieces(const PieceTexts& shared) {
    for (const auto& [name, text] : shared) pieces_.try_emplace(name, Piece{text});
}

void PlyxReader::open_assignment(std::string_view name) {
    assigned_ = word(name);
    value_.clear();
    const std::string_view before = text_before(name);
    const std::size_t last = before.find_last_not_of(" \t\f\v");
    follows_symbols_ = last != std::string_view::npos &&
                       std::string_view("\r\n;").find(before[last]) == std::string_view::npos;
}

void PlyxReader::refuse_value(std::string_view at, std::string message) const {
    if (follows_symbols_ && !assigns_token()) {
        throw Unreadable{assigned_.place.text(),
                         compose("a label follows its symbol: write `SYMBOL@{}`", assigned_.text)};
    }
    throw Unreadable{at, std::move(message)};
}

void PlyxReader::refuse_term(std::string_view at) const {
    refuse_value(at, "expected a string, or the name of a piece");
}

void PlyxReader::add_string(std::string_view literal) {
    value_ += string_value(literal);
    last_string_ = literal;
}

void PlyxReader::add_piece(std::string_view name) {
    const auto piece = pieces_.find(name);
    if (piece == pieces_.end())
        refuse_value(name, compose("'{}' has not been given a string above", name));
    value_ += piece->second.text;
    if (const auto index = piece->second.index) definition.pieces[*index].is_used = true;
    if (value_.size() > max_joined_size) {
        throw Unreadable{name, "the joined string is longer than the limit of 1 MiB"};
    }
}

void PlyxReader::close_value(std::string_view value) {
    Piece& piece = pieces_[assigned_.text] = {value_};
    if (!assigns_token()) {
        piece.index = definition.pieces.size();
        definition.pieces.push_back({.name = assigned_, .follows_symbols = follows_symbols_});
        return;
    }
    // A pattern that stands in the file as it is can have its errors shown there.
    const bool is_verbatim = value == last_string_ && string_body(value) == value_;
    definition.tokens.push_back(
        {.name = assigned_,
         .pattern = is_verbatim ? at(string_body(value)) : at(value).quoting(value_)});
}

void PlyxReader::check_is_token(std::string_view arrow) const {
    if (assigns_token()) return;
    throw Unreadable{arrow, compose("only a token rule has actions: name it t_{}", assigned_.text)};
}

void PlyxReader::add_action(std::string_view name) {
    token().actions.push_back({TokenAction::kind_named(name), {"", at(name)}});
}

Word PlyxReader::terminal_word(std::string_view name_or_string) const {
    const SymbolName symbol = symbol_name(name_or_string);
    return {symbol.spelling(), symbol.place};
}

void PlyxReader::set_action_argument(std::string_view argument) {
    token().actions.back().argument = terminal_word(argument);
}

void PlyxReader::set_message(std::string_view literal) {
    token().actions.back().argument = {string_value(literal), at(literal)};
}

void PlyxReader::open_keywords(std::string_view name) {
    keyword_case_ = name == "keywords" ? match_case : ignore_case;
}

void PlyxReader::add_keyword(std::string_view terminal) {
    token().keywords.push_back({terminal_word(terminal), "", keyword_case_});
}

void PlyxReader::set_keyword_text(std::string_view literal) {
    token().keywords.back().text = string_value(literal);
}

}  // namespace plyx::detail
