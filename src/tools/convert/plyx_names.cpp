#include "tools/convert/plyx_names.hpp"

#include <cctype>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"

namespace plyx::detail::conversion {
namespace {

bool is_word_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

}  // namespace

std::string spellable(std::string name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool joins_words = name[i] == '-' && i > 0 && is_word_character(name[i + 1]);
        if (!is_word_character(name[i]) && !joins_words) name[i] = '_';
    }
    return name;
}

std::string take_unused(std::string name, std::set<std::string>& taken) {
    while (!taken.insert(name).second) name += '_';
    return name;
}

PlyxNames::PlyxNames(const Definition& bison) {
    for (const SymbolName& token : bison.declared_tokens) taken_.insert(token.text);
    for (const Alternative& rule : bison.alternatives) taken_.insert(rule.lhs.text);
}

std::string PlyxNames::of(const std::string& spelling) {
    if (spelling.starts_with('\'')) return python_repr(spelling.substr(1, spelling.size() - 2));
    if (const auto text = quoted_.find(spelling); text != quoted_.end())
        return python_repr(text->second);
    if (const auto known = renamed_.find(spelling); known != renamed_.end()) return known->second;
    std::string spelled = spelling == "$end" ? "END" : spellable(spelling);
    if (spelled == spelling) return spelling;
    return renamed_[spelling] = unused(std::move(spelled));
}

std::string PlyxNames::marker_in(const std::string& nonterminal) {
    return unused(compose("{}_action{}", nonterminal, ++marker_counts_[nonterminal]));
}

}  // namespace plyx::detail::conversion
