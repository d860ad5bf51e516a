#include "notation/bison_reader.hpp"

#include <cctype>

#include "notation/directives.hpp"
#include "notation/string_literal.hpp"
#include "text/peg.hpp"

namespace plyx::detail {

BisonReader::BisonReader(const Place& whole)
    : RuleReader(whole), built_in_names_{{"YYEOF", "$end"}, {"YYerror", "error"}} {
    definition.place = whole.part({});
    definition.has_lexer = false;
}

void BisonReader::open_declaration(std::string_view name) {
    declaration_ = name;
    arguments_.clear();
}

void BisonReader::close_declaration(std::string_view /*all*/) {
    const auto associativity =
        associativity_named(declaration_ == "binary" ? "nonassoc" : declaration_);
    if (associativity || declaration_ == "token" || declaration_ == "term") {
        declare_tokens(associativity);
    } else if (declaration_ == "start" || declaration_ == "expect") {
        Directive directive{word(declaration_), {}};
        for (const std::string_view name : arguments_)
            directive.arguments.push_back(symbol_name(name));
        apply_directive(directive, definition);
    } else if (declaration_ == "glr-parser") {
        definition.algorithm = Algorithm::glr;
    } else if (declaration_ == "no-default-prec") {
        definition.uses_last_terminal = false;
    } else if (declaration_ == "define" && arguments_.size() == 2 && arguments_[0] == "lr.type" &&
               arguments_[1].find("lalr") == std::string_view::npos &&
               definition.algorithm != Algorithm::glr) {
        definition.algorithm = Algorithm::ielr;
    }
}

void BisonReader::declare_tokens(std::optional<Associativity> associativity) {
    std::vector<SymbolName> symbols;
    for (const std::string_view argument : arguments_) {
        const bool is_number = std::isdigit(static_cast<unsigned char>(argument[0])) != 0;
        const bool is_alias = !associativity && argument[0] == '"';
        if (!is_number && !is_alias) {
            symbols.push_back(symbol_name(argument));
            if (argument[0] == '\'') characters_.insert(symbols.back().text);
            if (!symbols.back().quoted) definition.declared_tokens.push_back(symbols.back());
        } else if (symbols.empty()) {
            throw Unreadable{argument, "expected the name of a token before this"};
        } else if (is_alias) {
            aliases_.emplace(string_value(argument), symbols.back());
            definition.display_names.push_back({symbols.back(), string_value(argument)});
        } else if (number_value(argument) == 0) {
            built_in_names_.emplace(symbols.back().text, "$end");
        }
    }
    if (associativity) definition.precedence.push_back({*associativity, std::move(symbols)});
}

void BisonReader::keep_pending_code() {
    if (pending_code_.empty()) return;
    sequence().push_back({.kind = Item::Kind::mid_rule_action, .place = at(pending_code_)});
    pending_code_ = {};
}

void BisonReader::add_rule_symbol(std::string_view symbol) {
    keep_pending_code();
    add_symbol(symbol);
    if (symbol[0] == '\'') characters_.insert(sequence().back().symbol.text);
    if (symbol == "YYUNDEF") definition.declared_tokens.push_back(sequence().back().symbol);
}

void BisonReader::add_code(std::string_view code) {
    keep_pending_code();
    pending_code_ = code;
}

void BisonReader::close_rule(std::string_view body) {
    pending_code_ = {};
    close_alternative(sequence().empty() ? body : sequence().back().place.text());
}

void BisonReader::replace_alias(SymbolName& symbol) {
    if (symbol.place.text().starts_with('"')) {
        if (const auto alias = aliases_.find(symbol.text); alias != aliases_.end()) {
            symbol = {alias->second.text, alias->second.quoted, symbol.place};
        } else if (characters_.contains(symbol.text)) {
            // To Bison, "x" and 'x' are two terminals.
            symbol = {'"' + symbol.text + '"', false, symbol.place};
            definition.declared_tokens.push_back(symbol);
        }
    }
    if (symbol.quoted) return;
    const auto built_in = built_in_names_.find(symbol.text);
    if (built_in != built_in_names_.end()) symbol.text = built_in->second;
}

Definition BisonReader::finish() && {
    std::erase_if(definition.declared_tokens, [&](const SymbolName& token) {
        return built_in_names_.contains(token.text) || token.text == "error";
    });
    for (DisplayName& name : definition.display_names) replace_alias(name.terminal);
    for (PrecedenceLine& line : definition.precedence) {
        for (SymbolName& symbol : line.symbols) replace_alias(symbol);
    }
    for (Alternative& alternative : definition.alternatives) {
        for (Item& item : alternative.items) replace_alias(item.symbol);
        if (alternative.precedence) replace_alias(*alternative.precedence);
    }
    return std::move(definition);
}

}  // namespace plyx::detail
