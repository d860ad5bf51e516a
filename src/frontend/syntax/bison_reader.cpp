#include "frontend/syntax/bison_reader.hpp"

#include <cctype>

#include "frontend/syntax/c_literal.hpp"
#include "frontend/syntax/directives.hpp"
#include "frontend/syntax/string_literal.hpp"
#include "support/text/peg.hpp"

namespace plyx::detail {

BisonReader::BisonReader(const Place& whole, Diagnostics& diagnostics)
    : RuleReader(whole),
      diagnostics_(diagnostics),
      settings_(diagnostics),
      built_in_names_{{"YYEOF", "$end"}, {"YYerror", "error"}} {
    literal_value = c_literal_value;
    definition.place = whole.part({});
    definition.has_lexer = false;
}

bool BisonReader::skip_placeholder(std::string_view placeholder) {
    if (!definition.place.file().ends_with(".in")) return false;
    diagnostics_.warning(at(placeholder), "bison",
                         "this is skipped: if it stands for tokens or rules, fill it in first");
    return true;
}

void BisonReader::open_declaration(std::string_view name) {
    declaration_ = name;
    arguments_.clear();
}

void BisonReader::close_declaration(std::string_view /*all*/) {
    const auto associativity =
        associativity_named(declaration_ == "binary" ? "nonassoc" : declaration_);
    const bool declares_tokens = associativity || declaration_ == "token" || declaration_ == "term";
    if (declares_tokens || declaration_ == "type") note_typed_tokens();
    if (!declares_tokens && declaration_ != "start" && declaration_ != "expect")
        return read_setting();
    std::erase_if(arguments_, [](std::string_view tag_or_code) {
        return tag_or_code[0] == '<' || tag_or_code[0] == '{';
    });
    if (declares_tokens) return declare_tokens(associativity);
    Directive directive{word(declaration_), {}};
    for (const std::string_view name : arguments_) directive.arguments.push_back(symbol_name(name));
    apply_directive(directive, definition);
}

void BisonReader::note_typed_tokens() {
    bool has_tag = false;
    for (const std::string_view argument : arguments_) {
        if (has_tag) file_.typed_tokens.emplace(argument);
        has_tag = has_tag || argument[0] == '<';
    }
}

void BisonReader::read_setting() {
    std::vector<Word> values;
    for (const std::string_view argument : arguments_) {
        const bool is_wrapped = argument[0] == '"' || argument[0] == '{';
        values.push_back(word(is_wrapped ? argument.substr(1, argument.size() - 2) : argument));
    }
    settings_.read(word(declaration_), values);
}

void BisonReader::check_literal(std::string_view literal) {
    if (literal[0] != '"' && literal[0] != '\'') return;
    std::string_view rest = literal.substr(1, literal.size() - 2);
    std::size_t size = 0;
    for (; !rest.empty(); ++size) {
        if (rest[0] != '\\') {
            rest.remove_prefix(1);
        } else if (take_c_escape(rest).value_or(0) == 0) {
            warn_that_bison_refuses(at(literal), "an escape here is no character", diagnostics_);
            return;
        }
    }
    if (literal[0] == '\'' && size > 1)
        warn_that_bison_refuses(at(literal), "single quotes hold one byte", diagnostics_);
}

void BisonReader::declare_tokens(std::optional<Associativity> associativity) {
    std::vector<SymbolName> symbols;
    for (const std::string_view argument : arguments_) {
        const bool is_number = std::isdigit(static_cast<unsigned char>(argument[0])) != 0;
        const bool is_alias = !associativity && argument[0] == '"';
        check_literal(argument);
        if (!is_number && !is_alias) {
            symbols.push_back(symbol_name(argument));
            if (argument[0] == '\'') characters_.insert(symbols.back().text);
            if (!symbols.back().quoted) definition.declared_tokens.push_back(symbols.back());
        } else if (symbols.empty()) {
            throw Unreadable{argument, "expected the name of a token before this"};
        } else if (is_alias) {
            aliases_.emplace(c_literal_value(argument), symbols.back());
            definition.display_names.push_back({symbols.back(), c_literal_value(argument)});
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
    check_literal(symbol);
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

BisonFile BisonReader::finish() && {
    settings_.apply(definition);
    std::erase_if(definition.declared_tokens, [&](const SymbolName& token) {
        return built_in_names_.contains(token.text) || token.text == "error";
    });
    for (DisplayName& name : definition.display_names) replace_alias(name.symbol);
    for (PrecedenceLine& line : definition.precedence) {
        for (SymbolName& symbol : line.symbols) replace_alias(symbol);
    }
    for (Alternative& alternative : definition.alternatives) {
        for (Item& item : alternative.items) replace_alias(item.symbol);
        if (alternative.precedence) replace_alias(*alternative.precedence);
    }
    for (const auto& [start, comment] : comments_) file_.comments.push_back(at(comment));
    for (const auto& [name, meaning] : built_in_names_) {
        if (meaning == "$end") file_.end_names.insert(name);
    }
    file_.token_prefix = settings_.token_prefix();
    file_.definition = std::move(definition);
    return std::move(file_);
}

}  // namespace plyx::detail
