// Resolves the token rules of a definition into a Lexicon. This takes two steps, because the
// productions need the terminals, and their quoted terminals are token rules in turn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/resolve/symbol_table.hpp"
#include "frontend/resolve/token_name.hpp"
#include "model/language/lexicon.hpp"

namespace plyx::detail {

class LexiconResolver {
public:
    // Adds the terminals that are declared, or made by a token rule.
    LexiconResolver(const Definition& definition, SymbolTable& symbols, Diagnostics& diagnostics);

    // Call this after the productions have been lowered.
    Lexicon finish(const Grammar& grammar) &&;

private:
    // The rules that were written for a lexer state, before it inherits those of INITIAL.
    struct Own {
        std::vector<TokenRuleId> rules;
        std::optional<std::string> ignored;
    };

    void add_states();
    void set_flags();
    void add_token(std::size_t index);
    void add_ignored(const TokenDefinition& token, const TokenName& name);
    void add_indent(const IndentDefinition& indent);
    void add_brackets(const Grammar& grammar);
    void add_literals();
    void add_handlers(const std::vector<HandlerDefinition>& handlers,
                      std::optional<std::size_t> LexerState::*slot);
    void add_end_rules();
    void add_after_rules(const Grammar& grammar);
    void ignore_case_of_texts();
    void add_contextual(const Grammar& grammar);
    std::optional<TerminalId> known_terminal(const SymbolName& name);
    std::vector<TokenRuleId> patterns_in_order(LexerStateId state) const;

    const Definition& definition_;
    SymbolTable& symbols_;
    Diagnostics& diagnostics_;
    Lexicon lexicon_;
    StatesByName states_;
    IdVector<LexerStateId, Own> own_;
    std::vector<TokenRuleId> literals_;
};

}  // namespace plyx::detail
