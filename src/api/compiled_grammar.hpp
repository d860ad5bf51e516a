// A compiled grammar, which is what a Lexer or a Parser holds, and the one way from a Spec to it.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "api/spec_data.hpp"
#include "model/tables/table_set.hpp"
#include "plyx/spec.hpp"
#include "runtime/input/vocabulary.hpp"
#include "runtime/names/name_rules.hpp"
#include "runtime/parser/program.hpp"
#include "runtime/scanner/matcher.hpp"
#include "runtime/tree/ast_maker.hpp"
#include "runtime/tree/tree_builder.hpp"

namespace plyx::detail {

// Everything that a parse reads and never changes. Any number of threads can share it.
struct CompiledGrammar : Vocabulary {
    CompiledGrammar(Language resolved, TableSet table_set, MakeBacktracker make_backtracker,
                    bool with_trivia);
    // Takes the tables and the callbacks of `model`, but not its actions.
    CompiledGrammar(const CompiledGrammar& model, Language resolved, bool with_trivia = false);

    static const std::shared_ptr<const CompiledGrammar>& of(const ParserBase& parser) {
        return parser.compiled_;
    }
    static const GeneratedParser* parser_of(const Tables& linked) { return linked.parser_; }
    static MakeBacktracker backtracker_of(const Tables& linked) { return linked.make_backtracker_; }

    // Each of the next three functions turns a lexer into a parser. `tokens` must be bound first.
    void bind_actions(RuleSemantics semantics);
    void bind_tree(TreeKind kind);
    void bind_ast(AstMaker::Deliver deliver);

    // Whether a parse may look at text that no symbol on its stack stands for.
    bool needs_whole_text() const {
        return tree_kind || keeps_trivia || grammar().algorithm == Algorithm::glr;
    }
    // Under GLR, a parser with actions also builds trees, to show them to `Options::choose`.
    const Program& tree_program() const { return tree_program_ ? *tree_program_ : *program; }
    // The same language with callbacks but no actions: the cheapest parser that finds all errors of
    // syntax. It is made when first asked for.
    const std::shared_ptr<const CompiledGrammar>& recognizer() const;
    // Returns a parser of the same language that builds a typed tree for resolving names. It runs
    // token callbacks but no actions, and is made when first asked for.
    const std::shared_ptr<const CompiledGrammar>& for_names() const;

    TableSet tables;
    TableKey key;
    Origin origin = Origin::built;
    std::vector<Diagnostic> warnings;
    const GeneratedParser* generated_parser = nullptr;  // Linked tables can bring one.
    std::vector<std::uint32_t> rules_with_control;      // Their actions take a Control.
    Matcher matcher;
    std::optional<Program> program;     // A lexer has none.
    std::optional<TreeKind> tree_kind;  // A parser that runs the user's actions has none.
    // Only a parser of typed trees has this. To GLR, its reductions are actions like a user's.
    std::optional<AstMaker> ast;
    std::optional<NameRules> name_rules;  // Only the parser of `for_names` has them.

private:
    MakeBacktracker make_backtracker_;
    std::optional<Program> tree_program_;
    mutable std::once_flag has_recognizer_, has_for_names_;
    mutable std::shared_ptr<const CompiledGrammar> recognizer_, for_names_;
};

// What a Spec is built for.
struct Goal {
    // `tables` makes the lexer's and the parser's tables, but nothing that runs them.
    enum class Kind { lexer, tables, tree, ast, values };

    Kind kind;
    // The type of the start symbols and the place of the call that asked for it, for `values`.
    const ValueType* result = nullptr;
    Place place = {};
    bool heeds_expect = true;
    AstMaker::Deliver deliver_ast = nullptr;  // for `ast`
};

// Reads the Spec's registrations, resolves their names, binds the user's code, and finds tables of
// that shape. Throws one GrammarError with all that is wrong.
std::shared_ptr<const CompiledGrammar> build(const SpecData& spec, const Goal& goal,
                                             const BuildOptions& options);

}  // namespace plyx::detail
