// Makes the lexicon of a definition.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grammar/symbol_table.hpp"
#include "grammar/token_name.hpp"
#include "language/lexicon.hpp"

namespace plyx::detail {

class LexiconResolver {
public:
    // Adds the terminals that are declared, or made by a token rule.
    LexiconResolver(const Definition& definition, SymbolTable& symbols, Diagnostics& diagnostics);

    // Once the productions have named the quoted terminals, which are token rules too.
    Lexicon finish(const Grammar& grammar) &&;

private:
    // What a state has by itself, before it inherits.
    struct Own {
        std::vector<TokenRuleId> rules;
        std::optional<std::string> ignored;
    };

    void add_states();
    void set_flags();
    void add_token(std::size_t index);
    void add_ignored(const TokenDefinition& token, const TokenName& name);
    void add_indent(const IndentDefinition& indent);
    void add_literals();
    void add_handlers(const std::vector<HandlerDefinition>& handlers,
                      std::optional<std::size_t> LexerState::*slot);
    void add_end_rules();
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
