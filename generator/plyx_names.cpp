#include "plyx_names.hpp"

#include <fmt/core.h>

#include <cctype>

#include "text/escape.hpp"

namespace plyx::command {
namespace {

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

// The name with `_` for each character that cannot stand where it does.
std::string spellable(std::string name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool joins_words = name[i] == '-' && i > 0 && is_word_character(name[i + 1]);
        if (!is_word_character(name[i]) && !joins_words) name[i] = '_';
    }
    return name;
}

}  // namespace

PlyxNames::PlyxNames(const detail::Definition& bison) {
    for (const detail::SymbolName& token : bison.declared_tokens) taken_.insert(token.text);
    for (const detail::Alternative& rule : bison.alternatives) taken_.insert(rule.lhs.text);
}

std::string PlyxNames::of(const std::string& name) {
    if (const auto known = renamed_.find(name); known != renamed_.end()) return known->second;
    std::string spelled = name == "$end" ? "END" : spellable(name);
    if (spelled == name) return name;
    return renamed_[name] = take_unused(std::move(spelled));
}

std::string PlyxNames::of(const detail::SymbolName& symbol) {
    return symbol.quoted ? detail::python_repr(symbol.text) : of(symbol.text);
}

std::string PlyxNames::marker_in(const std::string& nonterminal) {
    return take_unused(fmt::format("{}_action{}", nonterminal, ++marker_counts_[nonterminal]));
}

std::string PlyxNames::take_unused(std::string name) {
    while (!taken_.insert(name).second) name += '_';
    return name;
}

}  // namespace plyx::command
