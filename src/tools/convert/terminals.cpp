#include "tools/convert/terminals.hpp"

#include <cctype>

namespace plyx::detail::conversion {

Terminals::Terminals(const BisonFile& bison) : names(bison.definition), bison_(bison) {
    const Definition& grammar = bison.definition;
    for (const Alternative& rule : grammar.alternatives) {
        for (const Item& item : rule.items) {
            if (item.kind == Item::Kind::symbol) used.insert(item.symbol.spelling());
        }
    }
    for (const Alternative& rule : grammar.alternatives) used.erase(rule.lhs.text);
    used.erase("error");
    known = used;
    for (const SymbolName& token : grammar.declared_tokens) known.insert(token.spelling());
    for (const PrecedenceLine& line : grammar.precedence) {
        for (const SymbolName& token : line.symbols) known.insert(token.spelling());
    }
}

std::optional<std::string> Terminals::named_in_c(const std::string& name) const {
    const std::string& prefix = bison_.token_prefix;
    const std::string bare = name.starts_with(prefix) ? name.substr(prefix.size()) : name;
    for (const std::string& candidate : {bare, name}) {
        if (candidate == "YYEOF" || bison_.end_names.contains(candidate)) return end_spelling;
        if (candidate == "error") return std::nullopt;
        if (known.contains(candidate) || candidate == "YYUNDEF") return candidate;
    }
    if (name == "EOF") return end_spelling;
    if (has_grammar()) return std::nullopt;
    return std::isdigit(static_cast<unsigned char>(name[0])) != 0 ? "TOKEN_" + name : name;
}

const std::string& Terminals::other_character() {
    if (other_character_.empty()) other_character_ = names.unused("CHARACTER");
    return other_character_;
}

}  // namespace plyx::detail::conversion
