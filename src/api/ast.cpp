// Builds the parser of a typed tree, for the `build` of a generated header.
#include "plyx/ast.hpp"

#include "api/compiled_grammar.hpp"
#include "api/spec_data.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {

std::shared_ptr<const CompiledGrammar> build_ast_parser(const Spec& spec, BuildOptions options,
                                                        const Tables& tables,
                                                        const GeneratedAst& ast) {
    const SpecData& data = SpecData::of(spec);
    const Place& place = data.log.front().text;
    if (options.raw_tree || options.trivia) {
        throw_grammar_error(
            place, "option",
            compose("a typed tree has the shape of its classes, so `{}` is only for `build_tree`",
                    options.raw_tree ? "raw_tree" : "trivia"));
    }
    if (options.tables == nullptr) options.tables = &tables;
    auto compiled = build(data, {.kind = Goal::Kind::ast, .deliver_ast = ast.deliver}, options);
    if (compiled->ast->schema().fingerprint == ast.fingerprint) return compiled;

    Diagnostics diagnostics;
    Diagnostic& error = diagnostics.error(
        place, "stale-ast", "the classes of the typed tree were generated from another grammar");
    error.notes.emplace_back("generate them again, from the Spec as it is here");
    if (!options.start.empty())
        error.notes.push_back(compose("its `%start` must list '{}'", options.start));
    throw GrammarError(diagnostics.all());
}

}  // namespace plyx::detail
