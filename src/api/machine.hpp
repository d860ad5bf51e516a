// All that a run reads, and never changes.
#pragma once

#include <mutex>
#include <optional>
#include <utility>

#include "api/tree_parts.hpp"
#include "input/vocabulary.hpp"
#include "parse/program.hpp"
#include "parse/sure_moves.hpp"
#include "repair/scout_table.hpp"
#include "scan/matcher.hpp"
#include "tables/table_set.hpp"

namespace plyx::detail {

struct Machine : Vocabulary {
    // `code`, if not null, was generated from these tables.
    Machine(Language resolved, TableSet table_set, MakeBacktracker make_backtracker,
            const GeneratedCode* code, bool with_trivia = false)
        : Vocabulary(std::move(resolved)),
          tables(std::move(table_set)),
          matcher(language.lexicon, tables.lexer, make_backtracker, code, with_trivia),
          make_backtracker_(make_backtracker),
          code_(code) {
        keeps_trivia = with_trivia;
    }
    // One with the same tables and callbacks, and no actions yet.
    Machine(const Machine& model, Language resolved, bool with_trivia = false)
        : Machine(std::move(resolved), model.tables, model.make_backtracker_, model.code_,
                  with_trivia) {
        place = model.place;
        only_start = model.only_start;
        tokens = model.tokens;
        tree_parts = &all_tree_parts;
        if (model.env.is_for_lexer) env = model.env;
        env.steers_lexer = false;
    }

    // Either of these makes it a parser, once `tokens` are bound.
    void bind_actions(RuleSemantics semantics) {
        program.emplace(grammar(), tables.parser, sure_tables(), tokens, std::move(semantics),
                        code_);
        if (tree_kind || grammar().algorithm != Algorithm::glr) return;
        tree_program_.emplace(grammar(), tables.parser, sure_tables(), tokens,
                              tree_parts->bind(grammar(), TreeKind::compact), code_);
    }
    void bind_tree(TreeKind kind) {
        tree_kind = kind;
        bind_actions(tree_parts->bind(grammar(), kind));
    }

    // Whether a parse may look at text that no symbol on its stack stands for.
    bool needs_whole_text() const { return tree_kind || grammar().algorithm == Algorithm::glr; }
    const ParserTables& sure_tables() const { return sure_tables_ ? *sure_tables_ : tables.parser; }

    // Under GLR, a parser of actions needs one for `Options::choose`.
    const Program& tree_program() const { return tree_program_ ? *tree_program_ : *program; }
    // It is made when first asked for.
    const ScoutTable& scout_table() const {
        std::call_once(has_scout_table_,
                       [this] { scout_table_.emplace(grammar(), tables.parser); });
        return *scout_table_;
    }

    TableSet tables;
    Matcher matcher;
    std::optional<Program> program;         // a lexer has none
    std::optional<TreeKind> tree_kind;      // none where the user's actions run
    const TreeParts* tree_parts = nullptr;  // may be null without a tree or GLR

private:
    MakeBacktracker make_backtracker_;
    const GeneratedCode* code_;
    std::optional<Program> tree_program_;
    mutable std::once_flag has_scout_table_;
    mutable std::optional<ScoutTable> scout_table_;
    std::optional<ParserTables> sure_tables_ = keep_sure_moves(tables.parser, tables.lexer);
};

}  // namespace plyx::detail
