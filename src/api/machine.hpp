// All that a run reads, and never changes.
#pragma once

#include <optional>
#include <utility>

#include "input/vocabulary.hpp"
#include "parse/program.hpp"
#include "parse/sure_moves.hpp"
#include "scan/matcher.hpp"
#include "tables/table_set.hpp"
#include "tree/tree_builder.hpp"

namespace plyx::detail {

struct Machine : Vocabulary {
    // `code`, if not null, was generated from these tables.
    Machine(Language resolved, TableSet table_set, MakeBacktracker make_backtracker,
            const GeneratedCode* code)
        : Vocabulary(std::move(resolved)),
          tables(std::move(table_set)),
          matcher(language.lexicon, tables.lexer, make_backtracker, code),
          code_(code) {}

    // Either of these makes it a parser, once `tokens` are bound.
    void bind_actions(RuleSemantics semantics) {
        program.emplace(grammar(), tables.parser, sure_tables(), tokens, std::move(semantics),
                        code_);
    }
    void bind_tree(TreeKind kind) {
        tree_kind = kind;
        bind_actions(TreeBuilder::bind(grammar(), kind));
    }

    const ParserTables& sure_tables() const { return sure_tables_ ? *sure_tables_ : tables.parser; }

    TableSet tables;
    Matcher matcher;
    std::optional<Program> program;     // a lexer has none
    std::optional<TreeKind> tree_kind;  // none where the user's actions run

private:
    const GeneratedCode* code_;
    std::optional<ParserTables> sure_tables_ = keep_sure_moves(tables.parser, tables.lexer);
};

}  // namespace plyx::detail
